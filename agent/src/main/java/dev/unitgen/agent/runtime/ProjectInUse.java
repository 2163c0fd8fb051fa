package dev.unitgen.agent.runtime;

import java.net.URLClassLoader;

/** The loader whose tests are running. Under Surefire libraries share it, and so they expect to find its classes. */
public final class ProjectInUse {
    private static volatile URLClassLoader project;

    private ProjectInUse() {}

    public static void set(URLClassLoader loader) {
        project = loader;
    }

    /** Null until the user's tests run. */
    public static URLClassLoader get() {
        return project;
    }

    /** Called by Class.forName, which would tie a name to its first class for the life of the libraries' loader. */
    public static ClassLoader insteadOf(ClassLoader asked) {
        ClassLoader current = project;
        return current != null && asked == current.getParent() ? current : asked;
    }
}
