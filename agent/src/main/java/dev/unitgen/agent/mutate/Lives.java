package dev.unitgen.agent.mutate;

import dev.unitgen.agent.junit.Suites;
import dev.unitgen.agent.junit.TestSuite;
import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Budget;
import dev.unitgen.agent.wire.Input;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The two lives that a worker keeps: a warm one for most mutants, and a short one for whatever needs new classes. */
final class Lives {
    /** Only a full collection frees old classes, and the JVM would rather let its heap grow. */
    private static final int LOADS_PER_COLLECTION = 40;

    /** Never runs anything. */
    final ProjectLoader tables;

    private final Function<List<String>, ProjectLoader> load;
    private final List<String> testDirs;
    private final TestSuite suite;
    private final List<WeakReference<ProjectLoader>> loaders = new ArrayList<>();
    private Life warm;
    private Life brief;
    private int loads;
    private int retained;

    /** {@code load} takes the folders of the tests. */
    Lives(ClassPath classPath, Function<List<String>, ProjectLoader> load, Input in) throws IOException {
        this.load = load;
        testDirs = in.strings();
        if (in.bool()) {
            classPath.useModulePath(testDirs);
        }
        tables = load.apply(testDirs);
        suite = Suites.open(tables, in);
    }

    /** With its static state put back. */
    Life warm() throws IOException {
        warm = restored(warm);
        return warm;
    }

    /** With its static state put back. */
    Life brief() throws IOException {
        brief = restored(brief);
        return brief;
    }

    void endWarm() throws IOException {
        warm = ended(warm);
    }

    void endBrief() throws IOException {
        brief = ended(brief);
    }

    /** How many loaders the last collection left in memory. */
    int retained() {
        return retained;
    }

    private Life restored(Life life) throws IOException {
        // Putting collections back runs their elements' equals and hashCode.
        Budget.reset(Long.MAX_VALUE);
        if (life != null && life.state.restore()) {
            return life;
        }
        ended(life);
        if (++loads % LOADS_PER_COLLECTION == 0) {
            System.gc();
            loaders.removeIf(loader -> loader.get() == null);
            retained = loaders.size();
        }
        ProjectLoader loader = load.apply(testDirs);
        loaders.add(new WeakReference<>(loader));
        return new Life(loader, suite.reopen(loader));
    }

    private static Life ended(Life life) throws IOException {
        if (life != null) {
            life.end();
        }
        return null;
    }
}
