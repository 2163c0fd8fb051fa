package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Operands;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Output;
import java.util.List;
import java.util.Map;

/** Runs the search's sequences, and reports in full only those that break a record. */
final class Explorer {
    private final Runner runner;
    private final int targetGoals;
    private final Frontier frontier;
    private final Outcome.Status[] obstacles;

    Explorer(Runner runner) {
        this.runner = runner;
        targetGoals = runner.linker.loader().goals().size();
        frontier = new Frontier(targetGoals);
        obstacles = new Outcome.Status[targetGoals];
    }

    Outcome.Status explore(Sequence sequence, Output out) {
        Outcome outcome = runner.run(sequence, null);
        boolean record = breaksRecord(sequence, outcome);
        if (record) {
            // Earlier sequences may have left static state that a written test will not find.
            outcome = CleanRun.weighed(runner, sequence);
            record = breaksRecord(sequence, outcome);
        }
        outcome.write(out);
        out.bool(record);
        if (record) {
            out.i32(outcome.cost(sequence)).i64(outcome.ticks);
            frontier.advance(outcome.cost(sequence), out);
            writeOperands(sequence, out);
        } else if (outcome.status.compareTo(Outcome.Status.OVER_BUDGET) >= 0) {
            writeObstacles(outcome, out);
        }
        return outcome.status;
    }

    private boolean breaksRecord(Sequence sequence, Outcome outcome) {
        return outcome.isUsable() && frontier.isBeaten(outcome.cost(sequence));
    }

    /** A run of its own, since looking into the user's containers may take branches. */
    private void writeOperands(Sequence sequence, Output out) {
        runner.restore();
        Operands.start();
        runner.run(sequence, null);
        List<Map.Entry<Object, Object>> pairs = Operands.stop();
        out.i32(pairs.size());
        for (Map.Entry<Object, Object> pair : pairs) {
            Tag.writeLiteral(out, pair.getKey());
            Tag.writeLiteral(out, pair.getValue());
        }
    }

    /** The goals that a rejected sequence reached, so that the summary can say why they have no test. */
    private void writeObstacles(Outcome outcome, Output out) {
        for (int i = 0; i < Trace.takenCount(); i++) {
            int goal = Trace.taken(i);
            if (goal < targetGoals
                    && (obstacles[goal] == null
                            || obstacles[goal] == Outcome.Status.OVER_BUDGET && outcome.status != obstacles[goal])) {
                obstacles[goal] = outcome.status;
                out.bool(true).i32(goal).string(outcome.reason);
            }
        }
        out.bool(false);
    }

    void replay(Sequence sequence, Output out) {
        Outcome outcome = CleanRun.of(runner, sequence);
        outcome.write(out);
        out.i32(outcome.cost(sequence))
                .bool(outcome.touchesStatics)
                .string(outcome.thrown == null ? "" : outcome.thrown.getClass().getName());
        int[] covered = Probes.covered(targetGoals);
        out.i32(covered.length);
        for (int goal : covered) {
            out.i32(goal);
        }
    }
}
