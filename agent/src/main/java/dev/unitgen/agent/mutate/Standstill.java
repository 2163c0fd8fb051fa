package dev.unitgen.agent.mutate;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;

/** Tells when every thread waits for another, with no time limit. No patience helps then, however slow the machine. */
final class Standstill {
    /** Made before any test runs, when these are the JVM's own threads and ours. */
    private final Set<Thread> bystanders =
            new HashSet<>(Thread.getAllStackTraces().keySet());

    boolean holdsFor(Thread tests) {
        return waits(tests)
                && Thread.getAllStackTraces().entrySet().stream()
                        .allMatch(one -> bystanders.contains(one.getKey()) || waits(one.getKey()) || isIdle(one));
    }

    private static boolean waits(Thread thread) {
        Thread.State state = thread.getState();
        // A carrier of virtual threads may seem to wait while it runs one.
        return (state == Thread.State.WAITING || state == Thread.State.BLOCKED)
                && !thread.getClass().getSimpleName().equals("CarrierThread");
    }

    /** A pool's spare thread waits with a time limit, but only in order to end. */
    private static boolean isIdle(Map.Entry<Thread, StackTraceElement[]> thread) {
        return thread.getKey() instanceof ForkJoinWorkerThread
                && thread.getKey().getState() == Thread.State.TIMED_WAITING
                && Arrays.stream(thread.getValue())
                        .noneMatch(call -> call.getMethodName().equals("doExec"));
    }
}
