package dev.unitgen.agent.runtime;

/** Arithmetic on longs, each operation with its mutant and the operands for which the two can differ. */
public final class MutatedLongs {
    private MutatedLongs() {}

    public static long add(long a, long b, int mutant) {
        return Mutants.applies(mutant, b != 0) ? a - b : a + b;
    }

    public static long subtract(long a, long b, int mutant) {
        return Mutants.applies(mutant, b != 0) ? a + b : a - b;
    }

    public static long multiply(long a, long b, int mutant) {
        return Mutants.applies(mutant, b != 1) ? a / b : a * b;
    }

    public static long divide(long a, long b, int mutant) {
        return Mutants.applies(mutant, b != 1) ? a * b : a / b;
    }

    public static long remainder(long a, long b, int mutant) {
        return Mutants.applies(mutant, a != 0 || b == 0) ? a * b : a % b;
    }

    public static long and(long a, long b, int mutant) {
        return Mutants.applies(mutant, a != b) ? a | b : a & b;
    }

    public static long or(long a, long b, int mutant) {
        return Mutants.applies(mutant, a != b) ? a & b : a | b;
    }

    public static long xor(long a, long b, int mutant) {
        return Mutants.applies(mutant, (a | b) != 0) ? a & b : a ^ b;
    }

    public static long shiftLeft(long a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 && b != 0) ? a >> b : a << b;
    }

    public static long shiftRight(long a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 && b != 0) ? a << b : a >> b;
    }

    public static long shiftRightUnsigned(long a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 && b != 0) ? a << b : a >>> b;
    }

    public static long negate(long a, int mutant) {
        return MutatedValues.pick(-a, a, mutant);
    }
}
