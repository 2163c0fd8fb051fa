package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Output;
import java.util.Arrays;
import java.util.BitSet;

/** Runs finished sequences on the mutants that the core names, and says which of their assertions would fail. */
final class Kills {
    /** A mutant that needs more than this many times the original's work counts as endless. */
    private static final int SLOWDOWN = 20;

    private final Runner runner;
    private final int firstGoal;
    private final int enough;
    private final int[] killers;

    /** A mutant that {@code enough} sequences have killed is not tried again. Zero stops at the first survivor. */
    Kills(Runner runner, int enough) {
        this.runner = runner;
        this.enough = enough;
        firstGoal = runner.linker.loader().firstMutantGoal();
        killers = new int[runner.linker.loader().goals().size()];
    }

    static BitSet of(Runner runner, Witness original, int mutant, boolean touchesStatics) {
        if (touchesStatics) {
            runner.restore();
        }
        return original.refutedBy(original.withMutant(runner, mutant, SLOWDOWN));
    }

    /** For a sequence that has just run, and has not been watched. */
    void write(Sequence sequence, Outcome outcome, Output out) {
        boolean isWorthWatching = false;
        BitSet infected = setOf(outcome.infected);
        for (int goal : sequence.goals) {
            boolean isMutant = goal >= firstGoal;
            isWorthWatching |= isMutant && isOpen(goal, infected);
            if (enough == 0 && (isMutant ? !isOpen(goal, infected) : Trace.hits(goal) == 0)) {
                isWorthWatching = false;
                break;
            }
        }
        if (!isWorthWatching || !outcome.isUsable()) {
            out.bool(false);
            return;
        }
        Witness original = twice(sequence, sequence.looks.length, outcome.touchesStatics);
        original = original.isSound() ? original : twice(sequence, 0, outcome.touchesStatics);
        write(sequence, original, infected, outcome.touchesStatics, out);
    }

    /** For a sequence whose last watched run was in the plain world. */
    void write(Sequence sequence, Witness original, Output out) {
        write(sequence, original, setOf(original.outcome.infected), true, out);
    }

    private void write(Sequence sequence, Witness original, BitSet infected, boolean touchesStatics, Output out) {
        for (int goal : sequence.goals) {
            if (goal >= firstGoal && isOpen(goal, infected) && original.isSound()) {
                BitSet refuted = of(runner, original, goal - firstGoal, touchesStatics);
                if (!refuted.isEmpty()) {
                    killers[goal]++;
                    out.bool(true).i32(goal).i32(refuted.cardinality());
                    refuted.stream().forEach(out::i32);
                } else if (enough == 0) {
                    break;
                }
            }
        }
        out.bool(false);
    }

    /** Two runs differ in their identity hashes. */
    private Witness twice(Sequence sequence, int looks, boolean touchesStatics) {
        Witness witness = new Witness(sequence, looks, false);
        for (int run = 0; run < 2; run++) {
            if (touchesStatics) {
                runner.restore();
            }
            witness.watch(runner);
        }
        return witness;
    }

    private boolean isOpen(int goal, BitSet infected) {
        return infected.get(goal - firstGoal) && (enough == 0 || killers[goal] < enough);
    }

    private static BitSet setOf(int[] numbers) {
        BitSet set = new BitSet();
        Arrays.stream(numbers).forEach(set::set);
        return set;
    }
}
