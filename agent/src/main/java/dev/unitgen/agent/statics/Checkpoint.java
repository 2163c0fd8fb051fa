package dev.unitgen.agent.statics;

import java.util.ArrayList;
import java.util.List;

/** The static state of one loader's classes as their initialisers left it. It changes nothing until it is asked to. */
public final class Checkpoint {
    private final ClassLoader loader;
    private final List<String> classes = new ArrayList<>();
    private Snapshot snapshot;
    private int watchedClasses;
    private int changedBefore;
    private boolean lost;

    public Checkpoint(ClassLoader loader) {
        this.loader = loader;
        this.snapshot = new Snapshot(loader);
    }

    synchronized Snapshot pristine() {
        return snapshot;
    }

    synchronized Snapshot current() {
        Snapshot now = new Snapshot(loader);
        classes.forEach(now::addRoots);
        return now;
    }

    public synchronized boolean isChanged() {
        return changedCells() > 0;
    }

    /** False if the state cannot be put back. */
    public synchronized boolean restore() {
        return snapshot.restore() && !lost;
    }

    /** An initialiser starts, and no other is running. */
    public synchronized void initialising() {
        changedBefore = changedCells();
    }

    public synchronized void initialised(String className, boolean outermost) {
        classes.add(className);
        if (!outermost) {
            return;
        }
        if (changedCells() != changedBefore) {
            // It wrote to another class's state. That must stay, and cannot be told from what a test wrote before.
            lost |= changedBefore > 0;
            snapshot = new Snapshot(loader);
            watchedClasses = 0;
        }
        while (watchedClasses < classes.size()) {
            snapshot.addRoots(classes.get(watchedClasses++));
        }
    }

    private int changedCells() {
        int changed = 0;
        for (int i = 0; i < snapshot.cells.size(); i++) {
            changed += snapshot.cells.get(i).change() == Change.NONE ? 0 : 1;
        }
        return changed;
    }
}
