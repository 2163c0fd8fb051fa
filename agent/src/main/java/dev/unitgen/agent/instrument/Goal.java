package dev.unitgen.agent.instrument;

import java.util.LinkedHashSet;
import java.util.Set;

/** Something a test can reach: a method's entry, or one way out of a branch. */
public final class Goal {
    /** The order is part of the protocol. */
    public enum Kind {
        ENTRY,
        BRANCH,
        /** In code that the compiler wrote: it guides the search but is not counted. */
        HIDDEN
    }

    public final Kind kind;
    public final String className;
    public final String method;
    public final String descriptor;
    public final int line;

    /** For a method's entry, the methods and lambdas that it names, each as {@code class.nameDescriptor}. */
    public final Set<String> callees = new LinkedHashSet<>();

    Goal(Kind kind, String className, String method, String descriptor, int line) {
        this.kind = kind;
        this.className = className;
        this.method = method;
        this.descriptor = descriptor;
        this.line = line;
    }
}
