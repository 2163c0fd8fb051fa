package dev.unitgen.agent.statics;

/** How static state differs from what the initialisers left, from harmless to harmful. */
public enum Change {
    NONE,
    /** Something empty was filled, or a number went up a little: a cache, a lazy field, a counter. */
    GROWTH,
    OVERWRITE;

    private static final long MAX_COUNTER_STEP = 64;

    static Change between(Object before, Object after) {
        if (isSame(before, after)) {
            return NONE;
        }
        if (before == null
                || Boolean.FALSE.equals(before)
                || Character.valueOf('\0').equals(before)) {
            return GROWTH;
        }
        if (isValue(before) && before instanceof Number && after instanceof Number) {
            double step = ((Number) after).doubleValue() - ((Number) before).doubleValue();
            return ((Number) before).doubleValue() == 0 || step > 0 && step <= MAX_COUNTER_STEP ? GROWTH : OVERWRITE;
        }
        return OVERWRITE;
    }

    /** Compares without running the user's {@code equals}. */
    static boolean isSame(Object before, Object after) {
        return before == after || isValue(before) && before.equals(after);
    }

    static boolean isValue(Object value) {
        return value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Number
                        && value instanceof Comparable
                        && value.getClass().getClassLoader() == null;
    }

    Change or(Change other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
