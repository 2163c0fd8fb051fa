package dev.unitgen.agent.runtime;

/** Stops runaway code by counting calls, loop turns and allocations, so that no one waits for a clock. */
public final class Budget {
    private static final int ELEMENTS_PER_TICK = 8;
    private static final long TICKS_PER_MILLISECOND = 500_000;
    private static final Error EXHAUSTED = new Exhausted();

    private static long left = Long.MAX_VALUE;

    private Budget() {}

    public static void reset(long ticks) {
        left = ticks;
    }

    public static long left() {
        return left;
    }

    /** Stays true, and every later tick throws again, even if the code catches the error. */
    public static boolean tripped() {
        return left < 0;
    }

    public static void tick() {
        if (--left < 0) {
            throw EXHAUSTED;
        }
    }

    public static void allocate(int elements) {
        charge(elements / ELEMENTS_PER_TICK);
    }

    public static void sleep(long millis) {
        charge(Math.min(millis, Integer.MAX_VALUE) * TICKS_PER_MILLISECOND);
    }

    /** For a call into the JDK whose work grows with this argument. */
    public static void compute(int magnitude) {
        charge(Math.abs((long) magnitude) * ELEMENTS_PER_TICK);
    }

    private static void charge(long ticks) {
        if (ticks > 0) {
            left -= ticks;
            tick();
        }
    }

    private static final class Exhausted extends Error {
        private static final long serialVersionUID = 1;

        Exhausted() {
            super("unitgen stopped code that ran too long or allocated too much", null, false, false);
        }
    }
}
