package dev.unitgen.agent.runtime;

import java.util.Arrays;

/** What one execution did: how often it took each goal, and how near it came to those it missed. */
public final class Trace {
    /** A power of two. Classes loaded after this many goals get no probes. */
    public static final int CAPACITY = 1 << 19;

    private static final int[] HITS = new int[CAPACITY];
    private static final float[] GAPS = new float[CAPACITY];
    private static final int[] TAKEN = new int[CAPACITY];
    private static final int[] MISSED = new int[CAPACITY];

    private static int takenCount;
    private static int missedCount;
    private static int measuredGoals;

    static {
        Arrays.fill(GAPS, Float.POSITIVE_INFINITY);
    }

    private Trace() {}

    /** Distances are kept for the first goals only: those of the class under test. */
    public static void measureFirst(int goals) {
        measuredGoals = goals;
    }

    public static void reset() {
        keepFirst(0, 0);
    }

    /** Forgets the goals that were first taken or missed after so many others. */
    public static void keepFirst(int taken, int missed) {
        for (int i = taken; i < takenCount(); i++) {
            HITS[TAKEN[i]] = 0;
        }
        for (int i = missed; i < missedCount(); i++) {
            GAPS[MISSED[i]] = Float.POSITIVE_INFINITY;
        }
        takenCount = taken;
        missedCount = missed;
    }

    static void take(int goal) {
        if (HITS[goal]++ == 0) {
            // Masked, since the user's threads race here and may list a goal twice.
            TAKEN[takenCount++ & CAPACITY - 1] = goal;
        }
    }

    static boolean measures(int goal) {
        return goal < measuredGoals;
    }

    static void miss(int goal, float gap) {
        float known = GAPS[goal];
        if (gap < known) {
            if (known == Float.POSITIVE_INFINITY) {
                MISSED[missedCount++ & CAPACITY - 1] = goal;
            }
            GAPS[goal] = gap;
        }
    }

    public static int takenCount() {
        return Math.min(takenCount, CAPACITY);
    }

    public static int taken(int index) {
        return TAKEN[index];
    }

    public static int hits(int goal) {
        return HITS[goal];
    }

    public static int missedCount() {
        return Math.min(missedCount, CAPACITY);
    }

    public static int missed(int index) {
        return MISSED[index];
    }

    public static float gap(int goal) {
        return GAPS[goal];
    }
}
