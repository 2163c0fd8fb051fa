package dev.unitgen.agent.runtime;

/** Arithmetic on floats and doubles, each operation with its mutant. */
public final class MutatedReals {
    private MutatedReals() {}

    public static float add(float a, float b, int mutant) {
        return MutatedValues.pick(a + b, a - b, mutant);
    }

    public static float subtract(float a, float b, int mutant) {
        return MutatedValues.pick(a - b, a + b, mutant);
    }

    public static float multiply(float a, float b, int mutant) {
        return MutatedValues.pick(a * b, a / b, mutant);
    }

    public static float divide(float a, float b, int mutant) {
        return MutatedValues.pick(a / b, a * b, mutant);
    }

    public static float remainder(float a, float b, int mutant) {
        return MutatedValues.pick(a % b, a * b, mutant);
    }

    public static float negate(float a, int mutant) {
        return MutatedValues.pick(-a, a, mutant);
    }

    public static double add(double a, double b, int mutant) {
        return MutatedValues.pick(a + b, a - b, mutant);
    }

    public static double subtract(double a, double b, int mutant) {
        return MutatedValues.pick(a - b, a + b, mutant);
    }

    public static double multiply(double a, double b, int mutant) {
        return MutatedValues.pick(a * b, a / b, mutant);
    }

    public static double divide(double a, double b, int mutant) {
        return MutatedValues.pick(a / b, a * b, mutant);
    }

    public static double remainder(double a, double b, int mutant) {
        return MutatedValues.pick(a % b, a * b, mutant);
    }

    public static double negate(double a, int mutant) {
        return MutatedValues.pick(-a, a, mutant);
    }
}
