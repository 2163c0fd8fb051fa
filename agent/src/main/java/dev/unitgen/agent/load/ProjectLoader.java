package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.Goal;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.net.URL;
import java.util.List;

/** One life of the project's classes and their static state. They come before the dependencies, as in Maven. */
public final class ProjectLoader extends DefiningLoader {
    private final InstrumentedClasses classes;
    private final URL origin;

    ProjectLoader(URL[] folders, ClassLoader dependencies, InstrumentedClasses classes) {
        super(folders, dependencies);
        this.classes = classes;
        this.origin = folders[folders.length - 1];
    }

    /** The goals of the target and its nested classes, by number. */
    public List<Goal> goals() {
        return classes.targetGoals;
    }

    /** The goals of every class loaded so far, by number. */
    public List<Goal> allGoals() {
        return classes.allGoals();
    }

    public void writeGoals(Output out) {
        out.i32(goals().size());
        for (Goal goal : goals()) {
            out.u8(goal.kind.ordinal()).string(goal.className).string(goal.method);
            out.string(goal.descriptor).i32(goal.line);
        }
    }

    /** Defines a class made at run time, beside the project's own. */
    public Class<?> define(String name, byte[] bytes) {
        return define(name, bytes, origin);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        Watchdog.progress();
        try {
            byte[] bytes = name.startsWith("java.") ? null : classes.bytesOf(name);
            return bytes == null ? super.loadClass(name, resolve) : define(name, bytes);
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }
}
