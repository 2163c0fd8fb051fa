package dev.unitgen.agent;

import dev.unitgen.agent.disturb.CallSites;
import dev.unitgen.agent.disturb.DisturbanceTable;
import dev.unitgen.agent.guard.GuardTable;
import dev.unitgen.agent.junit.SearchOnce;
import dev.unitgen.agent.load.LoadTable;
import dev.unitgen.agent.patch.JdkPatcher;
import dev.unitgen.agent.patch.Patch;
import dev.unitgen.agent.runtime.Guards;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites the JDK, before the worker starts, so that it can be guarded and disturbed.
 *
 * <p>Nothing that runs from here uses a lambda: the first one takes longer than all the rewriting, and linking one
 * inside a transformer can load the very class being transformed.
 */
public final class Agent {
    private Agent() {}

    /** The option {@code open} is for the user's own tests, which are never disturbed. */
    public static void premain(String options, Instrumentation instrumentation) throws UnmodifiableClassException {
        if (Guards.class.getClassLoader() != null) {
            throw new IllegalStateException(
                    "the JDK cannot see the guards; add -Xbootclasspath/a:unitgen-agent-runtime.jar");
        }
        boolean open = "open".equals(options);
        GuardTable guards = new GuardTable(open);
        List<Patch> patches = new ArrayList<>(guards.patches());
        patches.addAll(open ? LoadTable.patches() : DisturbanceTable.patches());
        JdkPatcher.install(patches, instrumentation);
        instrumentation.addTransformer(open ? new SearchOnce() : new CallSites(), true);
        Guards.installed(guards.actions());
    }
}
