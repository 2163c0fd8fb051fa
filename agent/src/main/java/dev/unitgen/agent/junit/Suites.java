package dev.unitgen.agent.junit;

import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.ProjectInUse;
import dev.unitgen.agent.wire.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the user's tests through whichever frameworks Surefire would use for them. */
public final class Suites implements TestSuite {
    /** Opens the id of the unit that stands for a class whose tests cannot be listed, and fails when it is run. */
    private static final String BROKEN = "broken:";

    private final ProjectLoader loader;
    private final RunnerLoader runners;
    private final SuiteSettings settings;
    private final List<Framework> frameworks = new ArrayList<>();

    private Suites(ProjectLoader loader, RunnerLoader runners, SuiteSettings settings) {
        this.loader = loader;
        this.runners = runners;
        this.settings = settings;
    }

    /** From here on, System.exit trips the guards. */
    public static TestSuite open(ProjectLoader loader, Input in) {
        SuiteSettings settings = new SuiteSettings(in);
        // Like Surefire, after the JVM has read those that it acts on.
        settings.systemProperties.forEach(System::setProperty);
        Guards.open(settings.writableFolders);
        return new Suites(loader, new RunnerLoader(loader.getParent()), settings);
    }

    @Override
    public TestSuite reopen(ProjectLoader fresh) {
        return new Suites(fresh, runners, settings);
    }

    @Override
    public void close() {
        for (Framework framework : frameworks) {
            try {
                framework.close();
            } catch (Exception | Error ignored) {
                // The user's listeners may be closing what a mutant has broken; the loader is given up either way.
            }
        }
    }

    @Override
    public List<TestUnit> discover(List<String> classes) {
        enter();
        List<TestUnit> units = new ArrayList<>();
        for (String className : classes) {
            try {
                units.addAll(unitsOf(className));
            } catch (Exception | Error broken) {
                units.add(new TestUnit(BROKEN + className, className, "initializationError"));
            }
        }
        return units;
    }

    @Override
    public void run(List<TestUnit> units, Listener listener) {
        Map<String, List<TestUnit>> byClass = new LinkedHashMap<>();
        for (TestUnit unit : units) {
            byClass.computeIfAbsent(unit.className, name -> new ArrayList<>()).add(unit);
        }
        byClass.forEach((className, ofClass) -> {
            if (!listener.stop()) {
                enter();
                listener.containerStarted(className);
                listener.containerFinished(className, launch(className, ofClass, listener));
            }
        });
    }

    private List<TestUnit> unitsOf(String className) throws ClassNotFoundException {
        List<TestUnit> units = new ArrayList<>();
        for (Framework framework : frameworks) {
            units.addAll(framework.discover(loader.loadClass(className)));
        }
        return units;
    }

    private Throwable launch(String className, List<TestUnit> units, Listener listener) {
        if (units.get(0).id.startsWith(BROKEN)) {
            return attempt(units, listener, launch -> unitsOf(className));
        }
        Throwable failure = null;
        for (Framework framework : frameworks) {
            List<TestUnit> own = new ArrayList<>(units);
            own.removeIf(unit -> !unit.id.startsWith(framework.idPrefix()));
            if (!own.isEmpty()) {
                Throwable thrown =
                        attempt(own, listener, launch -> framework.launch(loader.loadClass(className), launch));
                failure = failure == null ? thrown : failure;
            }
        }
        return failure;
    }

    private static Throwable attempt(List<TestUnit> units, Listener listener, Work work) {
        Launch launch = new Launch(units, listener);
        try {
            work.carryOut(launch);
        } catch (Exception | Error thrown) {
            // Jupiter gives up the whole launch on an OutOfMemoryError.
            launch.fail(thrown);
        }
        return launch.close();
    }

    /** Frameworks start on the thread of the tests, because starting one may run the user's listeners. */
    private void enter() {
        Thread.currentThread().setContextClassLoader(loader);
        ProjectInUse.set(loader);
        for (String name : settings.frameworks.subList(frameworks.size(), settings.frameworks.size())) {
            frameworks.add(runners.framework(name, loader, settings));
        }
    }

    private interface Work {
        void carryOut(Launch launch) throws ClassNotFoundException;
    }
}
