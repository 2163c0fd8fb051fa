package dev.unitgen.agent.statics;

import dev.unitgen.agent.runtime.Budget;

/** One mutable place that static fields reach, with the contents it had when it was found. */
final class Cell {
    /** Compares the place with those contents. */
    interface Check {
        Change run() throws ReflectiveOperationException;
    }

    /** Writes those contents back, or throws if the place cannot be written. */
    interface Repair {
        void run() throws ReflectiveOperationException;
    }

    private final Check check;
    private final Repair repair;

    Cell(Check check, Repair repair) {
        this.check = check;
        this.repair = repair;
    }

    Change change() {
        // A JDK view may call the project's code, which must find budget left.
        long left = Budget.left();
        Budget.reset(Integer.MAX_VALUE);
        try {
            return check.run();
        } catch (ReflectiveOperationException | RuntimeException unreadable) {
            return Change.OVERWRITE;
        } finally {
            Budget.reset(left);
        }
    }

    /** A view refuses; it is whole again once what lies behind it is restored. */
    void tryRestore() {
        try {
            repair.run();
        } catch (ReflectiveOperationException | RuntimeException readOnly) {
            return;
        }
    }
}
