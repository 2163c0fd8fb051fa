package dev.unitgen.agent.junit;

import java.util.List;

/** Which tests of one class to run. */
public final class Selection {
    public final String className;
    /** Methods to run in this order. Empty for all tests, nested ones included, in the framework's order. */
    public final List<String> only;

    private final List<String> skipped;

    Selection(String className, List<String> only, List<String> skipped) {
        this.className = className;
        this.only = only;
        this.skipped = skipped;
    }

    /** The method's name, after that of its nested class if it is in one. */
    public String nameOf(String declaringClass, String method) {
        return TestUnit.nameOf(className, declaringClass, method);
    }

    public boolean includes(String name) {
        return !skipped.contains(name) && (only.isEmpty() || only.contains(name));
    }
}
