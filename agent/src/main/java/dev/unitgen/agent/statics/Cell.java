package dev.unitgen.agent.statics;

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
        try {
            return check.run();
        } catch (ReflectiveOperationException | RuntimeException unreadable) {
            return Change.OVERWRITE;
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
