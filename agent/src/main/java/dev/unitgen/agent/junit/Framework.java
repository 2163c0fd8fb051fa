package dev.unitgen.agent.junit;

import java.util.List;

/** Finds and runs the tests of one framework in one loader. Implementations live in {@code runner}. */
public interface Framework {
    /** Each id opens with {@link #idPrefix}. */
    List<TestUnit> discover(Class<?> testClass);

    String idPrefix();

    void launch(Class<?> testClass, Launch launch);

    /** Ends what the framework started for the loader. */
    default void close() throws Exception {}
}
