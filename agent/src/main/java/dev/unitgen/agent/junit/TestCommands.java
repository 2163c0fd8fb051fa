package dev.unitgen.agent.junit;

import static java.util.Collections.emptyList;

import dev.unitgen.agent.instrument.Aim;
import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Disturbance;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs JUnit tests under the guards, each request in a fresh loader. */
public final class TestCommands {
    private static final long LIMIT_MILLIS = 10_000;
    private static final long MUTANT_LIMIT_MILLIS = 3_000;
    private static final int REAL_WORLD = -1;

    private interface Work {
        void run() throws ClassNotFoundException;
    }

    private final ClassPath classPath;
    private final File scratch = new File(System.getProperty("java.io.tmpdir"));
    private Runner runner;
    private volatile boolean cutShort;

    public TestCommands(ClassPath classPath) {
        this.classPath = classPath;
    }

    /** Comes first: chooses the framework, and pays for loading it and Mockito while the core is busy elsewhere. */
    public void prepare(Input in, Output out) throws ReflectiveOperationException {
        runner = RunnerLoader.load(in.string(), classPath.dependencies());
        Thread.currentThread().setContextClassLoader(new ContextLoader(classPath.dependencies()));
        Class<?> sample = runner.sample();
        runner.run(sample, new Selection(sample.getName(), emptyList(), emptyList()), new Recorder(0));
        if (in.bool()) {
            Mocks.prepare(classPath.dependencies());
        }
    }

    /** Replies with the goals, the outcomes, whether the last one ended the run, and whether threads were left. */
    public void run(Input in, Output out) throws Exception {
        try (ProjectLoader loader = classPath.load(new Aim(in), in.strings())) {
            int profile = in.i32();
            List<Selection> selections = new ArrayList<>();
            for (int left = in.i32(); left > 0; left--) {
                selections.add(new Selection(in.string(), in.strings(), in.strings()));
            }
            Recorder recorder = new Recorder(loader.goals().size());
            cutShort = false;
            Runnable body = () -> guarded(loader, profile, recorder::cutShort, () -> {
                for (Selection selection : selections) {
                    recorder.enterClass(selection.className);
                    runClass(loader.loadClass(selection.className), selection, recorder);
                }
            });
            if (Watchdog.run(body, LIMIT_MILLIS) == Watchdog.Result.STUCK) {
                recorder.cutShort("never ends");
                cutShort = true;
            }
            loader.writeGoals(out);
            recorder.write(out);
            out.bool(cutShort).bool(Guards.leakedThreads() > 0);
        }
    }

    /** Replies with the mutants that were judged, whether the last one ended the run, and whether threads were left. */
    public void kill(Input in, Output out) throws Exception {
        try (ProjectLoader loader = classPath.load(new Aim(in), in.strings())) {
            KillCheck check = new KillCheck(loader, in);
            cutShort = false;
            Runnable body = () -> guarded(loader, REAL_WORLD, why -> {}, () -> {
                Class<?> testClass = loader.loadClass(check.className);
                check.run(selection -> runClass(testClass, selection, check));
            });
            if (Watchdog.run(body, MUTANT_LIMIT_MILLIS) == Watchdog.Result.STUCK) {
                cutShort = true;
            }
            check.write(cutShort, out);
            out.bool(cutShort).bool(Guards.leakedThreads() > 0);
        }
    }

    private void guarded(ClassLoader loader, int profile, Consumer<String> onFailure, Work work) {
        Thread.currentThread().setContextClassLoader(new ContextLoader(loader));
        if (profile != REAL_WORLD) {
            Disturbance.apply(profile);
        }
        Guards.arm(scratch);
        try {
            work.run();
        } catch (ClassNotFoundException missing) {
            onFailure.accept("is not declared by its file");
        } catch (OutOfMemoryError exhausted) {
            // Jupiter gives up the whole launch on this one error.
            onFailure.accept("runs out of memory");
            cutShort = true;
        } finally {
            Guards.settle();
            Guards.disarm();
            Disturbance.off();
            Thread.currentThread().setContextClassLoader(null);
        }
    }

    private void runClass(Class<?> testClass, Selection selection, Runner.Listener listener) {
        Settings before = new Settings();
        // Candidates are always asked for by name; the other tests are the user's.
        Guards.allowSettings(selection.only.isEmpty());
        try {
            runner.run(testClass, selection, listener);
        } finally {
            Guards.allowSettings(true);
            before.restore();
            Guards.allowSettings(false);
        }
    }
}
