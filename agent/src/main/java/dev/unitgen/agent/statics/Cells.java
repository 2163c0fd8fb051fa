package dev.unitgen.agent.statics;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The kinds of cell. The JDK's containers are read and written through their public methods. */
final class Cells {
    /** Reads a place. */
    interface Getter {
        Object get() throws ReflectiveOperationException;
    }

    /** Writes a place. */
    interface Setter {
        void set(Object value) throws ReflectiveOperationException;
    }

    private Cells() {}

    static Cell single(Getter getter, Setter setter) throws ReflectiveOperationException {
        Object original = getter.get();
        return new Cell(() -> Change.between(original, getter.get()), () -> setter.set(original));
    }

    static Cell array(Object array) {
        int length = Array.getLength(array);
        Object original = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, original, 0, length);
        Cell.Check change = () -> {
            Change worst = Change.NONE;
            if (array instanceof Object[]) {
                for (int i = 0; i < length; i++) {
                    worst = worst.or(Change.between(((Object[]) original)[i], ((Object[]) array)[i]));
                }
            } else if (!Objects.deepEquals(original, array)) {
                for (int i = 0; i < length; i++) {
                    worst = worst.or(Change.between(Array.get(original, i), Array.get(array, i)));
                }
            }
            return worst;
        };
        return new Cell(change, () -> System.arraycopy(original, 0, array, 0, length));
    }

    static Cell collection(Collection<Object> collection) {
        return contents(() -> new ArrayList<>(collection), original -> {
            collection.clear();
            collection.addAll(original);
        });
    }

    static Cell map(Map<Object, Object> map) {
        return contents(() -> keysAndValues(map), original -> {
            map.clear();
            for (int i = 0; i < original.size(); i += 2) {
                map.put(original.get(i), original.get(i + 1));
            }
        });
    }

    static List<Object> keysAndValues(Map<?, ?> map) {
        List<Object> flat = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> Collections.addAll(flat, key, value));
        return flat;
    }

    private static Cell contents(Supplier<List<Object>> reader, Consumer<List<Object>> writer) {
        List<Object> original = reader.get();
        return new Cell(() -> compare(original, reader.get()), () -> writer.accept(original));
    }

    /** Order is no change: hash order is disturbed on purpose, and a look-up reorders an LRU cache. */
    private static Change compare(List<Object> before, List<Object> after) {
        int same = 0;
        while (same < Math.min(before.size(), after.size()) && Change.isSame(before.get(same), after.get(same))) {
            same++;
        }
        if (same < before.size()) {
            Set<Object> values = new HashSet<>();
            Set<Object> objects = Collections.newSetFromMap(new IdentityHashMap<>());
            after.forEach(element -> (Change.isValue(element) ? values : objects).add(element));
            if (after.size() < before.size()
                    || !before.stream().allMatch(one -> (Change.isValue(one) ? values : objects).contains(one))) {
                return Change.OVERWRITE;
            }
        }
        return after.size() > before.size() ? Change.GROWTH : Change.NONE;
    }
}
