package dev.unitgen.agent.contract;

/** The values of one call that a condition can speak of. */
final class Frame {
    final ClassLoader loader;
    final Callee callee;
    final Object receiver;
    final Object[] arguments;
    Object result;
    Object item;

    Frame(ClassLoader loader, Callee callee, Object receiver, Object[] arguments) {
        this.loader = loader;
        this.callee = callee;
        this.receiver = receiver;
        this.arguments = arguments;
    }

    /** Leaves the condition undecided for a stand-in. */
    Object askable(Object value) {
        if (callee.isStandIn.test(value.getClass())) {
            throw new IllegalStateException("a stand-in is not asked");
        }
        return value;
    }

    boolean isInstance(Object value, String type) throws ClassNotFoundException {
        return Class.forName(type, false, loader).isInstance(value);
    }
}
