package dev.unitgen.oracles;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Speaks to JUnit 4 and 5 by reflection, since a project may have either. */
final class Frameworks implements Oracle {
    private Frameworks() {}

    /** Whether JUnit 4 itself waits for the exception, by {@code expected} or by a rule. */
    static boolean expects(Object test, Method method, Throwable thrown) {
        try {
            Annotation annotation = junit4(method);
            if (annotation == null) {
                return false;
            }
            Class<?> expected =
                    (Class<?>) annotation.annotationType().getMethod("expected").invoke(annotation);
            return expected.isInstance(thrown) || hasArmedRule(test);
        } catch (ReflectiveOperationException unknown) {
            return true;
        }
    }

    /** What makes the framework report the test as skipped. JUnit 3 has nothing of the kind. */
    static Throwable skip(Method method, String reason, Throwable cause) {
        String type = junit4(method) == null
                ? "org.opentest4j.TestAbortedException"
                : "org.junit.internal.AssumptionViolatedException";
        try {
            return (Throwable) Class.forName(type).getConstructor(String.class).newInstance(reason);
        } catch (ReflectiveOperationException absent) {
            return new AssertionError(reason, cause);
        }
    }

    private static Annotation junit4(Method method) {
        for (Annotation annotation : method.getAnnotations()) {
            if (annotation.annotationType().getName().equals("org.junit.Test")) {
                return annotation;
            }
        }
        return null;
    }

    private static boolean hasArmedRule(Object test) throws ReflectiveOperationException {
        for (Class<?> type = test.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getType().getName().equals("org.junit.rules.ExpectedException")) {
                    Method isArmed = field.getType().getDeclaredMethod("isAnyExceptionExpected");
                    isArmed.setAccessible(true);
                    field.setAccessible(true);
                    if ((Boolean) isArmed.invoke(field.get(test))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
