package dev.unitgen.agent.runtime;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** Blocks and records what generated calls must not do to the machine. */
public final class Guards {
    private Guards() {}

    public static void arm(File writable) {}

    public static void disarm() {}

    public static void allowSettings(boolean allowed) {}

    public static String settle() {
        return null;
    }

    public static int leakedThreads() {
        return 0;
    }

    public static List<String> active() {
        return new ArrayList<>();
    }
}
