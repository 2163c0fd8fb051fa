package dev.unitgen.oracles;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Recognises stand-ins, which the Javadoc does not describe. */
final class Mocks implements Oracle {
    private Mocks() {}

    /** Whether a mock would record a question as an interaction. A class is one while its static methods are mocked. */
    static boolean isMock(Object value) {
        return value != null && (Proxy.isProxyClass(value.getClass()) || Mockito.knows(value));
    }

    /** Its inline mocks are instances of the mocked class itself, so only Mockito can tell. */
    private static final class Mockito {
        private static final Method DETAILS = find("org.mockito.Mockito", "mockingDetails", Object.class);
        private static final Method IS_MOCK = find("org.mockito.MockingDetails", "isMock");

        static boolean knows(Object value) {
            try {
                return DETAILS != null && IS_MOCK != null && (Boolean) IS_MOCK.invoke(DETAILS.invoke(null, value));
            } catch (ReflectiveOperationException unknown) {
                return true;
            }
        }

        private static Method find(String type, String name, Class<?>... parameters) {
            try {
                return Class.forName(type, false, Mocks.class.getClassLoader()).getMethod(name, parameters);
            } catch (ReflectiveOperationException absent) {
                return null;
            }
        }
    }
}
