package dev.unitgen.agent.runtime;

/** Conditional jumps with their mutants. A jump tests one int, and is known by the set of signs that take it. */
public final class MutatedJumps {
    public static final int NEGATIVE = 1;
    public static final int ZERO = 2;
    public static final int POSITIVE = 4;

    private MutatedJumps() {}

    public static int compare(Object a, Object b) {
        return a == b ? 0 : 1;
    }

    /** The value itself, or one that sends the jump the other way if the mutant turns the value's sign. */
    public static int steer(int value, int taken, int turned, int mutant) {
        return Mutants.applies(mutant, holds(turned, value)) ? opposite(value, taken) : value;
    }

    private static boolean holds(int signs, int value) {
        return (signs & (value < 0 ? NEGATIVE : value == 0 ? ZERO : POSITIVE)) != 0;
    }

    private static int opposite(int value, int taken) {
        return Integer.numberOfTrailingZeros(holds(taken, value) ? ~taken : taken) - 1;
    }
}
