package dev.unitgen.agent.runtime;

/** Arithmetic on ints, each operation with its mutant and the operands for which the two can differ. */
public final class MutatedInts {
    private MutatedInts() {}

    public static int add(int a, int b, int mutant) {
        return Mutants.applies(mutant, b != 0) ? a - b : a + b;
    }

    public static int subtract(int a, int b, int mutant) {
        return Mutants.applies(mutant, b != 0) ? a + b : a - b;
    }

    public static int multiply(int a, int b, int mutant) {
        return Mutants.applies(mutant, b != 1) ? a / b : a * b;
    }

    public static int divide(int a, int b, int mutant) {
        return Mutants.applies(mutant, b != 1) ? a * b : a / b;
    }

    public static int remainder(int a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 || b == 0) ? a * b : a % b;
    }

    public static int and(int a, int b, int mutant) {
        return Mutants.applies(mutant, a != b) ? a | b : a & b;
    }

    public static int or(int a, int b, int mutant) {
        return Mutants.applies(mutant, a != b) ? a & b : a | b;
    }

    public static int xor(int a, int b, int mutant) {
        return Mutants.applies(mutant, (a | b) != 0) ? a & b : a ^ b;
    }

    public static int shiftLeft(int a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 && b != 0) ? a >> b : a << b;
    }

    public static int shiftRight(int a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 && b != 0) ? a << b : a >> b;
    }

    public static int shiftRightUnsigned(int a, int b, int mutant) {
        return Mutants.applies(mutant, a != 0 && b != 0) ? a << b : a >>> b;
    }

    public static int negate(int a, int mutant) {
        return MutatedValues.pick(-a, a, mutant);
    }
}
