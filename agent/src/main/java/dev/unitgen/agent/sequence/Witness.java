package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.wire.Output;
import java.util.BitSet;
import java.util.Objects;

/** Watches how a sequence ends, its result and its looks over one or more runs, and keeps what all of them agree on. */
final class Witness implements Runner.Spectator {
    /** The numbers of the things that a test can assert. The looks follow the result. */
    static final int ENDING = 0;

    static final int MESSAGE = 1;
    static final int RESULT = 2;

    private static final long TICKS_FOR_LOOKS = 50_000;

    /** Of the last run. */
    Outcome outcome;

    /** A hash of all that the last run's variables reach, if it was asked for. */
    int state;

    private final Sequence sequence;
    private final boolean hashesState;
    private final Observation[] agreed;
    private Observation[] latest;
    private String latestMessage;
    private Outcome first;
    private String message;
    private boolean steady = true;

    Witness(Sequence sequence, int looks, boolean hashesState) {
        this.sequence = sequence;
        this.hashesState = hashesState;
        agreed = new Observation[1 + looks];
    }

    Witness(Sequence sequence) {
        this(sequence, sequence.looks.length, false);
    }

    Witness watch(Runner runner) {
        return watch(runner, Mutants.NONE, runner.ticks + TICKS_FOR_LOOKS);
    }

    /** The same sequence on a mutant, which may take so many times the work and a little more. */
    Witness withMutant(Runner runner, int mutant, int slowdown) {
        long ticks = slowdown * (outcome.ticks + slowdown * slowdown * 25L);
        return new Witness(sequence, looks(), hashesState).watch(runner, mutant, ticks);
    }

    private Witness watch(Runner runner, int mutant, long ticks) {
        latest = new Observation[agreed.length];
        latestMessage = null;
        outcome = runner.run(sequence, this, mutant, ticks);
        if (first == null) {
            first = outcome;
            message = latestMessage;
        }
        steady &= outcome.status == first.status
                && outcome.last == first.last
                && outcome.exceptionName().equals(first.exceptionName());
        message = Objects.equals(message, latestMessage) ? message : null;
        for (int i = 0; i < agreed.length; i++) {
            Observation seen = latest[i] == null ? Observation.UNKNOWN : latest[i];
            agreed[i] = agreed[i] == null ? seen : agreed[i].common(seen);
        }
        return this;
    }

    int looks() {
        return agreed.length - 1;
    }

    boolean isSound() {
        return steady && first.isUsable();
    }

    @Override
    public String ended(Outcome ending, Object[] variables) {
        latestMessage = Messages.own(ending.thrown);
        state = hashesState ? StateHash.of(variables) : 0;
        if (ending.last != sequence.act()) {
            return null;
        }
        Member act = sequence.members[ending.last];
        // The number is no promise, so no test pins it.
        if (ending.thrown == null && (act == null || !act.name.equals("hashCode"))) {
            int result = sequence.variables[ending.last];
            Object[] others = variables.clone();
            others[result] = null;
            latest[0] = Observations.of(variables[result], others);
        }
        for (int i = 1; i < latest.length && !Budget.tripped(); i++) {
            ending.look = i - 1;
            latest[i] = look(sequence.looks[i - 1], variables);
            String tripped = Guards.settle();
            if (tripped != null) {
                return tripped;
            }
        }
        return null;
    }

    private static Observation look(Expression look, Object[] variables) {
        try {
            Object value = look.evaluate(variables);
            Object[] others = variables;
            if (look instanceof Variable) {
                // A read asks for the contents, not for which object it is.
                others = variables.clone();
                for (int i = 0; i < others.length; i++) {
                    others[i] = others[i] == value ? null : others[i];
                }
            }
            return Observations.of(value, others);
        } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
            return Observation.UNKNOWN;
        }
    }

    /** Which of the things that a test could assert about this would fail on the mutant. */
    BitSet refutedBy(Witness mutated) {
        BitSet refuted = new BitSet();
        Outcome theirs = mutated.first;
        if (theirs.status.compareTo(Outcome.Status.BLOCKED) >= 0) {
            return refuted;
        }
        if (!theirs.isUsable() && theirs.look < 0 || theirs.last != first.last || !theirs.endsLike(first)) {
            refuted.set(ENDING);
            return refuted;
        }
        refuted.set(MESSAGE, message != null && !message.equals(mutated.message));
        for (int i = 0; i < agreed.length && (theirs.isUsable() || i <= theirs.look + 1); i++) {
            refuted.set(RESULT + i, agreed[i].isRefutedBy(mutated.agreed[i]));
        }
        return refuted;
    }

    void write(Output out) {
        first.write(out);
        out.i32(first.isUsable() ? -1 : first.look).bool(steady);
        out.string(first.exceptionName()).string(message == null ? "" : message);
        agreed[0].write(out);
        out.i32(looks());
        for (int i = 1; i < agreed.length; i++) {
            agreed[i].write(out);
        }
    }
}
