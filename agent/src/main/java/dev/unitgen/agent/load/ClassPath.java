package dev.unitgen.agent.load;

import dev.unitgen.agent.wire.Watchdog;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** A module's code: dependencies that stay loaded and warm, and project classes that can be loaded afresh. */
public final class ClassPath {
    private final File classesDir;
    private final ClassLoader dependencies;
    private InstrumentedClasses classes;

    public ClassPath(String classesDir, List<String> dependencies) {
        this.classesDir = new File(classesDir);
        // Above the system loader, so that the user's code never sees the agent or its libraries.
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        this.dependencies = new URLClassLoader(urls(dependencies), platform) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                // A library's first use is slow, but it is no hang.
                Watchdog.progress();
                return super.findClass(name);
            }
        };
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
