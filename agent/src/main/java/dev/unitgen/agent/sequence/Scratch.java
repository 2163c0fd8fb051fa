package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.runtime.Guards;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that stands for a test's {@code @TempDir}: the only place where a sequence may change files. */
final class Scratch {
    /** Files are slow, and the search favours what the budget says is quick. */
    private static final int WEIGHT_IN_ELEMENTS = 30_000;

    /** Its name marks every path in it as a text that no test can assert. */
    private final File folder = new File(System.getProperty("java.io.tmpdir"), Linker.STUB_NAME + "/folder");

    private boolean isInUse;

    Path open() {
        if (!isInUse) {
            isInUse = true;
            Guards.disarm();
            folder.mkdirs();
            Guards.arm(folder);
        }
        Budget.allocate(WEIGHT_IN_ELEMENTS);
        return folder.toPath();
    }

    void clear() {
        if (isInUse) {
            isInUse = false;
            Guards.disarm();
            empty(folder);
            Guards.arm(null);
        }
    }

    private static void empty(File directory) {
        // The code under test may have taken the rights away.
        if (!Files.isSymbolicLink(directory.toPath())) {
            directory.setWritable(true);
            directory.setReadable(true);
            directory.setExecutable(true);
            File[] children = directory.listFiles();
            for (File child : children == null ? new File[0] : children) {
                if (!child.delete()) {
                    empty(child);
                    child.delete();
                }
            }
        }
    }
}
