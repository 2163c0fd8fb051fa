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
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One launch of some tests of one class under a mutant, up to the first failure unless it is exhaustive. */
final class Attempt implements TestSuite.Listener {
    /** The core reads these by number. */
    enum Ending {
        PASSED,
        FAILED,
        ENDLESS,
        OUT_OF_TIME,
        OUT_OF_MEMORY
    }

    /** A thread that was woken still seems to wait until it gets a processor. */
    private static final long STANDSTILL_MILLIS = 400;

    final List<Integer> started = new ArrayList<>();

    private final List<TestUnit> units = new ArrayList<>();
    private final Map<TestUnit, Integer> places = new HashMap<>();
    private final List<Output> failures = new ArrayList<>();
    private final int launch;
    private final boolean isExhaustive;
    private final long limitMillis;
    private final Standstill standstill;
    private final long[] ticks;
    private final long ticksAround;
    private volatile Ending ending = Ending.PASSED;
    private volatile Thread runner;
    private long lastMoved;
    private String message = "";

    Attempt(Input in, int launch, boolean isExhaustive, Standstill standstill) {
        this.launch = launch;
        this.isExhaustive = isExhaustive;
        this.standstill = standstill;
        String className = in.string();
        limitMillis = in.i64();
        ticksAround = in.i64();
        ticks = new long[in.i32()];
        for (int place = 0; place < ticks.length; place++) {
            units.add(new TestUnit(in.string(), className, ""));
            places.put(units.get(place), place);
            ticks[place] = in.i64();
        }
    }

    /** A life that other mutants share keeps the mutant out of its static initialisers. */
    void run(Life life, int mutant, boolean isShared) {
        runner = Thread.currentThread();
        Guards.settle();
        Mutants.activate(mutant);
        Budget.reset(ticksAround);
        try {
            life.launch(suite -> units, this, starting -> Mutants.activate(starting && isShared ? -1 : mutant));
        } finally {
            Mutants.activate(-1);
        }
    }

    /** Called from the watching thread, again and again. An empty budget ends loops that ignore the interrupt. */
    boolean isOverdue(long idleMillis) {
        if (idleMillis < lastMoved || !standsStill()) {
            lastMoved = idleMillis;
        }
        if (idleMillis - lastMoved > STANDSTILL_MILLIS) {
            end(Ending.ENDLESS, "waits for ever");
        } else if (idleMillis > limitMillis) {
            end(Budget.tripped() ? Ending.ENDLESS : Ending.OUT_OF_TIME, "takes too long");
        } else {
            return false;
        }
        Budget.reset(-1);
        return true;
    }

    boolean standsStill() {
        return runner != null && standstill.holdsFor(runner);
    }

    @Override
    public void containerStarted(String className) {}

    @Override
    public void containerFinished(String className, Throwable failure) {
        check(failure, ticksAround);
    }

    @Override
    public void started(TestUnit unit) {
        int place = places.get(unit);
        synchronized (this) {
            started.add(place);
        }
        check(null, ticks[place]);
    }

    @Override
    public void failing(TestUnit unit, Throwable failure) {
        check(failure, ticksAround);
    }

    @Override
    public void finished(TestUnit unit, Throwable failure, boolean skipped) {
        check(failure, ticksAround);
        if (isExhaustive) {
            keepFailure();
        }
    }

    @Override
    public boolean stop() {
        return ending != Ending.PASSED && !isExhaustive;
    }

    /** Once it has ended, or is stuck. */
    synchronized List<Output> failures() {
        keepFailure();
        return new ArrayList<>(failures);
    }

    private synchronized void keepFailure() {
        if (ending != Ending.PASSED) {
            Output failure = new Output().u8(ending.ordinal()).i32(launch).i32(started.size());
            started.forEach(failure::i32);
            failures.add(failure.string(message));
        }
        // A stuck launch that comes back to life must still stop.
        ending = isExhaustive ? Ending.PASSED : ending;
    }

    private void check(Throwable failure, long nextTicks) {
        boolean ranOut = Budget.tripped();
        Budget.reset(nextTicks);
        Watchdog.takeOverrun();
        Watchdog.progress();
        String trip = Guards.settle();
        if (ranOut) {
            end(Ending.ENDLESS, "runs too long");
        } else if (failure != null) {
            end(Failures.isOutOfMemory(failure) ? Ending.OUT_OF_MEMORY : Ending.FAILED, Failures.describe(failure));
        } else if (trip != null) {
            end(Ending.FAILED, trip);
        }
    }

    private synchronized void end(Ending how, String why) {
        if (ending == Ending.PASSED) {
            message = why;
            ending = how;
        }
    }
}
