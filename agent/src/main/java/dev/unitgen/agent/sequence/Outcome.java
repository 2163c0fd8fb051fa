package dev.unitgen.agent.sequence;

import dev.unitgen.agent.contract.Contradiction;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.wire.Output;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** How one execution of a sequence ended. */
final class Outcome {
    /** The order is part of the protocol. */
    enum Status {
        RETURNED,
        THREW,
        /** Threw what the JVM raises on a missing check, such as a NullPointerException. */
        CRASHED,
        ILL_FORMED,
        OVER_BUDGET,
        /** Did something that no written test may do. */
        BLOCKED,
        OVER_TIME
    }

    private static final int TICKS_A_COST = 500;
    private static final int THROW_COST = 60;
    private static final int CRASH_COST = 1000;
    private static final int STRAY_NULL_COST = 70;
    private static final int STATIC_STATE_COST = 300;

    Status status = Status.RETURNED;

    /** The last statement that was started. */
    int last;

    /** The last look that was started after it, or -1. */
    int look = -1;

    Throwable thrown;
    String reason = "";
    long ticks;
    boolean touchesStatics;

    /** Whether one of its own calls was passed null. */
    boolean passesNull;

    boolean hasMocks;

    int[] reached;
    int[] infected;
    final int mutant;

    /** Each as the mock's member, the method, the statement that led to it and the class it was given, if any. */
    private final Set<List<Object>> mockCalls = new LinkedHashSet<>();

    /** Whether a mock gave null only because it had not been told what to give. */
    private boolean lacksAnswer;

    /** The nulls that mocks were passed, or that one made the result. A reader would wonder at each. */
    int strayNulls;

    Outcome(int mutant) {
        this.mutant = mutant;
    }

    boolean isUsable() {
        return status.compareTo(Status.CRASHED) <= 0;
    }

    void reject(Status why, String phrase) {
        status = why;
        reason = phrase;
    }

    void threw(Throwable exception) {
        thrown = exception;
        if (exception instanceof Call.IllFormed) {
            status = Status.ILL_FORMED;
        } else if (exception instanceof Contradiction) {
            status = Status.CRASHED;
        } else if (exception instanceof StackOverflowError) {
            reject(Status.OVER_BUDGET, "overflows the stack");
        } else if (exception instanceof OutOfMemoryError) {
            reject(Status.OVER_TIME, "runs out of memory");
        } else if (exception instanceof LinkageError) {
            Throwable cause = exception.getCause() == null ? exception : exception.getCause();
            reject(Status.BLOCKED, "needs a class that fails to load (" + cause + ")");
        } else {
            status = isRaisedByJvm(exception) && !Probes.wasRaised(exception) ? Status.CRASHED : Status.THREW;
        }
    }

    /** Lower is better: a short, quick test that returns normally and leaves no trace. */
    int cost(Sequence sequence) {
        int penalty = status == Status.CRASHED ? CRASH_COST : status == Status.THREW ? THROW_COST : 0;
        return sequence.sizes[last]
                + (int) (ticks / TICKS_A_COST)
                + penalty
                + STRAY_NULL_COST * strayNulls
                + (touchesStatics ? STATIC_STATE_COST : 0);
    }

    void write(Output out) {
        out.u8(status.ordinal()).u8(last);
    }

    String exceptionName() {
        return thrown == null ? "" : thrown.getClass().getName();
    }

    /** Whether a test that expects the other's ending would accept this one. Classes may have been reloaded between. */
    boolean endsLike(Outcome other) {
        boolean accepted = thrown == null && other.thrown == null;
        for (Class<?> type = thrown == null ? null : thrown.getClass(); type != null; type = type.getSuperclass()) {
            accepted |= type.getName().equals(other.exceptionName());
        }
        return accepted;
    }

    /** A crash is worth pinning only where the test's own input plainly causes it. */
    boolean isPinnable(Sequence sequence) {
        return status != Status.CRASHED || !hasMocks && !looksLikeBug(sequence) && !(thrown instanceof Contradiction);
    }

    private boolean looksLikeBug(Sequence sequence) {
        return status == Status.CRASHED
                && sequence.isPlausible
                && !lacksAnswer
                && !passesNull
                && last == sequence.act()
                && (thrown instanceof NullPointerException
                        || thrown instanceof ArithmeticException
                        || thrown instanceof IndexOutOfBoundsException && sequence.isFreeOfIndexes);
    }

    /** As {@code Exception at class.method(file:line)}; empty unless it crashed in a way that looks like a bug. */
    String crashSite(Sequence sequence) {
        if (thrown instanceof Contradiction && !lacksAnswer) {
            return thrown.getMessage();
        }
        if (!looksLikeBug(sequence)) {
            return "";
        }
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> !Messages.isJdk(frame) && !frame.getClassName().startsWith("dev.unitgen.agent."))
                .findFirst()
                .map(frame -> thrown.getClass().getSimpleName() + " at " + frame)
                .orElse("");
    }

    void noteResult(Member act, Object result) {
        strayNulls += result == null && lacksAnswer && act != null && !act.descriptor.endsWith(")V") ? 1 : 0;
    }

    void noteMockCall(int member, String method, Object[] arguments, boolean isUnanswered) {
        String token = "";
        for (Object argument : arguments) {
            token = argument instanceof Class ? ((Class<?>) argument).getName() : token;
            strayNulls += argument == null ? 1 : 0;
        }
        mockCalls.add(Arrays.asList(member, method, last, token));
        lacksAnswer |= isUnanswered;
    }

    /** Returns whether a statement called a mock's method that its member had not been seen to call. */
    boolean addMockCalls(Sequence sequence, Set<Object> seen) {
        boolean isNew = false;
        for (List<Object> call : mockCalls) {
            isNew |= seen.add(Arrays.asList(call.get(0), call.get(1), sequence.members[(Integer) call.get(2)]));
        }
        return isNew;
    }

    void writeMockCalls(Output out) {
        out.i32(mockCalls.size());
        for (List<Object> call : mockCalls) {
            out.i32((Integer) call.get(0)).string((String) call.get(1));
            out.i32((Integer) call.get(2)).string((String) call.get(3));
        }
    }

    static boolean isRaisedByJvm(Throwable exception) {
        return exception instanceof NullPointerException
                || exception instanceof ClassCastException
                || exception instanceof IndexOutOfBoundsException
                || exception instanceof ArithmeticException
                || exception instanceof NegativeArraySizeException
                || exception instanceof ArrayStoreException;
    }
}
