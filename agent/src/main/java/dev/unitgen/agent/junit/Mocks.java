package dev.unitgen.agent.junit;

import dev.unitgen.agent.runtime.Checks;
import java.lang.reflect.Method;

/** The project's Mockito, which the agent knows only by name. */
final class Mocks {
    private Mocks() {}

    /** Pays for its first mock, and lets the guards tell its mocks from real objects of the same class. */
    static void prepare(ClassLoader dependencies) throws ReflectiveOperationException {
        Class<?> mockito = Class.forName("org.mockito.Mockito", true, dependencies);
        mockito.getMethod("mock", Class.class).invoke(null, Runnable.class);
        Method details = mockito.getMethod("mockingDetails", Object.class);
        Method isMock = details.getReturnType().getMethod("isMock");
        Checks.recogniseMocks(object -> {
            try {
                return (Boolean) isMock.invoke(details.invoke(null, object));
            } catch (ReflectiveOperationException failure) {
                throw new IllegalStateException("Mockito cannot tell whether an object is a mock", failure);
            }
        });
    }
}
