package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Operands;
import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Output;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the search's sequences, and reports in full only those that break a record. */
final class Explorer {
    final Hunter hunter;

    private final Runner runner;
    private final int targetGoals;
    private final Frontier frontier;
    private final Outcome.Status[] obstacles;

    /** By where it was raised, the cost of the plainest sequence with a crash that may be a bug. */
    private final Map<String, Integer> crashes = new HashMap<>();

    private final Set<Object> mockCalls = new HashSet<>();

    Explorer(Runner runner) {
        this.runner = runner;
        targetGoals = runner.linker.loader().goals().size();
        frontier = new Frontier(targetGoals);
        hunter = new Hunter(runner, frontier);
        obstacles = new Outcome.Status[targetGoals];
    }

    Outcome.Status explore(Sequence sequence, Output out) {
        Outcome outcome = runner.run(sequence);
        boolean record = false;
        if (outcome.isUsable()) {
            boolean isNew = frontier.isNew() | outcome.addMockCalls(sequence, mockCalls);
            record = isNew
                    || frontier.isBeaten(outcome.cost(sequence), outcome.isPinnable(sequence))
                    || !plainerCrash(sequence, outcome).isEmpty();
            record |= hunter.hunt(sequence, outcome, isNew && frontier.isNewInTarget());
        }
        if (record) {
            // Earlier sequences may have left static state that a written test will not find.
            int last = outcome.last;
            outcome = CleanRun.weighed(runner, sequence);
            record = outcome.isUsable() && outcome.last == last;
        }
        outcome.write(out);
        out.bool(record);
        if (record) {
            writeRecord(sequence, outcome, out);
        } else if (outcome.status.compareTo(Outcome.Status.OVER_BUDGET) >= 0) {
            writeObstacles(outcome, out);
        }
        return outcome.status;
    }

    private void writeRecord(Sequence sequence, Outcome outcome, Output out) {
        int cost = outcome.cost(sequence);
        String crash = plainerCrash(sequence, outcome);
        crashes.put(crash, cost);
        out.i32(cost).i64(outcome.ticks).string(crash);
        frontier.advance(cost, outcome.isPinnable(sequence), out);
        hunter.advance(sequence, outcome, out);
        out.bool(false);
        outcome.writeMockCalls(out);
        writeOperands(sequence, out);
    }

    /** Where the sequence crashed, if it is plausible and the plainest to do so there; else empty. */
    private String plainerCrash(Sequence sequence, Outcome outcome) {
        String site = outcome.crashSite(sequence);
        return outcome.cost(sequence) < crashes.getOrDefault(site, Integer.MAX_VALUE) ? site : "";
    }

    /** A run of its own, since looking into the user's containers may take branches. */
    private void writeOperands(Sequence sequence, Output out) {
        runner.restore();
        Operands.start();
        runner.run(sequence);
        List<Map.Entry<Object, Object>> pairs = Operands.stop();
        out.i32(pairs.size());
        for (Map.Entry<Object, Object> pair : pairs) {
            Tag.writeOperand(out, pair.getKey());
            Tag.writeOperand(out, pair.getValue());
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
}
