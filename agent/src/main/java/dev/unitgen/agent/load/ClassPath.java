package dev.unitgen.agent.load;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/** A module's code: dependencies that stay loaded and warm, and project classes that can be loaded afresh. */
public final class ClassPath {
    private final File classesDir;
    private final DependencyLoader dependencies;
    private InstrumentedClasses classes;

    public ClassPath(String classesDir, List<String> dependencies) {
        this(new File(classesDir), new DependencyLoader(urls(dependencies), false));
    }

    private ClassPath(File classesDir, DependencyLoader dependencies) {
        this.classesDir = classesDir;
        this.dependencies = dependencies;
    }

    /** For call sequences, which run without a test framework that a budget could cut short. */
    public ClassPath withBudgetedDependencies() {
        return new ClassPath(classesDir, new DependencyLoader(dependencies.getURLs(), true));
    }

    public ClassLoader dependencies() {
        return dependencies;
    }

    /** A fresh loader, whose first goals are the target's. Loaders made for another target must no longer be used. */
    public ProjectLoader load(String targetClass, List<String> testDirs) throws IOException {
        if (classes == null || !classes.target.equals(targetClass)) {
            classes = new InstrumentedClasses(classesDir, targetClass);
        }
        List<String> folders = new ArrayList<>(testDirs);
        folders.add(classesDir.getPath());
        return new ProjectLoader(urls(folders), dependencies, classes);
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
