package dev.unitgen.agent.sequence;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Looks at a value as a test could. */
final class Observations {
    private static final int MAX_ELEMENTS = 24;
    private static final int MAX_DEPTH = 3;
    private static final int MAX_TEXT = 400;

    /** JDK types whose {@code toString} is their whole value, in every version. */
    private static final Pattern PRINTED = Pattern.compile("java\\.(lang\\.StringBu\\w+|io\\.StringWriter)");

    /** Those that can also be made again from that text. */
    private static final Pattern PARSED = Pattern.compile("java\\.(math\\.Big\\w+|net\\.URI|util\\.(UUID|Currency)"
            + "|time\\.(Local\\w+|Duration|Period|Instant|Year\\w*|OffsetDateTime|ZonedDateTime))");

    private static final ClassValue<Tag> KINDS = new ClassValue<Tag>() {
        @Override
        protected Tag computeValue(Class<?> type) {
            String name = type.getName();
            if (PRINTED.matcher(name).matches() || PARSED.matcher(name).matches()) {
                return PRINTED.matcher(name).matches() ? Tag.PRINTED : Tag.PARSED;
            }
            boolean isNameable = type.getClassLoader() != null
                    && !Modifier.isPrivate(type.getModifiers())
                    && !type.isSynthetic()
                    && !name.matches(".*(\\$\\d|" + Linker.STUB_NAME + ").*");
            if (!isNameable) {
                return Tag.UNKNOWN;
            }
            return type.getSuperclass().getName().equals("java.lang.Record") ? Tag.RECORD : Tag.OBJECT;
        }
    };

    private final Object[] known;

    private Observations(Object[] known) {
        this.known = known;
    }

    /** {@code known} holds the variables that the value may be the same object as. */
    static Observation of(Object value, Object[] known) {
        try {
            return new Observations(known).at(0, value);
        } catch (ReflectiveOperationException | RuntimeException | Error unreadable) {
            return Observation.UNKNOWN;
        }
    }

    static boolean isWritable(String text) {
        return text.length() <= MAX_TEXT
                && !text.contains(Linker.STUB_NAME)
                && text.codePoints().allMatch(point -> Character.getType(point) != Character.SURROGATE);
    }

    private Observation at(int depth, Object value) throws ReflectiveOperationException {
        Tag literal = Tag.ofLiteral(value);
        if (literal == Tag.CLASS) {
            return new Observation(Tag.CLASS, ((Class<?>) value).getName());
        }
        if (literal != null) {
            boolean fits = literal != Tag.STRING || isWritable((String) value);
            return fits ? new Observation(literal, value) : Observation.NOT_NULL;
        }
        if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            return new Observation(Tag.ENUM, constant.getDeclaringClass().getName() + "#" + constant.name());
        }
        if (value instanceof Mock.Calls) {
            List<Observation> calls = new ArrayList<>();
            for (Object[] arguments : ((Mock.Calls) value).arguments) {
                calls.add(Observation.whole(Tag.CALLS, null, each(0, Arrays.asList(arguments))));
            }
            return calls.size() > MAX_ELEMENTS ? Observation.UNKNOWN : Observation.whole(Tag.CALLS, null, calls);
        }
        for (int i = 0; i < known.length; i++) {
            if (known[i] == value) {
                return new Observation(Tag.VARIABLE, i);
            }
        }
        if (value instanceof Optional) {
            Optional<?> optional = (Optional<?>) value;
            List<?> content = optional.isPresent() ? Arrays.asList(optional.get()) : new ArrayList<>();
            return Observation.whole(Tag.OPTIONAL, null, each(depth + 1, content));
        }
        boolean isContainer = value.getClass().isArray() || value instanceof Collection || value instanceof Map;
        return isContainer ? ofContainer(depth, value) : ofObject(depth, value);
    }

    private Observation ofObject(int depth, Object value) throws ReflectiveOperationException {
        Tag kind = KINDS.get(value.getClass());
        String name = value.getClass().getName();
        if (kind == Tag.PRINTED || kind == Tag.PARSED) {
            String text = value.toString();
            return isWritable(text)
                    ? new Observation(kind, kind == Tag.PARSED ? name + "#" + text : text)
                    : Observation.NOT_NULL;
        }
        if (kind != Tag.RECORD || depth >= MAX_DEPTH) {
            return kind == Tag.UNKNOWN ? Observation.NOT_NULL : new Observation(Tag.OBJECT, name);
        }
        List<Object> components = new ArrayList<>();
        for (Field field : StateHash.fieldsOf(value.getClass())) {
            components.add(field.get(value));
        }
        return Observation.whole(Tag.RECORD, name, each(depth + 1, components));
    }

    private Observation ofContainer(int depth, Object value) throws ReflectiveOperationException {
        boolean array = value.getClass().isArray();
        int size = array
                ? Array.getLength(value)
                : value instanceof Map ? ((Map<?, ?>) value).size() : ((Collection<?>) value).size();
        Tag tag = array ? Tag.ARRAY : value instanceof Map ? Tag.MAP : value instanceof Set ? Tag.SET : Tag.LIST;
        if (size < 0) {
            return Observation.NOT_NULL;
        }
        if (size > MAX_ELEMENTS || depth >= MAX_DEPTH || tag == Tag.LIST && !(value instanceof List)) {
            return new Observation(Tag.SIZED, size);
        }
        List<Object> elements = new ArrayList<>();
        for (int i = 0; array && i < size; i++) {
            elements.add(Array.get(value, i));
        }
        if (tag == Tag.MAP) {
            ((Map<?, ?>) value).forEach((key, entry) -> elements.add(Arrays.asList(key, entry)));
        } else if (!array) {
            ((Collection<?>) value).forEach(elements::add);
        }
        List<Observation> parts = each(tag == Tag.MAP ? depth : depth + 1, elements);
        if (tag == Tag.MAP || tag == Tag.SET) {
            parts.sort(Comparator.comparing(Observation::toString));
        }
        return Observation.whole(tag, null, parts);
    }

    private List<Observation> each(int depth, List<?> values) throws ReflectiveOperationException {
        List<Observation> parts = new ArrayList<>();
        for (Object value : values) {
            parts.add(at(depth, value));
        }
        return parts;
    }
}
