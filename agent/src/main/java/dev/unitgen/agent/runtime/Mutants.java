package dev.unitgen.agent.runtime;

import java.util.Arrays;

/** The switch that turns one mutant on, and the record of the mutants and methods that running code met. */
public final class Mutants {
    public static final int NONE = -1;

    private static final Marks REACHED = new Marks();
    private static final Marks INFECTED = new Marks();
    private static final Marks ENTERED = new Marks();

    private static int active = NONE;
    private static boolean recording;

    private Mutants() {}

    /** A mutant that needs its own load must be turned on before its class is loaded. */
    public static void activate(int mutant) {
        active = mutant;
    }

    public static int active() {
        return active;
    }

    public static void record(boolean on) {
        recording = on;
        if (on) {
            Results.forget();
        }
    }

    static boolean isRecording() {
        return recording;
    }

    public static int[] takeReached() {
        return REACHED.take();
    }

    /** Those of the reached that might have changed a value or a path. The others cannot have changed anything. */
    public static int[] takeInfected() {
        int[] infected = INFECTED.take();
        int kept = 0;
        for (int mutant : infected) {
            infected[kept] = mutant;
            kept += Results.wasAlwaysDropped(mutant) ? 0 : 1;
        }
        return Arrays.copyOf(infected, kept);
    }

    public static int[] takeEnteredMethods() {
        return ENTERED.take();
    }

    /** Whether to do what the mutant does, which is needless where it cannot differ from the original. */
    public static boolean applies(int mutant, boolean canDiffer) {
        return isWatched(mutant) && meet(mutant, canDiffer);
    }

    /** False on nearly every call. Kept small, as are its callers, so that both of the JIT's compilers inline it. */
    static boolean isWatched(int mutant) {
        return mutant == active || recording && !INFECTED.has(mutant);
    }

    /** Like {@link #applies}, for a mutant that is watched. */
    static boolean meet(int mutant, boolean canDiffer) {
        if (recording) {
            note(mutant, canDiffer);
        }
        return mutant == active & canDiffer;
    }

    public static void enter(int method) {
        ENTERED.add(method);
    }

    /** Stands in for the probes of a method that has no room for them. */
    public static void reachAll(int first, int last) {
        for (int mutant = first; recording && mutant <= last; mutant++) {
            note(mutant, true);
        }
    }

    private static void note(int mutant, boolean canDiffer) {
        REACHED.add(mutant);
        if (canDiffer) {
            INFECTED.add(mutant);
        }
    }
}
