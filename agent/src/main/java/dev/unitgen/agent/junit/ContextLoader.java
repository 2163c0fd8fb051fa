package dev.unitgen.agent.junit;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;

/**
 * The context loader during tests. It hides the listeners and filters that register themselves with the launcher,
 * which old launchers have no switch for: they write reports and start servers.
 */
final class ContextLoader extends ClassLoader {
    private static final String LAUNCHER_SERVICES = "META-INF/services/org.junit.platform.launcher.";

    ContextLoader(ClassLoader project) {
        super(project);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.startsWith(LAUNCHER_SERVICES) ? Collections.emptyEnumeration() : super.getResources(name);
    }
}
