package dev.unitgen.agent.runtime;

import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

/** Tracks the threads that guarded code starts, so that what they do is charged to it. */
final class SpawnedThreads {
    private static final long PATIENCE_NANOS = 50_000_000;
    private static final long POLL_NANOS = 100_000;
    private static final int MOST_ALIVE = 512;

    /** For each thread, whether it is one of the JDK's services, which nobody waits for. Also the lock. */
    private static final Map<Thread, Boolean> SPAWNED = new IdentityHashMap<>();

    private static final Queue<Thread> UNSETTLED = new ArrayDeque<>();
    private static volatile boolean anyUnsettled;
    private static volatile boolean commonPoolUsed;
    private static volatile boolean commonPoolStuck;

    private SpawnedThreads() {}

    /** Notes a thread that is about to start. Returns false if there are too many already. */
    static boolean admit(Thread thread) {
        boolean pooled = thread instanceof ForkJoinWorkerThread
                && ((ForkJoinWorkerThread) thread).getPool() == ForkJoinPool.commonPool();
        if (pooled) {
            commonPoolUsed = true;
        }
        if (!Guards.coverThisThread()) {
            return true;
        }
        CallStack stack = new CallStack();
        if (stack.beganInWorker()) {
            return true;
        }
        boolean service = pooled || isService(thread) || stack.initialisesJdk();
        synchronized (SPAWNED) {
            if (!service && running() >= MOST_ALIVE) {
                return false;
            }
            SPAWNED.put(thread, service);
            if (!service) {
                UNSETTLED.add(thread);
                anyUnsettled = true;
            }
        }
        return true;
    }

    static boolean includeCurrent() {
        synchronized (SPAWNED) {
            return SPAWNED.containsKey(Thread.currentThread());
        }
    }

    /** Whether the threads started, and the common pool's tasks submitted, since the last call end in time. */
    static boolean awaitNew() {
        if (newWorkEnded()) {
            return true;
        }
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        while (System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL_NANOS);
            if (newWorkEnded()) {
                return true;
            }
        }
        synchronized (SPAWNED) {
            UNSETTLED.clear();
        }
        commonPoolStuck = commonPoolBusy();
        return false;
    }

    /** Counts a stuck common pool as one, and forgets the threads that have ended. */
    static int running() {
        int running = commonPoolStuck && commonPoolBusy() ? 1 : 0;
        synchronized (SPAWNED) {
            for (Iterator<Thread> threads = SPAWNED.keySet().iterator(); threads.hasNext(); ) {
                Thread thread = threads.next();
                if (thread.getState() == Thread.State.TERMINATED) {
                    threads.remove();
                } else if (thread.isAlive() && !SPAWNED.get(thread)) {
                    running++;
                }
            }
        }
        return running;
    }

    private static boolean newWorkEnded() {
        if (!commonPoolBusy()) {
            commonPoolStuck = false;
        } else if (!commonPoolStuck) {
            return false;
        }
        if (anyUnsettled) {
            synchronized (SPAWNED) {
                while (!UNSETTLED.isEmpty() && !UNSETTLED.peek().isAlive()) {
                    UNSETTLED.remove();
                }
                anyUnsettled = !UNSETTLED.isEmpty();
            }
        }
        return !anyUnsettled;
    }

    private static boolean commonPoolBusy() {
        return commonPoolUsed && !ForkJoinPool.commonPool().isQuiescent();
    }

    /** The JDK gives its services classes of their own, or puts them in the root group. */
    private static boolean isService(Thread thread) {
        String type = thread.getClass().getName();
        ThreadGroup group = thread.getThreadGroup();
        return type.startsWith("jdk.internal.")
                || type.startsWith("sun.")
                || thread.getName().equals("CompletableFutureDelayScheduler")
                || type.equals("java.util.concurrent.DelayScheduler")
                || (group != null && group.getParent() == null);
    }
}
