package dev.unitgen.agent.statics;

import dev.unitgen.agent.instrument.Goal;
import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Initialisers;
import dev.unitgen.agent.runtime.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The static state of one loader's classes: tells what changed it, and undoes that without losing compiled code. */
public final class StaticState implements Initialisers.Listener {
    private final ProjectLoader loader;
    private final Checkpoint checkpoint;
    private final Map<Integer, String> taintedGoals = new HashMap<>();
    private boolean initialised;
    private String earlierTrip;

    public StaticState(ProjectLoader loader) {
        this.loader = loader;
        this.checkpoint = new Checkpoint(loader);
    }

    /** The state as the initialisers left it. */
    public Snapshot pristine() {
        return checkpoint.pristine();
    }

    /** The state as it is now, with whatever has been made lazily since. */
    public Snapshot current() {
        return checkpoint.current();
    }

    /** False if something could not be written back. */
    public boolean restore() {
        return checkpoint.restore();
    }

    /** Whether a class was initialised since the last call. */
    public boolean takeInitialised() {
        boolean was = initialised;
        initialised = false;
        return was;
    }

    /**
     * What the last execution did that a guard forbids, given what the guards report. An initialiser runs only once
     * here but again before the written test, so what it did counts against every execution that enters its class.
     */
    public String blame(String tripped) {
        String found = tripped != null ? tripped : earlierTrip;
        earlierTrip = null;
        for (int i = 0; found == null && !taintedGoals.isEmpty() && i < Trace.takenCount(); i++) {
            found = taintedGoals.get(Trace.taken(i));
        }
        return found;
    }

    @Override
    public void outermostStarted() {
        String tripped = Guards.settle();
        earlierTrip = tripped != null ? tripped : earlierTrip;
        // What the initialiser adds must not be recorded together with what sequences left. The execution that this
        // cuts into is repeated.
        restore();
        checkpoint.initialising();
    }

    @Override
    public synchronized void finished(String className, boolean outermost) {
        if (outermost) {
            initialised = true;
            String tripped = Guards.settle();
            if (tripped != null) {
                taint(className, "has a static initialiser that " + tripped);
            }
        }
        checkpoint.initialised(className, outermost);
    }

    private void taint(String className, String reason) {
        List<Goal> goals = loader.allGoals();
        for (int goal = 0; goal < goals.size(); goal++) {
            if (goals.get(goal).className.equals(className)) {
                taintedGoals.put(goal, reason);
            }
        }
    }
}
