package dev.unitgen.agent.mutate;

import dev.unitgen.agent.junit.TestSuite;
import dev.unitgen.agent.junit.TestUnit;
import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One unmutated run of a test class, split into its tests, what ran around them, and static initialisers. */
final class Recording implements TestSuite.Listener {
    private final List<Test> tests = new ArrayList<>();
    private final Footprint around = new Footprint();
    private final Footprint initialisers = new Footprint();
    /** By id: the ticks after which a test is cut short. */
    private final Map<String, Long> allowances = new HashMap<>();

    private Life life;
    private long threadsBefore;
    private long allowance = Long.MAX_VALUE;
    /** At first it takes what the probes still hold from before. */
    private Footprint current = new Footprint();

    private long since;

    private static final class Test {
        final TestUnit unit;
        final Footprint footprint = new Footprint();
        boolean leavesState;
        String failure = "never ends";

        Test(TestUnit unit) {
            this.unit = unit;
        }
    }

    Recording(Input in) {
        for (int left = in.i32(); left > 0; left--) {
            allowances.put(in.string(), in.i64());
        }
    }

    void run(Life life, String className) {
        threadsBefore = nextThreadId();
        this.life = life;
        Guards.watchFiles();
        Mutants.record(true);
        turnTo(around);
        try {
            life.launch(
                    suite -> suite.discover(Collections.singletonList(className)),
                    this,
                    starting -> (starting ? current : initialisers).collect());
        } finally {
            turnTo(around);
            Mutants.record(false);
        }
    }

    @Override
    public void containerStarted(String className) {}

    @Override
    public synchronized void containerFinished(String className, Throwable thrown) {
        String failure = failure(thrown);
        for (Test test : tests) {
            test.failure = test.failure.isEmpty() ? failure : test.failure;
        }
    }

    @Override
    public synchronized void started(TestUnit unit) {
        tests.add(new Test(unit));
        turnTo(tests.get(tests.size() - 1).footprint);
        allowance = allowances.getOrDefault(unit.id, Long.MAX_VALUE);
        Budget.reset(allowance);
    }

    @Override
    public synchronized void finished(TestUnit unit, Throwable thrown, boolean skipped) {
        turnTo(around);
        Test test = tests.get(tests.size() - 1);
        test.failure = failure(thrown);
        test.leavesState = life.state.isChanged();
        if (skipped && test.footprint.isEmpty()) {
            tests.remove(test);
        }
        since = System.nanoTime();
    }

    @Override
    public boolean stop() {
        return false;
    }

    synchronized void write(Output out) {
        out.i32(tests.size());
        for (Test test : tests) {
            test.footprint.write(out.string(test.unit.id).string(test.unit.name));
            out.bool(test.leavesState).string(test.failure);
        }
        around.write(out);
        initialisers.write(out);
        out.bool(nextThreadId() > threadsBefore + 1);
        out.bool(Guards.takeUsedSharedResource()).strings(Guards.takeChangedFiles());
    }

    /** The JVM numbers its threads as they are made. */
    private static long nextThreadId() {
        return new Thread("counter").getId();
    }

    private static String failure(Throwable thrown) {
        String trip = Guards.settle();
        if (Watchdog.takeOverrun()) {
            return "takes too long";
        }
        return trip != null ? trip : thrown == null ? "" : Failures.describe(thrown);
    }

    private void turnTo(Footprint next) {
        long now = System.nanoTime();
        current.collect();
        current.ticks += allowance - Budget.left();
        current.nanos += now - since;
        current = next;
        since = now;
        allowance = Long.MAX_VALUE;
        Budget.reset(allowance);
        Watchdog.progress();
    }
}
