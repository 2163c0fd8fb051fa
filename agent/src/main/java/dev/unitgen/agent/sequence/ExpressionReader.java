package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.wire.Input;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Decodes expressions, and sums up how much a reader of the written test would have to take in. */
final class ExpressionReader {
    /** More than a plain object: null should appear in a test only where it matters. */
    private static final int NULL_SIZE = 14;

    private static final int REPEAT_SIZE = 30;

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
                return answer(read());
            case ARGUMENT:
                int index = in.u8();
                return variables -> argumentsIn(variables)[index];
            case RETURN_EQUALS:
                Expression other = read();
                return answer(variables -> Objects.equals(argumentsIn(variables)[0], other.evaluate(variables)));
            case REPEAT:
                size += REPEAT_SIZE;
                return new Loop(read(), read());
            default:
                Object literal = tag.readLiteral(in);
                size += literal instanceof String ? ((String) literal).length() / 2 : tag == Tag.NULL ? NULL_SIZE : 0;
                return variables -> literal;
        }
    }

    Expression[] readList() {
        Expression[] list = new Expression[in.u8()];
        for (int i = 0; i < list.length; i++) {
            list[i] = read();
        }
        return list;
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

    /** Gives the function that a stub's method calls. */
    private static Expression answer(Expression body) {
        return variables -> (Function<Object[], Object>) arguments -> {
            // The JDK may call a stub for ever, as when it never reports the end of its input.
            Budget.tick();
            variables[variables.length - 1] = arguments;
            return Call.operand(body, variables);
        };
    }

    private static Object[] argumentsIn(Object[] variables) {
        return (Object[]) variables[variables.length - 1];
    }
}
