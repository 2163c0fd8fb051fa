package dev.unitgen.agent.runtime;

/** Chooses between the original's value and a mutant's. Only the very same bits or object count as no change. */
public final class MutatedValues {
    private MutatedValues() {}

    public static int pick(int original, int mutated, int mutant) {
        return Mutants.applies(mutant, original != mutated) ? mutated : original;
    }

    public static long pick(long original, long mutated, int mutant) {
        return Mutants.applies(mutant, original != mutated) ? mutated : original;
    }

    public static float pick(float original, float mutated, int mutant) {
        boolean differs = Float.floatToRawIntBits(original) != Float.floatToRawIntBits(mutated);
        return Mutants.applies(mutant, differs) ? mutated : original;
    }

    public static double pick(double original, double mutated, int mutant) {
        boolean differs = Double.doubleToRawLongBits(original) != Double.doubleToRawLongBits(mutated);
        return Mutants.applies(mutant, differs) ? mutated : original;
    }

    public static Object pick(Object original, Object mutated, int mutant) {
        return Mutants.applies(mutant, original != mutated) ? mutated : original;
    }

    public static boolean nulls(Object original, int mutant) {
        return Mutants.applies(mutant, original != null);
    }

    public static boolean flip(boolean original, int mutant) {
        return original ^ Mutants.applies(mutant, true);
    }
}
