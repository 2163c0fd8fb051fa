package dev.unitgen.agent.mutate;

import dev.unitgen.agent.junit.Settings;
import dev.unitgen.agent.junit.TestSuite;
import dev.unitgen.agent.junit.TestUnit;
import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.runtime.Initialisers;
import dev.unitgen.agent.statics.Checkpoint;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** One load of the project's classes and its tests, with their static state. */
final class Life implements Initialisers.Listener {
    final Checkpoint state;

    private final ProjectLoader loader;
    private final TestSuite suite;
    private Consumer<Boolean> onInitialiser;

    Life(ProjectLoader loader, TestSuite suite) {
        this.loader = loader;
        this.suite = suite;
        this.state = new Checkpoint(loader);
    }

    /** {@code onInitialiser} hears true as an outermost static initialiser starts, and false as it ends. */
    void launch(
            Function<TestSuite, List<TestUnit>> tests, TestSuite.Listener listener, Consumer<Boolean> onInitialiser) {
        this.onInitialiser = onInitialiser;
        Initialisers.listen(this);
        Settings settings = new Settings();
        try {
            suite.run(tests.apply(suite), listener);
        } finally {
            Initialisers.listen(null);
            settings.restore();
        }
    }

    void end() throws IOException {
        suite.close();
        loader.close();
    }

    @Override
    public void outermostStarted() {
        onInitialiser.accept(true);
        state.initialising();
    }

    @Override
    public void finished(String className, boolean outermost) {
        state.initialised(className, outermost);
        if (outermost) {
            onInitialiser.accept(false);
        }
    }
}
