package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.LibraryBudgets;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;

/** The dependencies' classes. It lies above the system loader, so the user's code never sees the agent's libraries. */
final class DependencyLoader extends DefiningLoader {
    private final boolean budgeted;

    DependencyLoader(URL[] jars, boolean budgeted) {
        super(jars, ClassLoader.getSystemClassLoader().getParent());
        this.budgeted = budgeted;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        // A library's first use is slow, but it is no hang.
        Watchdog.progress();
        URL file = budgeted ? findResource(name.replace('.', '/') + ".class") : null;
        if (file == null) {
            return super.findClass(name);
        }
        try (InputStream bytes = file.openStream()) {
            return define(name, LibraryBudgets.instrument(bytes), file);
        } catch (IOException | RuntimeException unfit) {
            return super.findClass(name);
        }
    }
}
