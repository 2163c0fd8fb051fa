package dev.unitgen.agent.runtime;

/** The time as rewritten code sees it: real, or a fixed start that advances by a fixed step at each read. */
public final class Clocks {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private static volatile boolean faked;
    private static long startNanos;
    private static long stepNanos;
    // Threads that race on this are not repeatable anyway.
    private static long reads;

    private Clocks() {}

    /** Stands in for the method of System. */
    public static long currentTimeMillis() {
        return millis(System.currentTimeMillis());
    }

    /** Stands in for the method of System. */
    public static long nanoTime() {
        return faked ? nextEpochNanos() : System.nanoTime();
    }

    public static long millis(long real) {
        return faked ? nextEpochNanos() / NANOS_PER_MILLI : real;
    }

    /** How java.time reads the clock from JDK 9 on. */
    public static long nanosSince(long epochSecond, long real) {
        return faked ? nextEpochNanos() - epochSecond * NANOS_PER_SECOND : real;
    }

    static void fake(long startMillis, long step) {
        startNanos = startMillis * NANOS_PER_MILLI;
        stepNanos = step;
        rewind();
        faked = true;
    }

    static void off() {
        faked = false;
    }

    static void rewind() {
        reads = 0;
    }

    private static long nextEpochNanos() {
        return startNanos + stepNanos * reads++;
    }
}
