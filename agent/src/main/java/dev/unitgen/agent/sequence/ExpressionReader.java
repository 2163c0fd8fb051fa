package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.wire.Input;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Decodes expressions, and sums up how much a reader of the written test would have to take in. */
final class ExpressionReader {
    /** More than a plain object: null should appear in a test only where it matters. */
    private static final int NULL_SIZE = 14;

    private final Input in;
    private final Linker linker;
    private int size;

    ExpressionReader(Input in, Linker linker) {
        this.in = in;
        this.linker = linker;
    }

    int size() {
        return size;
    }

    Expression read() {
        size++;
        Tag tag = Tag.read(in);
        switch (tag) {
            case VARIABLE:
                return new Variable(in.u8());
            case CLASS:
                int type = in.i32();
                return variables -> linker.type(type);
            case CALL:
                Member member = linker.member(in.i32());
                size += member.size;
                return new Call(member, in.bool() ? read() : null, readList());
            case ARRAY:
                return array(in.i32(), readList());
            case COLLECTION:
                return collection(read(), readList());
            case RETURN_VALUE:
                Expression result = read();
                return variables -> answer(arguments -> Call.operand(result, variables));
            case RETURN_ARGUMENT:
                int index = in.u8();
                return variables -> answer(arguments -> arguments[index]);
            case RETURN_EQUALS:
                Expression other = read();
                return variables -> answer(arguments -> Objects.equals(arguments[0], Call.operand(other, variables)));
            case ATTEMPT:
                return attempt(read());
            default:
                Object literal = tag.readLiteral(in);
                size += literal instanceof String ? ((String) literal).length() / 2 : tag == Tag.NULL ? NULL_SIZE : 0;
                return variables -> literal;
        }
    }

    private Expression[] readList() {
        Expression[] list = new Expression[in.u8()];
        for (int i = 0; i < list.length; i++) {
            list[i] = read();
        }
        return list;
    }

    /** Lets the sequence go on past an exception, with nothing known about this value. */
    private static Expression attempt(Expression risky) {
        return variables -> {
            try {
                return risky.evaluate(variables);
            } catch (InvocationTargetException | Call.IllFormed thrown) {
                return Observation.UNKNOWN;
            }
        };
    }

    private Expression array(int elementType, Expression[] elements) {
        return variables -> {
            Object array = Array.newInstance(linker.type(elementType), elements.length);
            for (int i = 0; i < elements.length; i++) {
                Array.set(array, i, Call.operand(elements[i], variables));
            }
            return array;
        };
    }

    /** A map's elements are its keys and values in turn. */
    @SuppressWarnings("unchecked")
    private static Expression collection(Expression empty, Expression[] elements) {
        return variables -> {
            Object container = Call.operand(empty, variables);
            for (int i = 0; i < elements.length; i++) {
                Object element = Call.operand(elements[i], variables);
                if (container instanceof Map) {
                    ((Map<Object, Object>) container).put(element, Call.operand(elements[++i], variables));
                } else {
                    ((Collection<Object>) container).add(element);
                }
            }
            return container;
        };
    }

    private static Function<Object[], Object> answer(Function<Object[], Object> body) {
        return arguments -> {
            // The JDK may call a stub for ever, as when it never reports the end of its input.
            Budget.tick();
            return body.apply(arguments);
        };
    }
}
