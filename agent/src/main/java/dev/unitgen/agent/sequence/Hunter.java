package dev.unitgen.agent.sequence;

import dev.unitgen.agent.instrument.Goal;
import dev.unitgen.agent.runtime.Disturbance;
import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Output;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Measures how near each of the search's sequences comes to killing the mutants. Running one costs a further
 * execution, so a mutant is tried ever more rarely while it survives, unless the sequence is new or aims at it.
 */
final class Hunter {
    /** The distances to a kill. A mutant that was only reached adds how far its comparison was from a tie. */
    private static final float KILLED = 0;

    private static final float IN_STATE = 1;
    private static final float INFECTED = 2;
    private static final float REACHED = 3;

    /** After n infections a mutant has been tried the root of n times this. */
    private static final int EAGERNESS = 64;

    private static final int EAGERNESS_ONCE_KILLED = 2;
    private static final int SAMPLED_A_RUN = 3;

    /** The plainest sequence that infects may be a dead end, so every so many tries another takes its place. */
    private static final int DRIFT_EVERY = 24;

    private static final int SLOWDOWN = 4;
    private static final int ODD_WORLD = 1;

    private final Runner runner;
    private final Frontier frontier;
    private final List<Goal> goals;
    private final int firstGoal;
    private final long[] infections;
    private final long[] tries;
    private final BitSet retired = new BitSet();
    private final BitSet infected = new BitSet();
    private final List<Integer> chosen = new ArrayList<>();
    private final List<Integer> leads = new ArrayList<>();
    private final float[] gaps;
    private Witness original;

    Hunter(Runner runner, Frontier frontier) {
        this.runner = runner;
        this.frontier = frontier;
        goals = runner.linker.loader().goals();
        firstGoal = runner.linker.loader().firstMutantGoal();
        infections = new long[goals.size() - firstGoal];
        tries = new long[infections.length];
        gaps = new float[infections.length];
    }

    void retire(int goal) {
        retired.set(goal - firstGoal);
    }

    /** Takes the execution that has just ended. Returns whether it seems to be the best yet for some mutant. */
    boolean hunt(Sequence sequence, Outcome outcome, boolean isNew) {
        int cost = outcome.cost(sequence);
        leads.clear();
        // That a mutant crashes differently is no reason to pin a crash.
        if (outcome.status == Outcome.Status.CRASHED) {
            return false;
        }
        choose(sequence, outcome, cost, isNew);
        for (int mutant : outcome.reached) {
            if (!infected.get(mutant) && !retired.get(mutant) && frontier.gap(firstGoal + mutant) > INFECTED) {
                int branch = goals.get(firstGoal + mutant).branch;
                float tie = branch < 0 ? 1 : Math.min(Trace.gap(branch), Trace.gap(branch + 1));
                note(mutant, REACHED + Math.min(tie, 1e30f), cost);
            }
        }
        if (chosen.isEmpty()) {
            return !leads.isEmpty();
        }
        original = new Witness(sequence, sequence.looks.length, true).watch(runner);
        if (!original.isSound()) {
            original = new Witness(sequence, 0, true).watch(runner);
        }
        for (int i = 0; i < chosen.size() && original.isSound(); i++) {
            int mutant = chosen.get(i);
            tries[mutant]++;
            Witness mutated = original.withMutant(runner, mutant, SLOWDOWN);
            if (mutated.outcome.status == Outcome.Status.OVER_TIME) {
                retired.set(mutant);
            }
            boolean isKilled = !original.refutedBy(mutated).isEmpty();
            note(mutant, isKilled ? KILLED : mutated.state != original.state ? IN_STATE : INFECTED, cost);
        }
        return !leads.isEmpty();
    }

    private void choose(Sequence sequence, Outcome outcome, int cost, boolean isNew) {
        chosen.clear();
        infected.clear();
        int sampled = 0;
        for (int mutant : outcome.infected) {
            infected.set(mutant);
            int goal = firstGoal + mutant;
            boolean isKilled = frontier.gap(goal) == KILLED;
            if (retired.get(mutant) || !frontier.improves(goal, KILLED, cost + cost / 8)) {
                continue;
            }
            long due = ++infections[mutant] * (isKilled ? EAGERNESS_ONCE_KILLED : EAGERNESS);
            boolean isAimedAt = false;
            for (int aimed : sequence.goals) {
                isAimedAt |= aimed == goal;
            }
            if (!isKilled && (isNew || isAimedAt || tries[mutant] == 0)
                    || tries[mutant] * tries[mutant] < due && sampled++ < SAMPLED_A_RUN) {
                chosen.add(mutant);
            }
        }
    }

    private void note(int mutant, float gap, int cost) {
        int goal = firstGoal + mutant;
        boolean drifts =
                gap == frontier.gap(goal) && gap > KILLED && gap <= INFECTED && tries[mutant] % DRIFT_EVERY == 0;
        // A record costs several runs, which a slightly plainer sequence is not worth.
        if (drifts || frontier.improves(goal, gap, cost + cost / (gap == KILLED ? 8 : 2))) {
            gaps[mutant] = gap;
            leads.add(mutant);
        }
    }

    /** Writes the leads of the last hunt. A kill must hold from clean static state, on what an odd world shows too. */
    void advance(Sequence sequence, Outcome clean, Output out) {
        Witness steady = null;
        for (int mutant : leads) {
            if (gaps[mutant] == KILLED) {
                steady = steady == null ? inTwoWorlds(sequence) : steady;
                if (!steady.isSound()
                        || Kills.of(runner, steady, mutant, clean.touchesStatics)
                                .isEmpty()) {
                    continue;
                }
            }
            if (gaps[mutant] > KILLED || frontier.improves(firstGoal + mutant, KILLED, clean.cost(sequence))) {
                frontier.lead(firstGoal + mutant, gaps[mutant], clean.cost(sequence), out);
            }
        }
    }

    private Witness inTwoWorlds(Sequence sequence) {
        Witness witness = new Witness(sequence, original.looks(), false);
        for (int profile : new int[] {ODD_WORLD, 0}) {
            Disturbance.apply(profile);
            runner.restore();
            witness.watch(runner);
        }
        return witness;
    }
}
