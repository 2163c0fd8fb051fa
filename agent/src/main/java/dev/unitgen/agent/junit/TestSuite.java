package dev.unitgen.agent.junit;

import dev.unitgen.agent.load.ProjectLoader;
import java.util.List;

/** The user's tests in one loader. Both discovery and runs may execute the user's code, on the calling thread. */
public interface TestSuite {
    /** The tests of these classes, in the order in which they would run. A class that is no test has none. */
    List<TestUnit> discover(List<String> classes);

    /**
     * Runs tests one after the other, with one launch for each class, in the order in which the classes first appear.
     * The units may have been discovered in another loader or worker.
     */
    void run(List<TestUnit> units, Listener listener);

    /** The same suite in a fresh loader, with the frameworks still warm. */
    TestSuite reopen(ProjectLoader loader);

    /** Ends what the frameworks started for this loader. */
    void close();

    /** Unless it stops the run, it hears {@code started} and {@code finished} exactly once for each unit. */
    interface Listener {
        /** Comes before any code of the class runs. */
        void containerStarted(String className);

        /** The failure is that of the class's set-up or tear-down, or null. */
        void containerFinished(String className, Throwable failure);

        /** JUnit 5 builds the test's instance before this, so what ran since the last event belongs to the test too. */
        void started(TestUnit unit);

        /**
         * The failure is that of the first invocation to fail, or of the set-up that kept the unit from running, or
         * null. A unit is skipped if it is disabled, or if no invocation's assumptions held.
         */
        void finished(TestUnit unit, Throwable failure, boolean skipped);

        /** One invocation has failed, and the unit may have more: a chance to stop before {@code finished}. */
        default void failing(TestUnit unit, Throwable failure) {}

        /** Asked before each class, unit and invocation. True skips all that follows, but for tear-downs. */
        boolean stop();
    }
}
