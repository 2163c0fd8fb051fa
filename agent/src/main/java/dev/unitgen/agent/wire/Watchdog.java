package dev.unitgen.agent.wire;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;

/** Runs the user's code on a thread of its own, and interrupts it when it stops making progress. */
public final class Watchdog {
    public enum Result {
        DONE,
        /** The body ignores interrupts and still runs: reply, and let the core drop this worker. */
        STUCK
    }

    private static final long STACK_BYTES = 2L << 20;
    private static final long GRACE_MILLIS = 1000;
    private static final long DEADLOCK_GRACE_MILLIS = 100;
    /** Time is counted in waits of this length, because the clocks in this JVM may be disturbed. */
    private static final long TICK_MILLIS = 20;

    private static final Object LOCK = new Object();
    private static final AtomicInteger PROGRESS = new AtomicInteger();
    private static final Thread RUNNER = new Thread(null, Watchdog::runBodies, "unitgen-runner", STACK_BYTES);

    private static Runnable pending;
    private static Throwable failure;
    private static volatile boolean overrun;

    private Watchdog() {}

    /** Called once, before any guard could take the thread for one that the user's code left running. */
    public static void start() {
        RUNNER.setDaemon(true);
        RUNNER.start();
    }

    public static Result run(Runnable body, long limitMillis) throws InterruptedException {
        return run(body, idleMillis -> idleMillis > limitMillis, () -> false);
    }

    /**
     * {@code isOverdue} is asked again and again, with the time since the last progress, and before each interrupt.
     * While {@code isDeadlocked}, little time is allowed for the interrupts to work.
     */
    public static Result run(Runnable body, LongPredicate isOverdue, BooleanSupplier isDeadlocked)
            throws InterruptedException {
        synchronized (LOCK) {
            if (pending != null) {
                return Result.STUCK;
            }
            pending = body;
            failure = null;
            overrun = false;
            LOCK.notifyAll();
            int seen = PROGRESS.get();
            for (long idle = 0, late = 0; pending != null; idle += TICK_MILLIS) {
                if (seen != PROGRESS.get()) {
                    seen = PROGRESS.get();
                    idle = 0;
                    late = 0;
                } else if (late > GRACE_MILLIS || late > DEADLOCK_GRACE_MILLIS && isDeadlocked.getAsBoolean()) {
                    return Result.STUCK;
                } else if (isOverdue.test(idle)) {
                    late += TICK_MILLIS;
                    overrun = true;
                    RUNNER.interrupt();
                }
                LOCK.wait(TICK_MILLIS);
            }
            if (failure != null) {
                throw new IllegalStateException("the watched work failed", failure);
            }
            return Result.DONE;
        }
    }

    /** The body calls this as it starts each unit of work. */
    public static void progress() {
        PROGRESS.lazySet(PROGRESS.get() + 1);
    }

    /** Whether the limit was passed since the last call. Also clears the interrupt, whoever set it. */
    public static boolean takeOverrun() {
        if (!overrun) {
            Thread.interrupted();
            return false;
        }
        synchronized (LOCK) {
            progress();
            Thread.interrupted();
            overrun = false;
            return true;
        }
    }

    private static void runBodies() {
        while (true) {
            Throwable thrown = null;
            try {
                awaitBody().run();
            } catch (Throwable caught) {
                thrown = caught;
            }
            synchronized (LOCK) {
                Thread.interrupted();
                failure = thrown;
                pending = null;
                LOCK.notifyAll();
            }
        }
    }

    private static Runnable awaitBody() {
        synchronized (LOCK) {
            while (pending == null) {
                try {
                    LOCK.wait();
                } catch (InterruptedException stray) {
                    // A thread that the user's code left behind may interrupt this one at any time.
                }
            }
            return pending;
        }
    }
}
