package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.Goal;
import dev.unitgen.agent.instrument.Instrumenter;
import dev.unitgen.agent.runtime.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The project's rewritten classes, kept across reloads so that goals keep their numbers. The target's come first. */
final class InstrumentedClasses implements RewrittenClasses {
    final String target;
    final List<Goal> targetGoals;

    private final File folder;
    private final Instrumenter instrumenter = new Instrumenter();
    private final Map<String, byte[]> rewritten = new HashMap<>();

    InstrumentedClasses(File folder, String target) throws IOException {
        this.folder = folder;
        this.target = target;
        int packageEnd = target.lastIndexOf('.') + 1;
        String nestedPrefix = target.substring(packageEnd) + "$";
        bytesOf(target);
        String[] siblings = fileOf(target).getParentFile().list((parent, name) -> name.startsWith(nestedPrefix));
        if (siblings != null) {
            Arrays.sort(siblings);
            for (String file : siblings) {
                bytesOf(target.substring(0, packageEnd) + file.replaceFirst("\\.class$", ""));
            }
        }
        targetGoals = new ArrayList<>(instrumenter.goals());
        Trace.measureFirst(targetGoals.size());
    }

    @Override
    public synchronized byte[] bytesOf(String className) throws IOException {
        byte[] bytes = rewritten.get(className);
        if (bytes == null && fileOf(className).isFile()) {
            bytes = instrumenter.instrument(Files.readAllBytes(fileOf(className).toPath()));
            rewritten.put(className, bytes);
        }
        return bytes;
    }

    @Override
    public File folderOf(String className) {
        return folder;
    }

    synchronized List<Goal> allGoals() {
        return new ArrayList<>(instrumenter.goals());
    }

    private File fileOf(String className) {
        return new File(folder, className.replace('.', '/') + ".class");
    }
}
