package dev.unitgen.agent.runtime;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * The calls that instrumented code makes before each branch. A two-way branch owns two goals: {@code goal} where its
 * relation holds, and the next where it does not.
 */
public final class Probes {
    public static final int EQUAL = 0;
    public static final int LESS = 1;
    public static final int AT_MOST = 2;

    /** Left by a comparison for the branch that follows it. */
    private static float pendingGap = 1;

    private static Throwable lastRaised;
    private static boolean mayChangeFiles;

    private Probes() {}

    public static void reset() {
        Trace.reset();
        lastRaised = null;
        mayChangeFiles = false;
    }

    /** The goals below {@code goalCount} that were taken since the last reset, in order. */
    public static int[] covered(int goalCount) {
        int[] goals = new int[Trace.takenCount()];
        int count = 0;
        for (int i = 0; i < goals.length; i++) {
            if (Trace.taken(i) < goalCount) {
                goals[count++] = Trace.taken(i);
            }
        }
        Arrays.sort(goals, 0, count);
        return Arrays.copyOf(goals, count);
    }

    /** Whether the project's own code made this exception and threw it, unlike the JVM or the JDK. */
    public static boolean wasRaised(Throwable thrown) {
        return thrown == lastRaised;
    }

    public static void raise(Throwable thrown) {
        lastRaised = thrown;
    }

    /** Whether the code asked about a file so as to change it, which no guard sees while the file is missing. */
    public static boolean mayChangeFiles() {
        return mayChangeFiles;
    }

    public static void approachFile(Object file) {
        mayChangeFiles |= file != null && !WritableFolder.holds(Guards.writable(), file.toString());
    }

    public static void enter(int goal) {
        Trace.take(goal);
    }

    public static void ints(int left, int right, int relation, int goal) {
        boolean holds = relation == EQUAL ? left == right : relation == LESS ? left < right : left <= right;
        Trace.take(holds ? goal : goal + 1);
        if (Trace.measures(goal)) {
            Trace.miss(holds ? goal + 1 : goal, Math.abs((long) left - right) + 1);
        }
        if (Operands.recording) {
            Operands.integers(left, right, goal);
        }
    }

    /** A branch on the result of {@code compare} or {@code measure}, which left the distance. */
    public static void measured(int result, int relation, int goal) {
        decide(relation == EQUAL ? result == 0 : relation == LESS ? result < 0 : result <= 0, pendingGap, goal);
    }

    public static void same(Object left, Object right, int goal) {
        decide(left == right, 1, goal);
        if (Operands.recording) {
            Operands.equal(left, right, goal);
        }
    }

    public static void isNull(Object value, int goal) {
        decide(value == null, 1, goal);
    }

    public static void choose(int key, int table) {
        Switch.at(table).choose(key);
    }

    /** Stands in for LCMP. */
    public static int compare(long left, long right, int site) {
        pendingGap = (float) Math.abs((double) left - right) + 1;
        if (Operands.recording) {
            Operands.integers(left, right, site);
        }
        return Long.compare(left, right);
    }

    /** Stands in for DCMPL and DCMPG, which differ in what they give for NaN. */
    public static int compare(double left, double right, int unordered, int site) {
        double gap = Math.abs(left - right);
        pendingGap = gap < Float.MAX_VALUE ? (float) gap + Float.MIN_NORMAL : Float.MAX_VALUE;
        if (Operands.recording) {
            Operands.equal(left, right, site);
        }
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
    }

    public static int compare(float left, float right, int unordered, int site) {
        return compare((double) left, (double) right, unordered, site);
    }

    /** Runs before a call to {@code equals} or its kin. */
    public static void measure(Object left, Object right, int site) {
        pendingGap = Float.MAX_VALUE;
        if (left instanceof String && right instanceof String && Trace.measures(site)) {
            pendingGap = distance((String) left, (String) right);
        } else if (left instanceof BigDecimal && right instanceof BigDecimal && Trace.measures(site)) {
            pendingGap =
                    Math.min(1e30f, Math.abs(((BigDecimal) left).floatValue() - ((BigDecimal) right).floatValue())) + 1;
        }
        if (Operands.recording) {
            Operands.equal(left, right, site);
        }
    }

    private static float distance(String left, String right) {
        int distance = 1 + 2 * Math.abs(left.length() - right.length());
        for (int i = Math.min(64, Math.min(left.length(), right.length())) - 1; i >= 0; i--) {
            distance += left.charAt(i) == right.charAt(i) ? 0 : 1;
        }
        return distance;
    }

    private static void decide(boolean holds, float gap, int goal) {
        Trace.take(holds ? goal : goal + 1);
        if (Trace.measures(goal)) {
            Trace.miss(holds ? goal + 1 : goal, gap);
        }
    }
}
