package dev.unitgen.agent.instrument;

import dev.unitgen.agent.instrument.mutant.Mutant;
import java.util.LinkedHashSet;
import java.util.Set;

/** Something a test can reach: a method's entry, one way out of a branch, or the death of a mutant. */
public final class Goal {
    /** The order is part of the protocol. */
    public enum Kind {
        ENTRY,
        BRANCH,
        /** In code that the compiler wrote: it guides the search but is not counted. */
        HIDDEN,
        MUTANT
    }

    public final Kind kind;
    public final String className;
    public final String method;
    public final String descriptor;
    public final int line;

    /** For a mutant, what tells it from the others in its method. */
    public final String mutation;

    /** For a mutant of a conditional jump, the first of that jump's two goals; else -1. */
    public final int branch;

    /** For a method's entry, the methods and lambdas that it names, each as {@code class.nameDescriptor}. */
    public final Set<String> callees = new LinkedHashSet<>();

    Goal(Kind kind, String className, String method, String descriptor, int line) {
        this(kind, className, method, descriptor, line, "", -1);
    }

    Goal(Mutant mutant, int branch) {
        this(Kind.MUTANT, mutant.className, mutant.method, mutant.descriptor, mutant.line, mutant.label(), branch);
    }

    private Goal(Kind kind, String className, String method, String descriptor, int line, String mutation, int branch) {
        this.mutation = mutation;
        this.branch = branch;
        this.kind = kind;
        this.className = className;
        this.method = method;
        this.descriptor = descriptor;
        this.line = line;
    }
}
