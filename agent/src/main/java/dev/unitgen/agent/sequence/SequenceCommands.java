package dev.unitgen.agent.sequence;

import dev.unitgen.agent.instrument.Aim;
import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.runtime.Checks;
import dev.unitgen.agent.runtime.Disturbance;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiPredicate;

/**
 * The requests of the search. Each reply says first whether the worker got stuck, and if so on which sequence,
 * statement and mutant; otherwise a record for each sequence follows.
 */
public final class SequenceCommands {
    private static final long TIME_LIMIT_MILLIS = 1000;
    private static final int MAX_LEAKED_THREADS = 50;
    private static final int PROFILES = 7;
    private static final int PROFILES_WITH_FRESH_CLASSES = 3;
    private static final int PROFILES_FOR_RANDOM_CODE = 24;

    private final ClassPath classPath;
    private Runner runner;
    private Explorer explorer;
    private volatile int current;

    public SequenceCommands(ClassPath classPath) {
        this.classPath = classPath;
    }

    /** Forgets the last class, and replies with the goals of the next and the calls between its methods. */
    public void target(Input in, Output out) {
        Disturbance.apply(0);
        Guards.arm(null);
        Checks.recogniseMocks(object -> object.getClass().getName().contains(Linker.STUB_NAME));
        runner = new Runner(classPath, new Aim(in), in.strings());
        explorer = new Explorer(runner);
        runner.linker.loader().writeGoals(out);
        runner.linker.loader().goals().forEach(goal -> out.strings(goal.callees));
    }

    /** Leaves out the rest of the batch once its time is up or a sequence has blocked, so that the search can react. */
    public void explore(Input in, Output out) throws InterruptedException {
        for (int left = in.i32(); left > 0; left--) {
            explorer.hunter.retire(in.i32());
        }
        long limit = in.i64();
        long start = System.nanoTime();
        each(in, out, (sequence, records) -> {
            boolean blocked = explorer.explore(sequence, records) == Outcome.Status.OVER_TIME;
            return !blocked && System.nanoTime() - start < limit;
        });
    }

    /** Replies with what each sequence covers and kills, as if it were the only test. */
    public void replay(Input in, Output out) throws InterruptedException {
        Kills kills = new Kills(runner, in.i32());
        each(in, out, (sequence, records) -> {
            Outcome outcome = CleanRun.of(runner, sequence);
            outcome.write(records);
            records.i32(outcome.cost(sequence)).bool(outcome.touchesStatics).i32(outcome.strayNulls);
            records.string(outcome.exceptionName()).string(outcome.crashSite(sequence));
            writeCovered(records);
            kills.write(sequence, outcome, records);
            return true;
        });
    }

    /** Replies with what each result and look gives, whatever the clock, locale, randomness and earlier tests. */
    public void observe(Input in, Output out, boolean afresh) throws InterruptedException {
        Kills kills = new Kills(runner, in.i32());
        Sequence[] sequences = read(in);
        Witness[] witnesses = Arrays.stream(sequences).map(Witness::new).toArray(Witness[]::new);
        Output[] goals = new Output[witnesses.length];
        boolean done = watched(out, () -> {
            watchInAllWorlds(witnesses);
            for (current = 0; current < witnesses.length; current++) {
                runner.restore();
                witnesses[current].watch(runner);
                goals[current] = new Output();
                writeCovered(goals[current]);
                kills.write(sequences[current], witnesses[current], goals[current]);
            }
            for (int profile = afresh ? PROFILES_WITH_FRESH_CLASSES - 1 : -1; profile >= 0; profile--) {
                Disturbance.apply(profile);
                runner.reload();
                watchEach(witnesses);
            }
            runner.restore();
        });
        if (done) {
            out.i32(witnesses.length);
            for (int i = 0; i < witnesses.length; i++) {
                witnesses[i].write(out);
                out.append(goals[i]);
            }
        }
    }

    /** Ends in the plain world. */
    private void watchInAllWorlds(Witness[] witnesses) {
        BitSet random = new BitSet();
        for (int profile = 0; profile < PROFILES; profile++) {
            Disturbance.apply(profile);
            random.or(watchEach(witnesses));
        }
        // Now on top of whatever the others, and the sequence itself, have left in static state.
        for (int profile = PROFILES; profile < PROFILES_FOR_RANDOM_CODE; profile++) {
            Disturbance.apply(profile);
            for (current = witnesses.length - 1; current >= 0; current--) {
                if (random.get(current) || profile < PROFILES + 2) {
                    witnesses[current].watch(runner);
                }
            }
        }
        Disturbance.apply(0);
    }

    /** Returns those that drew random numbers. */
    private BitSet watchEach(Witness[] witnesses) {
        BitSet random = new BitSet();
        for (current = 0; current < witnesses.length; current++) {
            runner.restore();
            witnesses[current].watch(runner);
            random.set(current, Disturbance.takeRandomRead());
        }
        return random;
    }

    private void each(Input in, Output out, BiPredicate<Sequence, Output> goOn) throws InterruptedException {
        Sequence[] sequences = read(in);
        Output records = new Output();
        boolean done = watched(out, () -> {
            boolean more = true;
            for (current = 0; more && current < sequences.length; current++) {
                more = goOn.test(sequences[current], records);
            }
            runner.restore();
        });
        if (done) {
            out.i32(current).append(records);
        }
    }

    private void writeCovered(Output out) {
        int[] covered = Probes.covered(runner.linker.loader().goals().size());
        out.i32(covered.length);
        Arrays.stream(covered).forEach(out::i32);
    }

    private Sequence[] read(Input in) {
        runner.ticks = in.i64();
        return Sequence.readAll(in, runner.linker);
    }

    private boolean watched(Output out, Runnable work) throws InterruptedException {
        boolean stuck = Watchdog.run(work, TIME_LIMIT_MILLIS) == Watchdog.Result.STUCK;
        out.bool(stuck);
        if (stuck) {
            int mutant = runner.current().mutant;
            out.i32(current).u8(runner.current().last);
            out.i32(mutant < 0 ? -1 : runner.linker.loader().firstMutantGoal() + mutant);
        } else {
            out.bool(Guards.leakedThreads() > MAX_LEAKED_THREADS);
        }
        return !stuck;
    }
}
