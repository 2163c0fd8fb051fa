package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.wire.Output;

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

    private static final int THROW_COST = 60;
    private static final int CRASH_COST = 1000;
    private static final int STATIC_STATE_COST = 300;

    Status status = Status.RETURNED;

    /** The last statement that was started. */
    int last;

    Throwable thrown;
    String reason = "";
    long ticks;
    boolean touchesStatics;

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

    /** Lower is better: a short test that returns normally and leaves no trace. */
    int cost(Sequence sequence) {
        int penalty = status == Status.CRASHED ? CRASH_COST : status == Status.THREW ? THROW_COST : 0;
        return sequence.sizes[last] + penalty + (touchesStatics ? STATIC_STATE_COST : 0);
    }

    void write(Output out) {
        out.u8(status.ordinal()).u8(last);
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
