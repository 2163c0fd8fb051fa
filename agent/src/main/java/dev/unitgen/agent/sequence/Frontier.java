package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Output;
import java.util.Arrays;

/** The best that any sequence has done for each goal, so that only improvements travel back to the search. */
final class Frontier {
    /** Distances between reals can shrink for ever by steps too small to matter. */
    private static final float MIN_PROGRESS = 0.98f;

    private final int targetGoals;
    private final float[] gaps;
    private final int[] costs;

    /** For every goal of the project, a bit for each order of magnitude of hits that has been seen. */
    private final byte[] seenHits = new byte[Trace.CAPACITY];

    Frontier(int targetGoals) {
        this.targetGoals = targetGoals;
        gaps = new float[targetGoals];
        costs = new int[targetGoals];
        Arrays.fill(gaps, Float.POSITIVE_INFINITY);
        Arrays.fill(costs, Integer.MAX_VALUE);
    }

    /** Whether the last execution beat any record. */
    boolean isBeaten(int cost) {
        for (int i = 0; i < Trace.takenCount(); i++) {
            int goal = Trace.taken(i);
            if (isNovel(goal) || goal < targetGoals && improves(goal, 0, cost)) {
                return true;
            }
        }
        for (int i = 0; i < Trace.missedCount(); i++) {
            if (comesNearer(Trace.missed(i), cost)) {
                return true;
            }
        }
        return false;
    }

    /** Takes in the last execution, and writes each goal that it now leads, then how novel it was. */
    void advance(int cost, Output out) {
        boolean novelInTarget = false;
        boolean novelElsewhere = false;
        for (int i = 0; i < Trace.takenCount(); i++) {
            int goal = Trace.taken(i);
            novelInTarget |= goal < targetGoals && isNovel(goal);
            novelElsewhere |= isNovel(goal);
            seenHits[goal] = (byte) (seenHits[goal] | magnitude(goal));
            if (goal < targetGoals && improves(goal, 0, cost)) {
                lead(goal, 0, cost, out);
            }
        }
        for (int i = 0; i < Trace.missedCount(); i++) {
            int goal = Trace.missed(i);
            if (comesNearer(goal, cost)) {
                lead(goal, Trace.gap(goal), cost, out);
            }
        }
        out.bool(false).bool(novelInTarget).bool(novelElsewhere);
    }

    private void lead(int goal, float gap, int cost, Output out) {
        gaps[goal] = gap;
        costs[goal] = cost;
        out.bool(true).i32(goal).f64(gap);
    }

    private boolean comesNearer(int goal, int cost) {
        return goal < targetGoals && Trace.hits(goal) == 0 && improves(goal, Trace.gap(goal), cost);
    }

    private boolean improves(int goal, float gap, int cost) {
        return gap == gaps[goal] ? cost < costs[goal] : gap < gaps[goal] * MIN_PROGRESS || gap <= gaps[goal] - 1;
    }

    private boolean isNovel(int goal) {
        return (seenHits[goal] & magnitude(goal)) == 0;
    }

    private int magnitude(int goal) {
        int log = 31 - Integer.numberOfLeadingZeros(Trace.hits(goal));
        return 1 << Math.min(log, goal < targetGoals ? 3 : 0);
    }
}
