package dev.unitgen.agent.sequence;

import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hashes what a run's objects hold, private fields included, to tell whether a mutant has left a trace in them. */
final class StateHash {
    private static final int MAX_OBJECTS = 300;
    private static final int MAX_DEPTH = 12;
    private static final int MAX_ELEMENTS = 200;

    private static final ClassValue<Field[]> FIELDS = new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> level = type; isUsers(level); level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            return fields.toArray(new Field[0]);
        }
    };

    private final Map<Object, Object> seen = new IdentityHashMap<>();

    private StateHash() {}

    static int of(Object[] variables) {
        try {
            return new StateHash().hash(variables, 0);
        } catch (ReflectiveOperationException | RuntimeException | Error unreadable) {
            return 0;
        }
    }

    /** The instance fields that the project and its libraries declare. */
    static Field[] fieldsOf(Class<?> type) {
        return FIELDS.get(type);
    }

    private static boolean isUsers(Class<?> type) {
        return type.getClassLoader() instanceof URLClassLoader
                && type.getClassLoader() != StateHash.class.getClassLoader()
                && !type.getName().startsWith("java");
    }

    private int hash(Object value, int depth) throws ReflectiveOperationException {
        if (value == null || value instanceof Enum) {
            return value == null ? 0 : ((Enum<?>) value).ordinal() + 1;
        }
        boolean isJdk = value.getClass().getClassLoader() == null;
        if (isJdk && (value instanceof CharSequence || value instanceof StringWriter)) {
            return value.toString().hashCode() + 1;
        }
        if (isJdk && value instanceof Comparable) {
            return value.hashCode() + 1;
        }
        if (depth > MAX_DEPTH || seen.size() > MAX_OBJECTS || seen.put(value, value) != null) {
            return 1;
        }
        int hash =
                value.getClass().isSynthetic() ? 1 : value.getClass().getName().hashCode();
        if (value.getClass().isArray()) {
            for (int i = Math.min(Array.getLength(value), MAX_ELEMENTS) - 1; i >= 0; i--) {
                hash = 31 * hash + hash(Array.get(value, i), depth + 1);
            }
            return hash + Array.getLength(value);
        }
        if (value instanceof Mock) {
            return hash(((Mock) value).history(), depth);
        }
        for (Field field : fieldsOf(value.getClass())) {
            hash = 31 * hash + hash(field.get(value), depth + 1);
        }
        return isJdk ? hash + ofContents(value, depth + 1) : hash;
    }

    private int ofContents(Object value, int depth) throws ReflectiveOperationException {
        if (value instanceof ByteArrayOutputStream) {
            return Arrays.hashCode(((ByteArrayOutputStream) value).toByteArray());
        }
        int hash = 0;
        if (value instanceof Map && ((Map<?, ?>) value).size() <= MAX_ELEMENTS) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                hash += (31 * hash(entry.getKey(), depth) + 7) * (hash(entry.getValue(), depth) | 1);
            }
        } else if (value instanceof Collection && ((Collection<?>) value).size() <= MAX_ELEMENTS) {
            for (Object element : (Collection<?>) value) {
                hash = (value instanceof Set ? hash : 31 * hash) + hash(element, depth) + 1;
            }
        }
        return hash;
    }
}
