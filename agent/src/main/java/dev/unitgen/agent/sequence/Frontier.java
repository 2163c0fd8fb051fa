package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Output;
import java.util.Arrays;

/** The best that any sequence has done for each goal, so that only improvements travel back to the search. */
final class Frontier {
    /** Distances between reals can shrink for ever by steps too small to matter. */
    private static final float MIN_PROGRESS = 0.98f;

    /** The distance of a goal that was taken by a crash which no test may pin. */
    private static final float ONLY_CRASHED = Float.MIN_VALUE;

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

    /** Whether the last execution took a goal more often or less than any before it. */
    boolean isNew() {
        return isNewBelow(Trace.CAPACITY);
    }

    boolean isNewInTarget() {
        return isNewBelow(targetGoals);
    }

    private boolean isNewBelow(int end) {
        for (int i = 0; i < Trace.takenCount(); i++) {
            if (Trace.taken(i) < end && isNovel(Trace.taken(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the last execution took a goal at a lower cost, or came nearer to one. */
    boolean isBeaten(int cost, boolean isPinnable) {
        float reached = isPinnable ? 0 : ONLY_CRASHED;
        for (int i = 0; i < Trace.takenCount(); i++) {
            int goal = Trace.taken(i);
            if (goal < targetGoals && improves(goal, reached, cost)) {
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

    /** Takes in the last execution, and writes how novel it was, then each branch that it now leads. */
    void advance(int cost, boolean isPinnable, Output out) {
        float reached = isPinnable ? 0 : ONLY_CRASHED;
        boolean novelInTarget = false;
        boolean novelElsewhere = false;
        for (int i = 0; i < Trace.takenCount(); i++) {
            int goal = Trace.taken(i);
            novelInTarget |= goal < targetGoals && isNovel(goal);
            novelElsewhere |= isNovel(goal);
            seenHits[goal] = (byte) (seenHits[goal] | magnitude(goal));
        }
        out.bool(novelInTarget).bool(novelElsewhere);
        for (int i = 0; i < Trace.takenCount(); i++) {
            int goal = Trace.taken(i);
            if (goal < targetGoals && improves(goal, reached, cost)) {
                lead(goal, reached, cost, out);
            }
        }
        for (int i = 0; i < Trace.missedCount(); i++) {
            int goal = Trace.missed(i);
            if (comesNearer(goal, cost)) {
                lead(goal, Trace.gap(goal), cost, out);
            }
        }
    }

    float gap(int goal) {
        return gaps[goal];
    }

    void lead(int goal, float gap, int cost, Output out) {
        costs[goal] = gap == gaps[goal] ? Math.min(cost, costs[goal]) : cost;
        gaps[goal] = gap;
        out.bool(true).i32(goal).f64(gap);
    }

    private boolean comesNearer(int goal, int cost) {
        return goal < targetGoals && Trace.hits(goal) == 0 && improves(goal, Trace.gap(goal), cost);
    }

    boolean improves(int goal, float gap, int cost) {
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
