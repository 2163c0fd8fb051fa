package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Operands;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;

/** The first byte of an expression or an observation. The order is part of the protocol. */
enum Tag {
    NULL,
    BOOLEAN,
    CHAR,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    CLASS,
    VARIABLE,
    ARRAY,
    COLLECTION,
    CALL,
    RETURN_VALUE,
    ARGUMENT,
    RETURN_EQUALS,
    REPEAT,
    ENUM,
    LIST,
    SET,
    MAP,
    OPTIONAL,
    SIZED,
    PRINTED,
    OBJECT,
    LINES,
    RECORD,
    PARSED,
    CALLS,
    FORMAT,
    UNKNOWN;

    private static final Tag[] ALL = values();
    private static final Class<?>[] LITERALS = {
        Boolean.class,
        Character.class,
        Byte.class,
        Short.class,
        Integer.class,
        Long.class,
        Float.class,
        Double.class,
        String.class,
        Class.class
    };

    static Tag read(Input in) {
        return ALL[in.u8()];
    }

    Output write(Output out) {
        return out.u8(ordinal());
    }

    Object readLiteral(Input in) {
        switch (this) {
            case NULL:
                return null;
            case BOOLEAN:
                return in.i64() != 0;
            case CHAR:
                return (char) in.i64();
            case BYTE:
                return (byte) in.i64();
            case SHORT:
                return (short) in.i64();
            case INT:
                return (int) in.i64();
            case LONG:
                return in.i64();
            case FLOAT:
                return (float) in.f64();
            case DOUBLE:
                return in.f64();
            case STRING:
                // As a literal in the written test will be.
                return in.string().intern();
            default:
                throw new IllegalArgumentException("no expression starts with " + this);
        }
    }

    /** The tag of a value that Java source can state outright; null for any other. */
    static Tag ofLiteral(Object value) {
        if (value == null) {
            return NULL;
        }
        for (int i = 0; i < LITERALS.length; i++) {
            if (value.getClass() == LITERALS[i]) {
                return ALL[BOOLEAN.ordinal() + i];
            }
        }
        return null;
    }

    static void writeOperand(Output out, Object value) {
        if (value instanceof Operands.Format) {
            FORMAT.write(out).string(((Operands.Format) value).pattern);
        } else {
            writeLiteral(out, value);
        }
    }

    static void writeLiteral(Output out, Object value) {
        Tag tag = ofLiteral(value);
        tag.write(out);
        if (tag == STRING || tag == CLASS) {
            out.string(tag == STRING ? (String) value : ((Class<?>) value).getName());
        } else if (tag == FLOAT || tag == DOUBLE) {
            out.f64(((Number) value).doubleValue());
        } else if (value instanceof Number) {
            out.i64(((Number) value).longValue());
        } else if (tag != NULL) {
            out.i64(tag == CHAR ? (Character) value : (Boolean) value ? 1 : 0);
        }
    }
}
