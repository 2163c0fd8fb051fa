package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.Aim;
import dev.unitgen.agent.instrument.mutant.MutantTable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** A module's code: dependencies that stay loaded and warm, and project classes that can be loaded afresh. */
public final class ClassPath {
    private final File classesDir;
    private final LibraryLoader dependencies;
    private InstrumentedClasses classes;
    private MutatedClasses mutated;
    private NamedModule module;

    public ClassPath(String classesDir, List<String> dependencies) {
        this(new File(classesDir), new LibraryLoader(urls(dependencies), false));
    }

    private ClassPath(File classesDir, LibraryLoader dependencies) {
        this.classesDir = classesDir;
        this.dependencies = dependencies;
    }

    /** For call sequences, which run without a test framework that a budget could cut short. */
    public ClassPath withBudgetedDependencies() {
        return new ClassPath(classesDir, new LibraryLoader(dependencies.getURLs(), true));
    }

    public ClassLoader dependencies() {
        return dependencies;
    }

    /** A fresh loader, whose first goals are the target's. Loaders made for another target must no longer be used. */
    public ProjectLoader load(Aim aim, List<String> testDirs) throws IOException {
        if (classes == null || !classes.target.equals(aim.target)) {
            classes = new InstrumentedClasses(classesDir, aim);
        }
        return new ProjectLoader(urls(folders(testDirs)), dependencies, classes);
    }

    /** A fresh loader with the mutants of the classes. Loaders made from other arguments must no longer be used. */
    public ProjectLoader loadMutated(List<String> classNames, List<String> operators, List<String> testDirs) {
        return loadWith(Arrays.asList(classNames, operators, testDirs), () -> mutants(classNames, operators), testDirs);
    }

    /** Like {@link #loadMutated}, for a table of swaps. */
    public ProjectLoader loadSwapped(MutantTable swaps, List<String> testDirs) {
        return loadWith(Arrays.asList(swaps, testDirs), () -> swaps, testDirs);
    }

    private ProjectLoader loadWith(List<?> arguments, Supplier<MutantTable> table, List<String> testDirs) {
        if (mutated == null || !mutated.arguments.equals(arguments)) {
            mutated = new MutatedClasses(arguments, new ClassFolders(folders(testDirs)), table.get());
        }
        ProjectLoader loader = new ProjectLoader(urls(folders(testDirs)), dependencies, mutated);
        if (module != null) {
            module.defineIn(loader);
        }
        return loader;
    }

    /** From now on, loaders with mutants define the project's named module. */
    public void useModulePath(List<String> testDirs) throws IOException {
        module = new NamedModule(new ClassFolders(folders(testDirs)));
    }

    MutantTable mutants(List<String> classNames, List<String> operators) {
        if (mutated != null && mutated.arguments.subList(0, 2).equals(Arrays.asList(classNames, operators))) {
            return mutated.table;
        }
        return new MutantTable(classNames, operators, new ClassFolders(folders(Collections.emptyList()))::read);
    }

    List<String> folders(List<String> testDirs) {
        List<String> folders = new ArrayList<>(testDirs);
        folders.add(classesDir.getPath());
        return folders;
    }

    private static URL[] urls(List<String> paths) {
        URL[] urls = new URL[paths.size()];
        for (int i = 0; i < urls.length; i++) {
            try {
                urls[i] = new File(paths.get(i)).toURI().toURL();
            } catch (MalformedURLException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
        return urls;
    }
}
