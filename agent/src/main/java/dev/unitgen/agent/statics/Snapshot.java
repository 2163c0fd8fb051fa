package dev.unitgen.agent.statics;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Finds the cells that static fields reach, through the project's objects, arrays and the JDK's containers. */
public final class Snapshot {
    /** Past this many objects and elements, the rest goes unwatched and only the gate's reruns catch a change. */
    private static final int MAX_WEIGHT = 200_000;

    final List<Cell> cells = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> pending = new ArrayDeque<>();
    private final ClassLoader project;
    private int weight;

    Snapshot(ClassLoader project) {
        this.project = project;
    }

    public Change change() {
        Change worst = Change.NONE;
        for (Cell cell : cells) {
            worst = worst.or(cell.change());
        }
        return worst;
    }

    /** False if something could not be written back. */
    boolean restore() {
        boolean changed = false;
        for (Cell cell : cells) {
            if (cell.change() != Change.NONE) {
                cell.tryRestore();
                changed = true;
            }
        }
        return !changed || change() == Change.NONE;
    }

    public boolean reaches(Object object) {
        return seen.contains(object);
    }

    void addRoots(String className) {
        try {
            Class<?> type = Class.forName(className, false, project);
            // A dependency's own state, such as its loggers, is not ours to wind back.
            if (type.getClassLoader() == project) {
                visitFields(type, null);
            }
        } catch (ReflectiveOperationException | LinkageError unreadable) {
            return;
        }
        while (!pending.isEmpty() && weight < MAX_WEIGHT) {
            try {
                visit(pending.remove());
            } catch (ReflectiveOperationException | RuntimeException | LinkageError unreadable) {
                weight++;
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void visit(Object object) throws ReflectiveOperationException {
        Class<?> type = object.getClass();
        for (; type.getClassLoader() == project && !type.isArray(); type = type.getSuperclass()) {
            visitFields(type, object);
        }
        if (type.isArray()) {
            weight += object instanceof Object[] ? Array.getLength(object) : Array.getLength(object) / 64;
            cells.add(Cells.array(object));
            for (Object element : object instanceof Object[] ? (Object[]) object : new Object[0]) {
                follow(element);
            }
        } else if (type.getClassLoader() != null || Modifier.isAbstract(type.getModifiers())) {
            weight++;
        } else if (Map.class.isAssignableFrom(type)) {
            cells.add(Cells.map((Map<Object, Object>) object));
            Cells.keysAndValues((Map<?, ?>) object).forEach(this::follow);
        } else if (Collection.class.isAssignableFrom(type)) {
            cells.add(Cells.collection((Collection<Object>) object));
            ((Collection<?>) object).forEach(this::follow);
        } else {
            visitHolder(object);
        }
    }

    @SuppressWarnings("unchecked")
    private void visitHolder(Object object) throws ReflectiveOperationException {
        if (object instanceof AtomicInteger) {
            AtomicInteger holder = (AtomicInteger) object;
            cells.add(Cells.single(holder::get, value -> holder.set((Integer) value)));
        } else if (object instanceof AtomicLong) {
            AtomicLong holder = (AtomicLong) object;
            cells.add(Cells.single(holder::get, value -> holder.set((Long) value)));
        } else if (object instanceof AtomicBoolean) {
            AtomicBoolean holder = (AtomicBoolean) object;
            cells.add(Cells.single(holder::get, value -> holder.set((Boolean) value)));
        } else if (object instanceof AtomicReference) {
            AtomicReference<Object> holder = (AtomicReference<Object>) object;
            cells.add(Cells.single(holder::get, holder::set));
            follow(holder.get());
        } else if (object instanceof Date) {
            cells.add(Cells.single(((Date) object)::getTime, value -> ((Date) object).setTime((Long) value)));
        } else if (object instanceof StringBuilder) {
            StringBuilder text = (StringBuilder) object;
            cells.add(Cells.single(text::toString, value -> text.replace(0, text.length(), (String) value)));
        } else if (object instanceof StringBuffer || object instanceof BitSet) {
            // Not written back, so that a change costs a reload.
            cells.add(Cells.single(object::toString, value -> {}));
        } else if (object instanceof ThreadLocal) {
            ThreadLocal<?> holder = (ThreadLocal<?>) object;
            cells.add(Cells.single(() -> outline(holder.get()), value -> holder.remove()));
        }
    }

    /** A thread-local's initial value is made anew after each removal, so which object it is tells nothing. */
    private static Object outline(Object value) {
        if (value instanceof Map || value instanceof Collection) {
            return value instanceof Map ? ((Map<?, ?>) value).size() : ((Collection<?>) value).size();
        }
        return value == null || value instanceof Enum || Change.isValue(value) ? value : value.getClass();
    }

    /** The static fields if there is no instance. */
    private void visitFields(Class<?> type, Object instance) throws ReflectiveOperationException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == (instance == null) && !field.isSynthetic()) {
                field.setAccessible(true);
                follow(field.get(instance));
                if (!Modifier.isFinal(field.getModifiers())) {
                    cells.add(Cells.single(() -> field.get(instance), value -> field.set(instance, value)));
                }
            }
        }
    }

    private void follow(Object value) {
        weight++;
        if (value != null && !Change.isValue(value) && seen.add(value)) {
            pending.add(value);
        }
    }
}
