package dev.unitgen.agent.junit;

/** Drives one test framework. Implementations live in {@code runner}, and are loaded beside the project's JUnit. */
public interface Runner {
    /** Runs the selected tests one after the other. */
    void run(Class<?> testClass, Selection selection, Listener listener);

    /** A class with one passing test, to warm the framework on. */
    Class<?> sample();

    /** Hears of each test, by the name that {@link Selection#nameOf} gives it. */
    interface Listener {
        void started(String name);

        /** Also called, without {@code started}, for a class whose set-up fails. Null stands for success. */
        void finished(String name, Throwable failure);

        /** An assumption did not hold: the test neither passed nor failed. */
        void abandoned();
    }
}
