package dev.unitgen.agent.sequence;

import dev.unitgen.agent.wire.Output;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a test could assert about a value, taken at one moment. */
final class Observation {
    static final Observation UNKNOWN = new Observation(Tag.UNKNOWN, null);

    private static final Observation NOT_NULL = new Observation(Tag.OBJECT, null);
    private static final int MAX_ELEMENTS = 16;
    private static final int MAX_DEPTH = 2;
    private static final int MAX_TEXT = 300;

    /** JDK types whose {@code toString} is their whole value, in every version. */
    private static final Pattern PRINTABLE = Pattern.compile(
            "java\\.(lang\\.StringBu\\w+|io\\.StringWriter|math\\.Big\\w+"
                    + "|time\\.(Local\\w+|Duration|Period|Instant|Year\\w*|OffsetDateTime)|net\\.URI|util\\.(UUID|Currency))");

    private final Tag tag;

    /** A literal, a name, a size or a variable's number. */
    private final Object value;

    private final List<Observation> parts;

    private Observation(Tag tag, Object value, Observation... parts) {
        this.tag = tag;
        this.value = value;
        this.parts = new ArrayList<>(Arrays.asList(parts));
    }

    /** {@code known} holds the variables that the value may be the same object as. */
    static Observation of(Object value, Object[] known, int depth) {
        if (value == UNKNOWN) {
            return UNKNOWN;
        }
        Tag literal = Tag.ofLiteral(value);
        if (literal == Tag.CLASS) {
            return new Observation(Tag.CLASS, ((Class<?>) value).getName());
        }
        if (literal != null) {
            return literal != Tag.STRING || isWritable((String) value) ? new Observation(literal, value) : NOT_NULL;
        }
        if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            return new Observation(Tag.ENUM, constant.getDeclaringClass().getName() + "#" + constant.name());
        }
        for (int i = 0; i < known.length; i++) {
            if (known[i] == value) {
                return new Observation(Tag.VARIABLE, i);
            }
        }
        if (PRINTABLE.matcher(value.getClass().getName()).matches() && isWritable(value.toString())) {
            return new Observation(Tag.PRINTED, value.toString());
        }
        if (value instanceof Optional) {
            return new Observation(Tag.OPTIONAL, null, of(((Optional<?>) value).orElse(null), known, depth + 1));
        }
        return ofContainer(value, known, depth);
    }

    private static Observation ofContainer(Object value, Object[] known, int depth) {
        boolean array = value.getClass().isArray();
        if (!array && !(value instanceof Collection) && !(value instanceof Map)) {
            return NOT_NULL;
        }
        int size = array
                ? Array.getLength(value)
                : value instanceof Map ? ((Map<?, ?>) value).size() : ((Collection<?>) value).size();
        Tag tag = array ? Tag.ARRAY : value instanceof Map ? Tag.MAP : value instanceof Set ? Tag.SET : Tag.LIST;
        if (size < 0) {
            return NOT_NULL;
        }
        if (size > MAX_ELEMENTS || depth >= MAX_DEPTH || tag == Tag.LIST && !(value instanceof List)) {
            return new Observation(Tag.SIZED, size);
        }
        Observation whole = new Observation(tag, null);
        if (array) {
            for (int i = 0; i < size; i++) {
                whole.parts.add(of(Array.get(value, i), known, depth + 1));
            }
        } else if (tag == Tag.MAP) {
            ((Map<?, ?>) value)
                    .forEach((key, entry) -> whole.parts.add(
                            new Observation(Tag.LIST, null, of(key, known, depth + 1), of(entry, known, depth + 1))));
        } else {
            ((Collection<?>) value).forEach(element -> whole.parts.add(of(element, known, depth + 1)));
        }
        if (tag == Tag.MAP || tag == Tag.SET) {
            whole.parts.sort(Comparator.comparing(Observation::toString));
        }
        return whole;
    }

    static boolean isWritable(String text) {
        return text.length() <= MAX_TEXT
                && !text.contains(Linker.STUB_NAME)
                && StandardCharsets.UTF_8.newEncoder().canEncode(text);
    }

    /** What holds for both. */
    Observation common(Observation other) {
        if (isText() && other.isText() && (tag == Tag.LINES || !value.equals(other.value))) {
            String lines = ((String) value).replace("\r\n", "\n");
            if (isSpellingOf(lines) && other.isSpellingOf(lines)) {
                return new Observation(Tag.LINES, lines);
            }
        }
        if (tag != other.tag || !Objects.equals(value, other.value) || parts.size() != other.parts.size()) {
            return isNotNull() && other.isNotNull() ? NOT_NULL : UNKNOWN;
        }
        Observation both = new Observation(tag, value);
        for (int i = 0; i < parts.size(); i++) {
            both.parts.add(parts.get(i).common(other.parts.get(i)));
        }
        return both;
    }

    private boolean isText() {
        return tag == Tag.STRING || tag == Tag.PRINTED || tag == Tag.LINES;
    }

    /** Whether this is the text with one platform's line separator throughout. */
    private boolean isSpellingOf(String lines) {
        return value.equals(lines) || value.equals(lines.replace("\n", "\r\n"));
    }

    private boolean isNotNull() {
        return tag != Tag.NULL && tag != Tag.UNKNOWN;
    }

    void write(Output out) {
        if (tag.compareTo(Tag.STRING) <= 0) {
            Tag.writeLiteral(out, value);
            return;
        }
        tag.write(out);
        if (value instanceof String) {
            out.string((String) value);
        } else {
            out.i32(value == null ? parts.size() : (Integer) value);
        }
        parts.forEach(part -> part.write(out));
    }

    @Override
    public String toString() {
        return Objects.toString(value, "") + (parts.isEmpty() ? Collections.emptyList() : parts);
    }
}
