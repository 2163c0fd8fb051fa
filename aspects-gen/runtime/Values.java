package dev.unitgen.oracles;

import java.lang.reflect.Array;
import java.util.StringJoiner;

/** Writes arguments and results into a message. */
final class Values implements Oracle {
    private static final int LONGEST = 200;
    private static final int MOST_ELEMENTS = 20;

    private Values() {}

    static String showAll(Object array) {
        StringJoiner all = new StringJoiner(", ");
        int length = Array.getLength(array);
        for (int i = 0; i < Math.min(length, MOST_ELEMENTS); i++) {
            all.add(show(Array.get(array, i)));
        }
        return length > MOST_ELEMENTS ? all + ", ..." : all.toString();
    }

    static String show(Object value) {
        try {
            String text = value != null && value.getClass().isArray() ? "[" + showAll(value) + "]" : "" + value;
            text = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
            text = text.replace("\r", "\\r").replace("\n", "\\n");
            return value instanceof String ? '"' + text + '"' : text;
        } catch (RuntimeException | StackOverflowError unprintable) {
            return "a " + value.getClass().getName();
        }
    }
}
