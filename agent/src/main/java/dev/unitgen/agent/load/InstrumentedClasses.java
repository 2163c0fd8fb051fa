package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.Aim;
import dev.unitgen.agent.instrument.Goal;
import dev.unitgen.agent.instrument.Instrumenter;
import dev.unitgen.agent.instrument.mutant.MutantTable;
import dev.unitgen.agent.runtime.Trace;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The project's rewritten classes, kept across reloads so that goals keep their numbers. The target's come first. */
final class InstrumentedClasses implements RewrittenClasses {
    final String target;
    final List<Goal> targetGoals;

    final int firstMutantGoal;
    private final File folder;
    private final ClassFolders files;
    private final Instrumenter instrumenter;
    private final Map<String, byte[]> rewritten = new HashMap<>();

    InstrumentedClasses(File folder, Aim aim) {
        this.folder = folder;
        files = new ClassFolders(Collections.singletonList(folder.getPath()));
        target = aim.target;
        List<String> family = family();
        instrumenter = new Instrumenter(aim, new MutantTable(family, aim.operators, files::read));
        family.forEach(this::bytesOf);
        firstMutantGoal = instrumenter.goals().size();
        instrumenter.addMutantGoals();
        targetGoals = new ArrayList<>(instrumenter.goals());
        Trace.measureFirst(targetGoals.size());
    }

    @Override
    public synchronized byte[] bytesOf(String className) {
        return rewritten.computeIfAbsent(className, name -> {
            byte[] bytes = files.read(name);
            return bytes == null ? null : instrumenter.instrument(bytes);
        });
    }

    @Override
    public File folderOf(String className) {
        return folder;
    }

    synchronized List<Goal> allGoals() {
        return new ArrayList<>(instrumenter.goals());
    }

    /** The target and the classes nested in it. */
    private List<String> family() {
        File file = new File(folder, target.replace('.', '/'));
        List<String> family = new ArrayList<>(Collections.singleton(target));
        String[] nested = file.getParentFile()
                .list((parent, name) -> name.startsWith(file.getName() + "$") && name.endsWith(".class"));
        for (String name : nested == null ? new String[0] : nested) {
            family.add(target + name.substring(file.getName().length()).replaceFirst("\\.class$", ""));
        }
        Collections.sort(family);
        return family;
    }
}
