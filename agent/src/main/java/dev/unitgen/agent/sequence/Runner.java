package dev.unitgen.agent.sequence;

import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Disturbance;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Initialisers;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.statics.StaticState;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;

/** Executes sequences against one target class, under the guards and a budget. */
final class Runner {
    /** Hears of each statement that has returned. */
    interface Spectator {
        void returned(int statement, Object[] variables);
    }

    private static final int MAX_FAILED_INITIALISERS = 3;

    final Linker linker;
    long ticks;

    private final ClassPath classPath;
    private final String target;
    private final Object[] variables = new Object[Variable.COUNT];
    private StaticState statics;
    private Outcome current;
    private int leakedThreads;
    private int failedInitialisers;

    Runner(ClassPath classPath, String target) {
        this.classPath = classPath;
        this.target = target;
        this.linker = new Linker(target);
        reload();
    }

    /** Starts again from classes that have never run. */
    void reload() {
        try {
            ProjectLoader loader = classPath.load(target, Collections.emptyList());
            linker.use(loader);
            statics = new StaticState(loader);
            Initialisers.listen(statics);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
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

    Outcome run(Sequence sequence, Spectator spectator) {
        Outcome outcome = runOnce(sequence, spectator);
        // Coverage and time that went into class initialisation are not the sequence's own.
        while (statics.takeInitialised() && statics.restore()) {
            outcome = runOnce(sequence, spectator);
        }
        // The JVM never runs a failed initialiser again, though the failure may have been this sequence's doing.
        if (outcome.thrown instanceof ExceptionInInitializerError && failedInitialisers++ < MAX_FAILED_INITIALISERS) {
            reload();
        }
        return outcome;
    }

    private Outcome runOnce(Sequence sequence, Spectator spectator) {
        Outcome outcome = new Outcome();
        current = outcome;
        Thread.currentThread().setContextClassLoader(linker.loader());
        Watchdog.progress();
        Probes.reset();
        Disturbance.rewind();
        Budget.reset(ticks);
        String tripped = execute(sequence, spectator, outcome);

        tripped = statics.blame(tripped != null ? tripped : Guards.settle());
        boolean interrupted = Thread.interrupted();
        boolean overran = Watchdog.takeOverrun();
        outcome.ticks = ticks - Budget.left();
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
        Arrays.fill(variables, null);
        Budget.reset(ticks);
        return outcome;
    }

    /** Stops at the first statement that trips a guard, and returns what it did. */
    private String execute(Sequence sequence, Spectator spectator, Outcome outcome) {
        try {
            for (int i = 0; i < sequence.statements.length; i++) {
                outcome.last = i;
                variables[sequence.variables[i]] = sequence.statements[i].evaluate(variables);
                String tripped = Guards.settle();
                if (tripped != null) {
                    return tripped;
                }
                if (spectator != null) {
                    spectator.returned(i, variables);
                }
            }
        } catch (InvocationTargetException thrown) {
            outcome.threw(thrown.getCause());
        } catch (ReflectiveOperationException | RuntimeException unusable) {
            outcome.status = Outcome.Status.ILL_FORMED;
        } catch (Error error) {
            outcome.threw(error);
        }
        return null;
    }
}
