package dev.unitgen.agent.junit;

/** A test method with all its parameterized or dynamic invocations. It is the same in every loader and worker. */
public final class TestUnit {
    /** Unique in the suite, and all that its framework needs to find the test again. */
    public final String id;
    /** The class that is launched to run it: for a nested test, the outermost. */
    public final String className;
    /** The method's name, after that of its nested class if it is in one. */
    public final String name;

    public TestUnit(String id, String className, String name) {
        this.id = id;
        this.className = className;
        this.name = name;
    }

    /** The method's name, after that of its class if that is nested in the launched one. */
    public static String nameOf(String launchedClass, String declaringClass, String method) {
        boolean nested = declaringClass.startsWith(launchedClass + "$");
        return nested ? declaringClass.substring(launchedClass.length() + 1) + "." + method : method;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TestUnit && ((TestUnit) other).id.equals(id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
