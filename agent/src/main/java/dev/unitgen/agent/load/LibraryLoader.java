package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.LibraryBudgets;
import dev.unitgen.agent.runtime.ProjectInUse;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The project's dependencies, which stay loaded. While the user's tests run, they see the project too. */
final class LibraryLoader extends DefiningLoader {
    static {
        // It calls down into the project's loader, which calls up into it.
        registerAsParallelCapable();
    }

    private final boolean budgeted;

    LibraryLoader(URL[] jars, boolean budgeted) {
        // Above the system loader, so that the user's code never sees the agent or its libraries.
        super(jars, ClassLoader.getSystemClassLoader().getParent());
        this.budgeted = budgeted;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        // A library's first use is slow, but it is no hang.
        Watchdog.progress();
        try {
            return budgeted ? findBudgeted(name) : super.findClass(name);
        } catch (ClassNotFoundException notInLibraries) {
            ProjectLoader project = (ProjectLoader) ProjectInUse.get();
            Class<?> own = project == null ? null : project.ownClass(name);
            if (own == null) {
                throw notInLibraries;
            }
            return own;
        }
    }

    private Class<?> findBudgeted(String name) throws ClassNotFoundException {
        URL file = super.findResource(name.replace('.', '/') + ".class");
        if (file == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream bytes = file.openStream()) {
            return define(name, LibraryBudgets.instrument(bytes), file);
        } catch (IOException | RuntimeException unfit) {
            return super.findClass(name);
        }
    }

    @Override
    public URL findResource(String name) {
        URLClassLoader project = ProjectInUse.get();
        URL own = project == null ? null : project.findResource(name);
        return own != null ? own : super.findResource(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        URLClassLoader project = ProjectInUse.get();
        List<URL> found = project == null ? new ArrayList<>() : Collections.list(project.findResources(name));
        found.addAll(Collections.list(super.findResources(name)));
        return Collections.enumeration(found);
    }
}
