package dev.unitgen.agent.junit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One launch of one class: turns what a framework says of invocations into one start and one end for each unit. */
public final class Launch {
    private final Map<String, TestUnit> units = new LinkedHashMap<>();
    private final Map<String, TestUnit> waiting;
    private final TestSuite.Listener listener;

    private TestUnit running;
    private Throwable failure;
    private boolean passed;
    private boolean skipping;
    private Throwable containerFailure;

    Launch(List<TestUnit> units, TestSuite.Listener listener) {
        units.forEach(unit -> this.units.put(unit.id, unit));
        this.waiting = new LinkedHashMap<>(this.units);
        this.listener = listener;
    }

    /** Of the units to run, in the order asked for. */
    public Collection<String> ids() {
        return units.keySet();
    }

    public boolean stopped() {
        return listener.stop();
    }

    /** Ends the unit before it. An id that is running, has ended or was not asked for changes nothing. */
    public synchronized void start(String id) {
        if (waiting.containsKey(id)) {
            finish();
            skipping = stopped();
            if (!skipping) {
                running = waiting.remove(id);
                listener.started(running);
            }
        }
    }

    public synchronized void pass() {
        passed = running != null;
    }

    /** Blames the running unit, or else the class. */
    public synchronized void fail(Throwable thrown) {
        if (running == null) {
            // JUnit still builds the instances of the tests that it skips after a stop.
            containerFailure = containerFailure == null && !skipping ? thrown : containerFailure;
        } else if (failure == null) {
            failure = thrown;
            listener.failing(running, thrown);
        }
    }

    /** Ends the unit if it is the one that is running. */
    public synchronized void finish(String id) {
        if (running != null && running.id.equals(id)) {
            finish();
        }
    }

    private void finish() {
        TestUnit unit = running;
        Throwable thrown = failure;
        boolean skipped = thrown == null && !passed;
        running = null;
        failure = null;
        passed = false;
        if (unit != null) {
            listener.finished(unit, thrown, skipped);
        }
    }

    /** Accounts for the units that never ran, and returns the failure of the class or null. */
    synchronized Throwable close() {
        finish();
        for (String id : new ArrayList<>(waiting.keySet())) {
            start(id);
            failure = containerFailure;
            finish();
        }
        return containerFailure;
    }
}
