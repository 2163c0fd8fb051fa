package dev.unitgen.agent.contract;

import dev.unitgen.agent.wire.Input;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;

/** A condition from the Javadoc, or a value in one: the core's {@code Expr}. */
interface Term {
    Object value(Frame frame) throws ReflectiveOperationException;

    default boolean holds(Frame frame) throws ReflectiveOperationException {
        return (Boolean) value(frame);
    }

    /** Each is a name, a text, a number and its operands. */
    static Term read(Input in) {
        String kind = in.string();
        String text = in.string();
        long number = in.i64();
        Term[] operands = new Term[in.i32()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = read(in);
        }
        switch (kind) {
            case "argument":
                return frame -> frame.arguments[(int) number];
            case "receiver":
                return frame -> frame.receiver;
            case "result":
                return frame -> frame.result;
            case "item":
                return frame -> frame.item;
            case "constant":
                return frame -> constant(frame, text);
            case "instanceof":
                return frame -> frame.isInstance(operands[0].value(frame), text);
            case "anyItem":
                return frame -> anyItem(frame, frame.askable(operands[0].value(frame)), operands[1]);
            case "all":
            case "any":
                return frame -> junction(frame, operands, kind.equals("all"));
            case "query":
                Query query = new Query(text);
                return frame -> query.ask(frame, values(frame, operands));
            case "operator":
                return frame -> Operators.apply(text, values(frame, operands));
            default:
                Object literal = Operators.literal(kind, text, number);
                return frame -> literal;
        }
    }

    static Object[] values(Frame frame, Term[] terms) throws ReflectiveOperationException {
        Object[] values = new Object[terms.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = terms[i].value(frame);
        }
        return values;
    }

    static boolean junction(Frame frame, Term[] parts, boolean isAll) throws ReflectiveOperationException {
        for (Term part : parts) {
            if (part.holds(frame) != isAll) {
                return !isAll;
            }
        }
        return isAll;
    }

    static boolean anyItem(Frame frame, Object container, Term test) throws ReflectiveOperationException {
        Object array = container instanceof Collection ? ((Collection<?>) container).toArray() : container;
        for (int i = 0; i < Array.getLength(array); i++) {
            frame.item = Array.get(array, i);
            if (test.holds(frame)) {
                return true;
            }
        }
        return false;
    }

    static Object constant(Frame frame, String qualified) throws ReflectiveOperationException {
        int dot = qualified.lastIndexOf('.');
        Field field = Class.forName(qualified.substring(0, dot), true, frame.loader)
                .getDeclaredField(qualified.substring(dot + 1));
        field.setAccessible(true);
        return field.get(null);
    }
}
