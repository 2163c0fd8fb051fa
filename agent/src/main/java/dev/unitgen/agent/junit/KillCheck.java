package dev.unitgen.agent.junit;

import static java.util.Collections.emptyList;

import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Initialisers;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.statics.Checkpoint;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Runs one class of compiled tests on mutants of the target, and notes for each mutant a test that fails. */
final class KillCheck implements Runner.Listener, Initialisers.Listener {
    private static final long BASELINE_TICKS = 50_000_000;
    private static final long SPARE_TICKS = 500_000;
    private static final int SLOWDOWN = 20;

    final String className;

    private final int firstGoal;
    private final Checkpoint statics;

    /** By goal, the test that is said to kill it; empty where any may. */
    private final Map<Integer, String> claims = new LinkedHashMap<>();

    private final Map<Integer, String> killers = new LinkedHashMap<>();
    private final Map<String, BitSet> infected = new LinkedHashMap<>();
    private final Set<String> failing = new HashSet<>();
    private long ticks = BASELINE_TICKS;
    private long mostTicks;
    private volatile int goal = -1;
    private volatile String running = "";

    KillCheck(ProjectLoader loader, Input in) {
        firstGoal = loader.firstMutantGoal();
        statics = new Checkpoint(loader);
        className = in.string();
        for (int left = in.i32(); left > 0; left--) {
            claims.put(in.i32(), in.string());
        }
    }

    void run(Consumer<Selection> launch) {
        Initialisers.listen(this);
        try {
            Mutants.record(true);
            List<String> claimants = new ArrayList<>(new HashSet<>(claims.values()));
            claimants.sort(null);
            start(launch, new Selection(className, claimants.contains("") ? emptyList() : claimants, emptyList()));
            Mutants.record(false);
            ticks = SPARE_TICKS + SLOWDOWN * mostTicks;
            claims.forEach((claimed, claimant) -> attempt(launch, claimed, claimant));
        } finally {
            Mutants.record(false);
            Mutants.activate(Mutants.NONE);
            Initialisers.listen(null);
        }
    }

    private void attempt(Consumer<Selection> launch, int claimed, String claimant) {
        List<String> tests = new ArrayList<>(infected.keySet());
        tests.removeIf(test -> failing.contains(test)
                || !infected.get(test).get(claimed - firstGoal)
                || !claimant.isEmpty() && !claimant.equals(test));
        tests.sort(Comparator.comparing(test -> infected.get(test).cardinality()));
        goal = claimed;
        // A launch cannot be stopped at its first failure, so the tests come in growing groups.
        for (int from = 0; from < tests.size() && !killers.containsKey(claimed); from = 4 * from + 2) {
            start(launch, select(tests.subList(from, Math.min(tests.size(), 4 * from + 2))));
        }
        killers.putIfAbsent(claimed, "");
    }

    /** Tests in nested classes cannot be asked for by name. */
    private Selection select(List<String> tests) {
        if (tests.stream().noneMatch(test -> test.contains("."))) {
            return new Selection(className, tests, emptyList());
        }
        List<String> others = new ArrayList<>(infected.keySet());
        others.removeAll(tests);
        return new Selection(className, emptyList(), others);
    }

    private void start(Consumer<Selection> launch, Selection selection) {
        statics.restore();
        startAfresh();
        launch.accept(selection);
    }

    @Override
    public void started(String name) {
        running = name;
        Watchdog.progress();
    }

    @Override
    public void finished(String name, Throwable failure) {
        boolean fails = Watchdog.takeOverrun() | Budget.tripped() | failure != null;
        boolean isBlocked = Guards.settle() != null;
        if (goal < 0) {
            BitSet mutants = infected.computeIfAbsent(name, first -> new BitSet());
            for (int mutant : Mutants.takeInfected()) {
                mutants.set(mutant);
            }
            mostTicks = Math.max(mostTicks, fails ? 0 : ticks - Budget.left());
            if (fails) {
                failing.add(name);
            }
        } else if (fails && !isBlocked) {
            killers.putIfAbsent(goal, name);
        }
        startAfresh();
    }

    @Override
    public void abandoned() {
        startAfresh();
    }

    private void startAfresh() {
        Mutants.takeReached();
        Mutants.takeInfected();
        Mutants.activate(goal < 0 ? Mutants.NONE : goal - firstGoal);
        Budget.reset(ticks);
        Watchdog.progress();
    }

    @Override
    public void outermostStarted() {
        // What an initialiser builds outlives the mutant.
        Mutants.activate(Mutants.NONE);
        statics.initialising();
    }

    @Override
    public void finished(String initialised, boolean outermost) {
        statics.initialised(initialised, outermost);
    }

    /** Lists the mutants that were judged. One that hung the JVM or filled its heap is killed by that. */
    void write(boolean isCutShort, Output out) {
        if (isCutShort && goal >= 0) {
            killers.put(goal, running);
        }
        out.i32(killers.size());
        killers.forEach((judged, killer) -> out.i32(judged).string(killer));
    }
}
