package dev.unitgen.agent.sequence;

import dev.unitgen.agent.instrument.Aim;
import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Disturbance;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Initialisers;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.statics.StaticState;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** Executes sequences against one target class or a mutant of it, under the guards and a budget. */
final class Runner implements Initialisers.Listener {
    /** Watches a run. */
    interface Spectator {
        default void returned(int statement, Object[] variables) {}

        /** Called after the last statement that ran, still under the guards. Returns what tripped one, or null. */
        default String ended(Outcome outcome, Object[] variables) {
            return null;
        }
    }

    private static final int MAX_FAILED_INITIALISERS = 3;
    private static final Spectator NOBODY = new Spectator() {};

    final Linker linker;
    long ticks;

    private final ClassPath classPath;
    private final Aim aim;
    private final List<String> helperFolders;
    private StaticState statics;
    private Outcome current;
    private int leakedThreads;
    private int failedInitialisers;

    Runner(ClassPath classPath, Aim aim, List<String> helperFolders) {
        this.classPath = classPath;
        this.aim = aim;
        this.helperFolders = helperFolders;
        this.linker = new Linker(aim.target);
        reload();
    }

    /** Starts again from classes that have never run. */
    void reload() {
        try {
            ProjectLoader loader = classPath.load(aim, helperFolders);
            linker.use(loader);
            statics = new StaticState(loader);
            Initialisers.listen(this);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    @Override
    public void outermostStarted() {
        // What an initialiser builds outlives the mutant. The run that this cuts into is repeated.
        Mutants.activate(Mutants.NONE);
        statics.outermostStarted();
    }

    @Override
    public void finished(String className, boolean outermost) {
        statics.finished(className, outermost);
    }

    StaticState statics() {
        return statics;
    }

    /** Puts static state back as the initialisers left it. */
    void restore() {
        if (!statics.restore()) {
            reload();
        }
    }

    /** The execution under way, for the watchdog's caller when it never ends. */
    Outcome current() {
        return current;
    }

    Outcome run(Sequence sequence) {
        return run(sequence, NOBODY, Mutants.NONE, ticks);
    }

    Outcome run(Sequence sequence, Spectator spectator, int mutant, long allowed) {
        Outcome outcome = runOnce(sequence, spectator, mutant, allowed);
        // Coverage and time that went into class initialisation are not the sequence's own.
        while (statics.takeInitialised() && statics.restore()) {
            outcome = runOnce(sequence, spectator, mutant, allowed);
        }
        // The JVM never runs a failed initialiser again, though the failure may have been this sequence's doing.
        if (outcome.thrown instanceof ExceptionInInitializerError && failedInitialisers++ < MAX_FAILED_INITIALISERS) {
            reload();
        }
        return outcome;
    }

    private Outcome runOnce(Sequence sequence, Spectator spectator, int mutant, long allowed) {
        Outcome outcome = new Outcome(mutant);
        current = outcome;
        Thread.currentThread().setContextClassLoader(linker.loader());
        Watchdog.progress();
        Probes.reset();
        Disturbance.rewind();
        linker.startRun(outcome);
        Budget.reset(allowed);
        Mutants.record(mutant == Mutants.NONE);
        Mutants.activate(mutant);

        // The slot past the variables holds the arguments of the stub that is answering.
        Object[] variables = new Object[sequence.variableCount + 1];
        String tripped = execute(sequence, spectator, outcome, variables);
        if (tripped == null && outcome.isUsable() && !Budget.tripped()) {
            tripped = spectator.ended(outcome, variables);
        }

        Mutants.activate(Mutants.NONE);
        outcome.reached = Mutants.takeReached();
        outcome.infected = Mutants.takeInfected();
        outcome.ticks = allowed - Budget.left();
        judge(outcome, statics.blame(tripped != null ? tripped : Guards.settle()));
        if (sequence.mustBeRefused && mutant == Mutants.NONE && outcome.isUsable()) {
            outcome.status = outcome.status == Outcome.Status.THREW ? outcome.status : Outcome.Status.ILL_FORMED;
        }
        Budget.reset(ticks);
        linker.scratch.clear();
        return outcome;
    }

    private void judge(Outcome outcome, String tripped) {
        boolean interrupted = Thread.interrupted();
        boolean overran = Watchdog.takeOverrun();
        if (tripped != null) {
            // Waiting for a thread that stays is as slow as a call that blocks.
            boolean waited = overran || Guards.leakedThreads() > leakedThreads;
            leakedThreads = Guards.leakedThreads();
            outcome.reject(waited ? Outcome.Status.OVER_TIME : Outcome.Status.BLOCKED, tripped);
        } else if (overran) {
            outcome.reject(Outcome.Status.OVER_TIME, "blocks or takes too long");
        } else if (Budget.tripped()) {
            outcome.reject(Outcome.Status.OVER_BUDGET, "loops, sleeps or allocates past the budget");
        } else if (Probes.mayChangeFiles()) {
            outcome.reject(Outcome.Status.BLOCKED, "would change files on a machine that has other ones");
        } else if (interrupted) {
            outcome.reject(Outcome.Status.BLOCKED, "leaves its thread interrupted");
        }
    }

    /** Stops at the first statement that trips a guard, and returns what it did. */
    private String execute(Sequence sequence, Spectator spectator, Outcome outcome, Object[] variables) {
        try {
            for (int i = 0; i < sequence.statements.length; i++) {
                outcome.last = i;
                variables[sequence.variables[i]] = sequence.statements[i].evaluate(variables);
                String tripped = Guards.settle();
                if (tripped != null) {
                    return tripped;
                }
                spectator.returned(i, variables);
            }
            outcome.noteResult(sequence.members[sequence.act()], variables[sequence.variables[sequence.act()]]);
        } catch (InvocationTargetException thrown) {
            outcome.threw(thrown.getCause());
        } catch (ReflectiveOperationException | RuntimeException unusable) {
            outcome.status = Outcome.Status.ILL_FORMED;
        } catch (Error error) {
            outcome.threw(error);
        }
        return Guards.settle();
    }
}
