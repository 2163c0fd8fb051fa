package dev.unitgen.agent.junit;

import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Notes how each test ended and what it covered. A test answers for everything since the one before it ended, because
 * JUnit builds the instance before it announces the test.
 */
final class Recorder implements Runner.Listener {
    private static final long TICKS_PER_TEST = 50_000_000;
    private static final int[] NOTHING = {};

    private final int goalCount;
    private final List<Consumer<Output>> outcomes = new ArrayList<>();
    private String className;
    private volatile String running;

    Recorder(int goalCount) {
        this.goalCount = goalCount;
    }

    void enterClass(String name) {
        className = name;
        startAfresh();
    }

    @Override
    public void started(String name) {
        running = name;
        Watchdog.progress();
    }

    @Override
    public void finished(String name, Throwable thrown) {
        int[] covered = Probes.covered(goalCount);
        String failure = failure(thrown);
        String sideEffect = Guards.settle();
        add(name, failure, sideEffect == null ? "" : sideEffect, covered);
        startAfresh();
    }

    @Override
    public void abandoned() {
        Guards.settle();
        Watchdog.takeOverrun();
        startAfresh();
    }

    /** Blames the test that is running, or else its class, for a run that cannot go on. */
    void cutShort(String failure) {
        add(running != null ? running : className, failure, "", NOTHING);
    }

    synchronized void write(Output out) {
        out.i32(outcomes.size());
        outcomes.forEach(outcome -> outcome.accept(out));
    }

    private static String failure(Throwable thrown) {
        if (Watchdog.takeOverrun()) {
            return "takes too long";
        }
        if (Budget.tripped()) {
            return "runs too long or allocates too much";
        }
        return thrown == null ? "" : "fails with " + describe(thrown);
    }

    private static String describe(Throwable thrown) {
        try {
            return thrown.toString();
        } catch (Throwable messageFailed) {
            return thrown.getClass().getName();
        }
    }

    private synchronized void add(String name, String failure, String sideEffect, int[] covered) {
        String owner = className;
        outcomes.add(out -> {
            out.string(owner).string(name).string(failure).string(sideEffect).i32(covered.length);
            for (int goal : covered) {
                out.i32(goal);
            }
        });
    }

    private void startAfresh() {
        running = null;
        Probes.reset();
        Budget.reset(TICKS_PER_TEST);
        Watchdog.progress();
    }
}
