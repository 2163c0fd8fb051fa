package dev.unitgen.agent.runtime;

import java.io.File;
import java.util.Collections;
import java.util.List;

/** Blocks and records what generated calls must not do to the machine, or to the tests that run beside them. */
public final class Guards {
    private static volatile boolean armed;
    private static volatile boolean settingsAllowed;
    private static volatile File writable;
    private static volatile String firstTrip;
    private static volatile OpenFiles openFiles;
    private static volatile boolean usedSharedResource;
    private static boolean inputGuarded;
    private static List<String> active = Collections.emptyList();

    private Guards() {}

    /** Blocks guarded actions on every thread. Files may change only below the folder, or nowhere if it is null. */
    public static void arm(File writableFolder) {
        if (!inputGuarded) {
            // Not at start-up, when the worker has yet to choose the standard input of the user's code.
            System.setIn(new GuardedInput(System.in));
            inputGuarded = true;
            // Guarded code may first need this class with its stack nearly full, which would break it for good.
            new CallStack().initialisesJdk();
        }
        writable = writableFolder;
        armed = true;
    }

    /** Frees the worker's own threads. Those that guarded code started stay guarded for life. */
    public static void disarm() {
        armed = false;
    }

    /** For the user's own tests: only System.exit is blocked. Files in these folders may always change. */
    public static void open(List<String> writableFolders) {
        openFiles = new OpenFiles(writableFolders);
    }

    /** After {@link #open}: lets every file change, and records those outside the writable folders. */
    public static void watchFiles() {
        openFiles.watch();
    }

    /** What was recorded since the last call, in the form that {@link #protect} takes in any worker. */
    public static List<String> takeChangedFiles() {
        return openFiles.takeChanged();
    }

    /** Whether a socket was opened since the last call, or a file changed outside this JVM's own temp folder. */
    public static boolean takeUsedSharedResource() {
        boolean used = usedSharedResource;
        usedSharedResource = false;
        return used;
    }

    /** After {@link #open}: blocks changes to files that are neither allowed nor in a writable folder. */
    public static void protect(List<String> allowed) {
        openFiles.protect(allowed);
    }

    /** Removes the files that tests have made under {@link #protect} and that the baseline did not. */
    public static void removeCreatedFiles() {
        openFiles.removeCreated();
    }

    /** Whether guarded code may change system properties, the default locale and other JVM-wide settings. */
    public static void allowSettings(boolean allowed) {
        settingsAllowed = allowed;
    }

    /** Waits briefly for new threads, then returns the first action blocked since the last call, or null. */
    public static String settle() {
        boolean threadsEnded = SpawnedThreads.awaitNew();
        String trip = firstTrip;
        if (trip == null) {
            return threadsEnded ? null : "leaves a thread running";
        }
        firstTrip = null;
        return trip;
    }

    /** How many threads that guarded code started are still running. */
    public static int leakedThreads() {
        return SpawnedThreads.running();
    }

    /** The actions that are guarded. */
    public static List<String> active() {
        return active;
    }

    /** Called by the agent once the JDK is rewritten. */
    public static void installed(List<String> actions) {
        active = Collections.unmodifiableList(actions);
    }

    static boolean coverThisThread() {
        return armed || SpawnedThreads.includeCurrent();
    }

    /** Null in a worker that is not open. */
    static OpenFiles openFiles() {
        return openFiles;
    }

    static void noteSharedResource() {
        usedSharedResource = true;
    }

    static boolean settingsAllowed() {
        return settingsAllowed;
    }

    static File writable() {
        return writable;
    }

    static void trip(String action) {
        if (firstTrip == null) {
            firstTrip = action;
        }
        throw new Error("unitgen blocked code that " + action);
    }
}
