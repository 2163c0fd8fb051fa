package dev.unitgen.agent.runtime;

/** Switches between worlds that differ in everything a test must not depend on. */
public final class Disturbance {
    private Disturbance() {}

    public static void apply(int profile) {}

    public static void off() {}

    public static void rewind() {}

    public static boolean takeRandomRead() {
        return false;
    }
}
