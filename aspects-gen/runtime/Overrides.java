package dev.unitgen.oracles;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Tells whose Javadoc describes a call. An override has its own, or is a test's stand-in. */
final class Overrides implements Oracle {
    private static final Map<List<Object>, Boolean> KNOWN = new ConcurrentHashMap<>();

    private Overrides() {}

    static boolean runsCodeOf(Class<?> actual, Class<?> owner, String name, int arity) {
        return actual == owner
                || KNOWN.computeIfAbsent(
                        Arrays.asList(actual, owner, name, arity), key -> !isOverridden(actual, owner, name, arity));
    }

    private static boolean isOverridden(Class<?> type, Class<?> owner, String name, int arity) {
        if (type == null || type.isAssignableFrom(owner)) {
            return false;
        }
        // A lambda is synthetic, and may be anything.
        if (type.isSynthetic() || hasBody(type, name, arity) && !implementsUnseen(type, owner, name, arity)) {
            return true;
        }
        return Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .anyMatch(supertype -> isOverridden(supertype, owner, name, arity));
    }

    /** A private or anonymous class of the project has no aspect, and answers to the abstract method's Javadoc. */
    private static boolean implementsUnseen(Class<?> type, Class<?> owner, String name, int arity) {
        return (type.getCanonicalName() == null || Modifier.isPrivate(type.getModifiers()))
                && !hasBody(owner, name, arity)
                && Objects.equals(
                        type.getProtectionDomain().getCodeSource(),
                        owner.getProtectionDomain().getCodeSource());
    }

    private static boolean hasBody(Class<?> type, String name, int arity) {
        for (Method method : type.getDeclaredMethods()) {
            boolean isWritten = !method.isSynthetic() && !Modifier.isAbstract(method.getModifiers());
            if (isWritten && method.getName().equals(name) && method.getParameterCount() == arity) {
                return true;
            }
        }
        return false;
    }
}
