package dev.unitgen.agent.runtime;

import java.util.AbstractCollection;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Hash tables that keep every promise, but never have the usual order. A swap's patch copies this file. */
public final class Shuffled {
    public static long seed = 0L;

    private Shuffled() {}

    public static final class HashedMap<K, V> extends HashMap<K, V> {
        private static final long serialVersionUID = 1;

        public HashedMap() {}

        public HashedMap(int capacity) {
            super(capacity);
        }

        public HashedMap(int capacity, float load) {
            super(capacity, load);
        }

        public HashedMap(Map<? extends K, ? extends V> entries) {
            super(entries);
        }

        @Override
        public Set<Map.Entry<K, V>> entrySet() {
            return new View<>(super.entrySet(), Map.Entry::getKey);
        }

        @Override
        public Set<K> keySet() {
            return new View<>(super.keySet(), key -> key);
        }

        @Override
        public Collection<V> values() {
            return new AbstractCollection<V>() {
                @Override
                public Iterator<V> iterator() {
                    Set<Map.Entry<K, V>> table = HashedMap.super.entrySet();
                    return new Walk<>(table, table.iterator(), Map.Entry::getKey, Map.Entry::getValue);
                }

                @Override
                public int size() {
                    return HashedMap.this.size();
                }
            };
        }

        @Override
        public void forEach(BiConsumer<? super K, ? super V> action) {
            entrySet().forEach(entry -> action.accept(entry.getKey(), entry.getValue()));
        }
    }

    public static final class HashedSet<E> extends HashSet<E> {
        private static final long serialVersionUID = 1;

        public HashedSet() {}

        public HashedSet(int capacity) {
            super(capacity);
        }

        public HashedSet(int capacity, float load) {
            super(capacity, load);
        }

        public HashedSet(Collection<? extends E> elements) {
            super(elements);
        }

        @Override
        public Iterator<E> iterator() {
            return new Walk<E, E>(this, super.iterator(), element -> element, element -> element);
        }

        @Override
        public Spliterator<E> spliterator() {
            return Spliterators.spliterator(this, Spliterator.DISTINCT);
        }

        @Override
        public Object[] toArray() {
            return toArray(new Object[0]);
        }

        @Override
        public <T> T[] toArray(T[] array) {
            List<E> elements = new ArrayList<>();
            forEach(elements::add);
            return elements.toArray(array);
        }
    }

    private static final class View<E> extends AbstractSet<E> {
        private final Set<E> table;
        private final Function<E, ?> key;

        View(Set<E> table, Function<E, ?> key) {
            this.table = table;
            this.key = key;
        }

        @Override
        public Iterator<E> iterator() {
            return new Walk<E, E>(table, table.iterator(), key, element -> element);
        }

        @Override
        public int size() {
            return table.size();
        }

        @Override
        public boolean contains(Object element) {
            return table.contains(element);
        }

        @Override
        public boolean remove(Object element) {
            return table.remove(element);
        }
    }

    /** The order depends on the seed and the keys alone, so all views of a table agree. */
    private static final class Walk<E, T> implements Iterator<T> {
        private final Set<E> table;
        private final Function<E, T> shown;
        private final Iterator<E> order;
        private int size;
        private E last;
        private boolean hasLast;

        Walk(Set<E> table, Iterator<E> usualOrder, Function<E, ?> key, Function<E, T> shown) {
            List<E> usual = new ArrayList<>();
            usualOrder.forEachRemaining(usual::add);
            List<E> shuffled = new ArrayList<>(usual);
            shuffled.sort(Comparator.comparingLong(one -> rank(key.apply(one))));
            if (IntStream.range(0, usual.size()).allMatch(place -> usual.get(place) == shuffled.get(place))) {
                Collections.reverse(shuffled);
            }
            this.table = table;
            this.shown = shown;
            order = shuffled.iterator();
            size = usual.size();
        }

        private static long rank(Object key) {
            return new SplittableRandom(seed ^ Objects.hashCode(key)).nextLong();
        }

        @Override
        public boolean hasNext() {
            return order.hasNext();
        }

        @Override
        public T next() {
            if (table.size() != size) {
                throw new ConcurrentModificationException();
            }
            last = order.next();
            hasLast = true;
            return shown.apply(last);
        }

        @Override
        public void remove() {
            if (!hasLast) {
                throw new IllegalStateException();
            }
            hasLast = false;
            table.remove(last);
            size = table.size();
        }
    }
}
