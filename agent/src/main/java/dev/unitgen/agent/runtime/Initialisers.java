package dev.unitgen.agent.runtime;

/** Brackets each static initialiser, which runs once and so must not be charged to the call that met it first. */
public final class Initialisers {
    private static final long INITIALISER_TICKS = 500_000_000;

    private static Listener listener;
    private static int depth;
    private static long suspendedTicks;

    private Initialisers() {}

    /** Hears of the initialisers that run. */
    public interface Listener {
        void outermostStarted();

        void finished(String className, boolean outermost);
    }

    public static void listen(Listener newListener) {
        listener = newListener;
    }

    public static synchronized void enter() {
        if (depth++ == 0) {
            suspendedTicks = Budget.left();
            Budget.reset(INITIALISER_TICKS);
            if (listener != null) {
                listener.outermostStarted();
            }
        }
    }

    public static void exit(String className) {
        if (listener != null) {
            listener.finished(className, depth == 1);
        }
        abandon();
    }

    /** Runs in place of {@code exit} when the initialiser throws. */
    public static synchronized void abandon() {
        if (--depth == 0) {
            Budget.reset(suspendedTicks);
        }
    }
}
