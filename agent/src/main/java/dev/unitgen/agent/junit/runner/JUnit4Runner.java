package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Runner;
import dev.unitgen.agent.junit.Selection;
import java.util.Comparator;
import org.junit.Assert;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.manipulation.Sorter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4 tests, with nothing but the project's own jar. */
public final class JUnit4Runner implements Runner {
    /** JUnit 4 calls a class without tests broken. */
    private static final String NO_TESTS = "No runnable methods";

    @Override
    public void run(Class<?> testClass, Selection selection, Listener listener) {
        org.junit.runner.Runner runner = Request.aClass(testClass).getRunner();
        try {
            new Selected(selection).apply(runner);
        } catch (NoTestsRemainException nothingToRun) {
            return;
        }
        new Sorter(Comparator.comparing(test -> selection.only.indexOf(nameOf(test, selection)))).apply(runner);
        JUnitCore core = new JUnitCore();
        core.addListener(new Events(selection, listener));
        core.run(runner);
    }

    @Override
    public Class<?> sample() {
        return Sample.class;
    }

    private static String nameOf(Description test, Selection selection) {
        String method = test.getMethodName();
        // The cases of a parameterized test are called method[case].
        return method == null ? selection.className : selection.nameOf(test.getClassName(), method.split("\\[")[0]);
    }

    private static final class Selected extends Filter {
        private final Selection selection;

        Selected(Selection selection) {
            this.selection = selection;
        }

        @Override
        public boolean shouldRun(Description test) {
            return test.isSuite() || selection.includes(nameOf(test, selection));
        }

        @Override
        public String describe() {
            return "the selected tests";
        }
    }

    private static final class Events extends RunListener {
        private final Selection selection;
        private final Listener listener;
        private Throwable thrown;
        private boolean abandoned;

        Events(Selection selection, Listener listener) {
            this.selection = selection;
            this.listener = listener;
        }

        @Override
        public void testStarted(Description test) {
            thrown = null;
            abandoned = false;
            listener.started(nameOf(test, selection));
        }

        @Override
        public void testFailure(Failure failure) {
            if (failure.getDescription().isSuite()) {
                listener.finished(selection.className, failure.getException());
            } else if (failure.getDescription().getMethodName().equals("initializationError")
                    && String.valueOf(failure.getMessage()).endsWith(NO_TESTS)) {
                abandoned = true;
            } else {
                thrown = failure.getException();
            }
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            abandoned = true;
        }

        @Override
        public void testFinished(Description test) {
            if (abandoned) {
                listener.abandoned();
            } else {
                listener.finished(nameOf(test, selection), thrown);
            }
        }
    }

    public static final class Sample {
        @Test
        public void parsesDigits() {
            Assert.assertEquals(7, Integer.parseInt("7"));
        }
    }
}
