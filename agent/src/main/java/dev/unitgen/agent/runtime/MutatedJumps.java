package dev.unitgen.agent.runtime;

/** Conditional jumps with their mutants. A jump tests one int, and is known by the set of signs that take it. */
public final class MutatedJumps {
    public static final int NEGATIVE = 1;
    public static final int ZERO = 2;
    public static final int POSITIVE = 4;

    private MutatedJumps() {}

    /** Unlike {@code Integer.compare} it has no branch, which the processor would often mispredict. */
    public static int compare(int a, int b) {
        return Long.signum((long) a - b);
    }

    public static int compare(Object a, Object b) {
        return a == b ? 0 : 1;
    }

    /** The value itself, or one that sends the jump the other way if the mutant turns the value's sign. */
    public static int steer(int value, int taken, int turned, int mutant) {
        return Mutants.isWatched(mutant) ? steerWatched(value, taken, turned, mutant) : value;
    }

    private static int steerWatched(int value, int taken, int turned, int mutant) {
        return Mutants.meet(mutant, holds(turned, value)) ? opposite(value, taken) : value;
    }

    private static boolean holds(int signs, int value) {
        return (signs & NEGATIVE << Integer.signum(value) + 1) != 0;
    }

    private static int opposite(int value, int taken) {
        return Integer.numberOfTrailingZeros(holds(taken, value) ? ~taken : taken) - 1;
    }
}
