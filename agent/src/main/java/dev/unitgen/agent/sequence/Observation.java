package dev.unitgen.agent.sequence;

import dev.unitgen.agent.wire.Output;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What a test could assert about a value, taken at one moment. */
final class Observation {
    static final Observation UNKNOWN = new Observation(Tag.UNKNOWN, null);
    static final Observation NOT_NULL = new Observation(Tag.OBJECT, "");

    private static final int MAX_ENTRIES = 4;

    /** Wider than the delta that tests are written with. */
    private static final double DOUBLE_TOLERANCE = 1e-8;

    private static final double FLOAT_TOLERANCE = 1e-4;

    private final Tag tag;

    /** A literal, a name, a size or a variable's number. */
    private final Object value;

    private final List<Observation> parts;

    Observation(Tag tag, Object value) {
        this(tag, value, Collections.emptyList());
    }

    private Observation(Tag tag, Object value, List<Observation> parts) {
        this.tag = tag;
        this.value = value;
        this.parts = parts;
    }

    /** The whole if a test can spell out its parts, and else as much as it can say without them. */
    static Observation whole(Tag tag, Object value, List<Observation> parts) {
        boolean isSpelled = tag != Tag.MAP || parts.size() <= MAX_ENTRIES;
        for (Observation part : parts) {
            isSpelled &= part.isExpression();
        }
        if (isSpelled || tag == Tag.CALLS) {
            return new Observation(tag, value, parts);
        }
        return tag == Tag.RECORD ? new Observation(Tag.OBJECT, value) : new Observation(Tag.SIZED, parts.size());
    }

    private boolean isExpression() {
        switch (tag) {
            case VARIABLE:
            case ENUM:
            case LIST:
            case OPTIONAL:
            case RECORD:
            case PARSED:
                return true;
            default:
                return tag.compareTo(Tag.CLASS) <= 0;
        }
    }

    /** What holds for both. */
    Observation common(Observation other) {
        if (isText() && other.isText() && (tag == Tag.LINES || !value.equals(other.value))) {
            String lines = ((String) value).replace("\r\n", "\n");
            if (isSpellingOf(lines) && other.isSpellingOf(lines)) {
                return new Observation(Tag.LINES, lines);
            }
        }
        if (tag == Tag.SIZED && value.equals(other.size()) || other.tag == Tag.SIZED && other.value.equals(size())) {
            return tag == Tag.SIZED ? this : other;
        }
        if (tag != other.tag || !Objects.equals(value, other.value) || parts.size() != other.parts.size()) {
            return isNotNull() && other.isNotNull() && tag != Tag.CALLS ? ofClassShared(other) : UNKNOWN;
        }
        List<Observation> both = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            both.add(parts.get(i).common(other.parts.get(i)));
        }
        return both.isEmpty() ? this : whole(tag, value, both);
    }

    private Observation ofClassShared(Observation other) {
        return hasClass() && other.hasClass() && value.equals(other.value)
                ? new Observation(Tag.OBJECT, value)
                : NOT_NULL;
    }

    /** Whether the assertion of this would fail where the other is seen. */
    boolean isRefutedBy(Observation other) {
        if (tag == Tag.UNKNOWN) {
            return false;
        }
        if (tag == Tag.OBJECT) {
            return !other.isNotNull() || this != NOT_NULL && !(other.hasClass() && value.equals(other.value));
        }
        if (tag == Tag.SIZED) {
            return !value.equals(other.size());
        }
        if (tag == Tag.LINES) {
            return !other.isText() || !other.isSpellingOf((String) value);
        }
        if (tag != other.tag || parts.size() != other.parts.size()) {
            return true;
        }
        for (int i = 0; i < parts.size(); i++) {
            Observation part = parts.get(i);
            if ((part.isExpression() || part.tag == Tag.CALLS) && part.isRefutedBy(other.parts.get(i))) {
                return true;
            }
        }
        return !Objects.equals(value, other.value) && !isNear(other);
    }

    private boolean isNear(Observation other) {
        if (tag != Tag.DOUBLE && tag != Tag.FLOAT) {
            return false;
        }
        double ours = ((Number) value).doubleValue();
        double scale = ours == 0 ? 1 : Double.isInfinite(ours) ? 0 : Math.abs(ours);
        double tolerance = tag == Tag.FLOAT ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
        return Math.abs(ours - ((Number) other.value).doubleValue()) <= scale * tolerance;
    }

    /** Null for what is no container. */
    private Object size() {
        boolean hasParts = tag == Tag.ARRAY || tag.compareTo(Tag.LIST) >= 0 && tag.compareTo(Tag.OPTIONAL) <= 0;
        return tag == Tag.SIZED ? value : hasParts ? (Object) parts.size() : null;
    }

    private boolean hasClass() {
        return tag == Tag.OBJECT || tag == Tag.RECORD;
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
        }
        if (tag == Tag.RECORD || !(value instanceof String)) {
            out.i32(value instanceof Integer ? (Integer) value : parts.size());
        }
        parts.forEach(part -> part.write(out));
    }

    @Override
    public String toString() {
        return Objects.toString(value, "") + parts;
    }
}
