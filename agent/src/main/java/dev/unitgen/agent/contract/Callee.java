package dev.unitgen.agent.contract;

import java.util.Arrays;
import java.util.function.Predicate;

/** The member that a contract describes. */
public final class Callee {
    /** Whether a class is a mock's or a stub's, which a condition's questions would disturb. */
    final Predicate<Class<?>> isStandIn;

    private final String owner;
    private final String name;
    private final ClassValue<Boolean> overridden = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !type.getName().equals(owner)
                    && (type.getSuperclass() == null
                            || Arrays.stream(type.getDeclaredMethods())
                                    .anyMatch(one -> one.getName().equals(name) && !one.isSynthetic())
                            || get(type.getSuperclass()));
        }
    };

    public Callee(String owner, String name, Predicate<Class<?>> isStandIn) {
        this.owner = owner;
        this.name = name;
        this.isStandIn = isStandIn;
    }

    /** In doubt it is, as for an overload or an interface's method. */
    boolean isOverriddenIn(Object receiver) {
        return receiver != null && overridden.get(receiver.getClass());
    }

    @Override
    public String toString() {
        return name.equals("<init>") ? "a constructor" : name;
    }
}
