package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.Goal;
import dev.unitgen.agent.instrument.MethodName;
import dev.unitgen.agent.runtime.ProjectInUse;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.List;

/**
 * One life of the project's classes and their static state. They come before the dependencies, as in Maven. A loader
 * has goals if it was made for a target, and methods and mutants if it was made with mutants.
 */
public final class ProjectLoader extends DefiningLoader {
    private final RewrittenClasses classes;
    private final URL origin;

    ProjectLoader(URL[] folders, ClassLoader dependencies, RewrittenClasses classes) {
        super(folders, dependencies);
        this.classes = classes;
        this.origin = folders[folders.length - 1];
    }

    /** The goals of the target and its nested classes, by number. */
    public List<Goal> goals() {
        return ((InstrumentedClasses) classes).targetGoals;
    }

    /** The target's last goals are its mutants, in the order of their numbers. */
    public int firstMutantGoal() {
        return ((InstrumentedClasses) classes).firstMutantGoal;
    }

    /** The goals of every class loaded so far, by number. */
    public List<Goal> allGoals() {
        return ((InstrumentedClasses) classes).allGoals();
    }

    public void writeGoals(Output out) {
        out.i32(goals().size());
        for (Goal goal : goals()) {
            out.u8(goal.kind.ordinal()).string(goal.className).string(goal.method);
            out.string(goal.descriptor).i32(goal.line).string(goal.mutation);
        }
    }

    /** The methods of every project and test class, by a number that is the same in every worker. */
    public List<MethodName> methods() {
        return ((MutatedClasses) classes).methods();
    }

    /** Such a mutant exists only in a loader that loads its class while the mutant is turned on. */
    public boolean needsOwnLoad(int mutant) {
        return ((MutatedClasses) classes).needsOwnLoad(mutant);
    }

    /** Defines a class made at run time, beside the project's own. */
    public Class<?> define(String name, byte[] bytes) {
        return define(name, bytes, origin);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> own = ownClass(name);
        return own != null ? own : super.loadClass(name, resolve);
    }

    /** Null for a class that is not the project's and has not been asked for before. */
    synchronized Class<?> ownClass(String name) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null || name.startsWith("java.")) {
            return loaded;
        }
        Watchdog.progress();
        try {
            byte[] bytes = classes.bytesOf(name);
            return bytes == null
                    ? null
                    : define(name, bytes, classes.folderOf(name).toURI().toURL());
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    /** From Java 9, a named module asks for its classes so. */
    protected Class<?> findClass(String module, String name) {
        try {
            return ownClass(name);
        } catch (ClassNotFoundException unreadable) {
            return null;
        }
    }

    /** From Java 9, a named module asks for its resources so. */
    protected URL findResource(String module, String name) {
        return findResource(name);
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        // The libraries' loader then lists the project's own as well, and first.
        return ProjectInUse.get() != null ? getParent().getResources(name) : super.getResources(name);
    }
}
