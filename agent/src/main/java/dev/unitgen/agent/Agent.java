package dev.unitgen.agent;

import java.lang.instrument.Instrumentation;

/** Rewrites the JDK, before the worker starts, so that it can be guarded and disturbed. */
public final class Agent {
    private Agent() {}

    public static void premain(String options, Instrumentation instrumentation) {}
}
