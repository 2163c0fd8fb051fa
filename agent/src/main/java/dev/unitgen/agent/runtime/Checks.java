package dev.unitgen.agent.runtime;

import java.io.File;
import java.io.FileDescriptor;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.function.Predicate;

/** What the rewritten JDK calls before a guarded action. Each check returns, or trips the guards with the action. */
public final class Checks {
    public static final String READS_INPUT = "reads standard input";

    /** The bit of RandomAccessFile's private mode that asks for writing. */
    private static final int READ_WRITE = 2;

    private static volatile Predicate<Object> isMock = object -> false;

    private Checks() {}

    public static void recogniseMocks(Predicate<Object> test) {
        isMock = test;
    }

    public static void always(String action) {
        // An error in one of the JDK's static initialisers would break that class for good.
        if (Guards.coverThisThread() && !new CallStack().initialisesJdk()) {
            Guards.trip(action);
        }
    }

    /** The receiver is null for a call that has none. */
    public static void unlessMocked(Object receiver, String action) {
        if (receiver == null || !isMock.test(receiver)) {
            always(action);
        }
    }

    public static void socket(String action) {
        Guards.noteSharedResource();
        always(action);
    }

    /** For what the JDK and the worker also do for their own needs. */
    public static void byUser(String action) {
        if (Guards.coverThisThread() && new CallStack().calledByUser()) {
            Guards.trip(action);
        }
    }

    /** The worker must be able to end itself while guarded code is stuck. */
    public static void exit(int status, String action) {
        if ((Guards.coverThisThread() || Guards.openFiles() != null) && !new CallStack().beganInWorker()) {
            // Tests of code that exits catch the call with a security manager.
            if (System.getSecurityManager() != null) {
                System.getSecurityManager().checkExit(status);
            }
            Guards.trip(action);
        }
    }

    public static void setting(String action) {
        if (!Guards.settingsAllowed()) {
            byUser(action);
        }
    }

    public static void properties(Object table, String action) {
        if (table == System.getProperties()) {
            setting(action);
        }
    }

    public static void standardInput(FileDescriptor descriptor, String action) {
        if (descriptor == FileDescriptor.in) {
            byUser(action);
        }
    }

    public static void thread(Thread thread, String action) {
        if (!SpawnedThreads.admit(thread)) {
            Guards.trip(action);
        }
    }

    /** The path is a String, a File or a Path. The JDK itself rejects null. */
    public static void file(Object path, String action) {
        if (path == null) {
            return;
        }
        OpenFiles open = Guards.openFiles();
        if (open != null && !open.admit(path.toString()) && !new CallStack().initialisesJdk()) {
            Guards.trip(action);
        }
        if (Guards.coverThisThread() && !WritableFolder.holds(Guards.writable(), path.toString())) {
            always(action);
        }
    }

    public static void files(Object first, Object second, String action) {
        file(first, action);
        file(second, action);
    }

    public static void tempFile(Object folder, String action) {
        file(folder == null ? System.getProperty("java.io.tmpdir") : folder, action);
    }

    /** Its name was not known when it was checked. */
    public static File createdTempFile(File file) {
        if (Guards.openFiles() != null) {
            Guards.openFiles().adopt(file.getPath());
        }
        return file;
    }

    public static void randomAccess(String path, int mode, String action) {
        if ((mode & READ_WRITE) != 0) {
            file(path, action);
        }
    }

    public static void channel(Object path, Set<?> options, String action) {
        if (changeTheFile(options)) {
            file(path, action);
        }
    }

    /** The open folder may have moved since it got its name, so in the sandbox nothing in it counts as writable. */
    public static void inFolder(Object folder, Object name, String action) {
        always(action);
        if (name instanceof Path) {
            file(((Path) folder).resolve((Path) name), action);
        }
    }

    public static void channelInFolder(Object folder, Object name, Set<?> options, String action) {
        if (changeTheFile(options)) {
            inFolder(folder, name, action);
        }
    }

    private static boolean changeTheFile(Set<?> options) {
        for (Object option : options) {
            if (option == StandardOpenOption.WRITE
                    || option == StandardOpenOption.APPEND
                    || option == StandardOpenOption.DELETE_ON_CLOSE) {
                return true;
            }
        }
        return false;
    }
}
