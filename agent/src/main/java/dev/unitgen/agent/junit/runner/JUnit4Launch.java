package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Launch;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.manipulation.Sorter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;

/** Runs some units of a JUnit 4 class, and tells the launch how each invocation went. */
final class JUnit4Launch extends RunListener {
    private final Class<?> testClass;
    private final Launch launch;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, Integer> invocationsLeft = new HashMap<>();
    private final Map<Description, String> ids = new HashMap<>();
    private final RunNotifier notifier = new RunNotifier();
    private boolean assumptionsHold;

    JUnit4Launch(Class<?> testClass, Launch launch, List<String> wanted) {
        this.testClass = testClass;
        this.launch = launch;
        wanted.forEach(id -> positions.put(id, positions.size()));
    }

    void run() {
        try {
            Runner runner = Request.aClass(testClass).getRunner();
            new Wanted().apply(runner);
            new Sorter(Comparator.comparing(test -> positions.getOrDefault(idOf(test), 0))).apply(runner);
            if (countInvocations(runner)) {
                notifier.addListener(this);
                runner.run(notifier);
            } else {
                // Parameterized runs every method for one case before it turns to the next case.
                launch.ids().stream()
                        .filter(id -> !launch.stopped())
                        .forEachOrdered(id -> new JUnit4Launch(testClass, launch, Collections.singletonList(id)).run());
            }
        } catch (NoTestsRemainException | StoppedByUserException over) {
            // The launch accounts for the units that did not run.
        }
    }

    @Override
    public void testStarted(Description test) {
        assumptionsHold = true;
        if (positions.containsKey(idOf(test))) {
            launch.start(idOf(test));
        }
    }

    @Override
    public void testIgnored(Description test) {
        testStarted(test);
        assumptionsHold = false;
        testFinished(test);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        assumptionsHold = false;
    }

    @Override
    public void testFailure(Failure failure) {
        Description test = failure.getDescription();
        boolean ofClass = test.getMethodName() == null || test.getMethodName().equals("initializationError");
        // A runner that cannot filter also runs tests that nobody asked for.
        if (ofClass || positions.containsKey(idOf(test))) {
            launch.fail(failure.getException());
        }
    }

    @Override
    public void testFinished(Description test) {
        if (assumptionsHold) {
            launch.pass();
        }
        if (invocationsLeft.merge(idOf(test), -1, Integer::sum) == 0) {
            launch.finish(idOf(test));
        }
        if (launch.stopped()) {
            notifier.pleaseStop();
        }
    }

    /** Returns whether the invocations of each unit follow one another. */
    private boolean countInvocations(Runner runner) {
        String previous = null;
        boolean together = true;
        for (Description test : JUnit4Framework.leaves(runner.getDescription())) {
            String id = idOf(test);
            if (positions.containsKey(id)) {
                together &= invocationsLeft.merge(id, 1, Integer::sum) == 1 || id.equals(previous);
                previous = id;
            }
        }
        return together;
    }

    private String idOf(Description test) {
        return ids.computeIfAbsent(test, unknown -> JUnit4Framework.idOf(testClass, test));
    }

    private final class Wanted extends Filter {
        @Override
        public boolean shouldRun(Description test) {
            return test.isTest()
                    ? positions.containsKey(idOf(test))
                    : test.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return "the units of the launch";
        }
    }
}
