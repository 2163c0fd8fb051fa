package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.wire.Output;
import java.util.Objects;

/** Watches one sequence over several runs, and keeps only what all of them agree on. */
final class Witness implements Runner.Spectator {
    private final Sequence sequence;
    private final Observation[] agreed;
    private final Observation[] latest;
    private Outcome first;
    private String message;
    private boolean steady = true;

    Witness(Sequence sequence) {
        this.sequence = sequence;
        agreed = new Observation[sequence.statements.length];
        latest = new Observation[sequence.statements.length];
    }

    void watch(Runner runner) {
        Outcome outcome = runner.run(sequence, this);
        String latestMessage = outcome.isUsable() ? ownMessage(outcome.thrown) : null;
        if (first == null) {
            first = outcome;
            message = latestMessage;
        }
        steady &= outcome.status == first.status
                && outcome.last == first.last
                && ending(outcome).equals(ending(first));
        message = Objects.equals(message, latestMessage) ? message : null;
        for (int i = 0; i < agreed.length && latest[i] != null; i++) {
            agreed[i] = agreed[i] == null ? latest[i] : agreed[i].common(latest[i]);
        }
    }

    @Override
    public void returned(int statement, Object[] variables) {
        Object value = variables[sequence.variables[statement]];
        Object[] others = variables.clone();
        others[sequence.variables[statement]] = null;
        if (sequence.statements[statement] instanceof Variable) {
            // A read asks for the contents, not for which object it is.
            for (int i = 0; i < others.length; i++) {
                others[i] = others[i] == value ? null : others[i];
            }
        }
        try {
            latest[statement] = Observation.of(value, others, 0);
        } catch (RuntimeException | StackOverflowError unreadable) {
            latest[statement] = Observation.UNKNOWN;
        }
    }

    void write(Output out) {
        first.write(out);
        out.bool(steady).string(ending(first)).string(message == null ? "" : message);
        out.i32(agreed.length);
        for (Observation observation : agreed) {
            (observation == null ? Observation.UNKNOWN : observation).write(out);
        }
    }

    private static String ending(Outcome outcome) {
        return outcome.thrown == null ? "" : outcome.thrown.getClass().getName();
    }

    /** Null unless the project wrote the message: the JVM's and the JDK's change between versions. */
    private static String ownMessage(Throwable thrown) {
        try {
            String text = thrown == null ? null : thrown.getMessage();
            if (text == null || !Observation.isWritable(text) || !Probes.wasRaised(thrown) && !isFromCheck(thrown)) {
                return null;
            }
            Throwable cause = thrown.getCause();
            boolean quotesCause = cause != null && text.contains(String.valueOf(cause.getMessage()));
            return quotesCause || text.matches("(?s).*java\\.\\w+\\.\\w+(Exception|Error).*") ? null : text;
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    /** A helper such as {@code requireNonNull} throws with its caller's words. */
    private static boolean isFromCheck(Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        return stack.length > 0
                && (stack[0].getMethodName().equals("requireNonNull")
                        || !stack[0].getClassName().matches("(java|javax|jdk|sun|com\\.sun)\\..*")
                                && !Outcome.isRaisedByJvm(thrown));
    }
}
