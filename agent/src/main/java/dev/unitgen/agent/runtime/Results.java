package dev.unitgen.agent.runtime;

/** Which results no caller looked at. A mutant that changes only such a result has infected nothing. */
public final class Results {
    public static final int NO_METHOD = -1;

    private static final Marks DROPPED = new Marks();
    private static final Marks USED = new Marks();

    /** If threads race for it, one of them finds it gone, and its result counts as used. */
    private static int dropping = NO_METHOD;

    private Results() {}

    /** Comes just before a call whose result is dropped, and again with {@link #NO_METHOD} once it has arrived. */
    public static void drop(int method) {
        dropping = method;
    }

    /** At the entry of a method, for each mutant of its result. */
    public static void promise(int method, int mutant) {
        if (Mutants.isRecording()) {
            (dropping == method ? DROPPED : USED).add(mutant);
        }
    }

    static boolean wasAlwaysDropped(int mutant) {
        return DROPPED.has(mutant) && !USED.has(mutant);
    }

    static void forget() {
        DROPPED.take();
        USED.take();
    }
}
