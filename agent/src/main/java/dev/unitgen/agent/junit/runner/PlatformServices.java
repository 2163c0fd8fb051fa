package dev.unitgen.agent.junit.runner;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The project as JUnit's own set-up sees it: with the extensions that stop a launch, and each look-up made once. */
final class PlatformServices extends ClassLoader {
    private static final String EXTENSIONS = "META-INF/services/org.junit.jupiter.api.extension.Extension";
    private static final String LISTENERS = "META-INF/services/org.junit.platform.launcher.TestExecutionListener";
    /** Named as text, because it cannot be loaded without Jupiter. */
    private static final String SKIP = "dev.unitgen.agent.junit.runner.SkipExtension";

    private static final String SINCE_5_8 = "org/junit/jupiter/api/extension/DynamicTestInvocationContext.class";

    private final URLClassLoader project;
    private final boolean detectsExtensions;
    private final Map<String, List<URL>> found = new ConcurrentHashMap<>();

    PlatformServices(URLClassLoader project, boolean detectsExtensions) {
        super(project);
        this.project = project;
        this.detectsExtensions = detectsExtensions;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return name.startsWith(SKIP) ? Class.forName(name) : super.findClass(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        if (!found.containsKey(name)) {
            found.put(name, find(name));
        }
        return Collections.enumeration(found.get(name));
    }

    private List<URL> find(String name) throws IOException {
        if (!name.equals(EXTENSIONS)) {
            // The listeners of libraries would write a report for every launch.
            return Collections.list(name.equals(LISTENERS) ? project.findResources(name) : project.getResources(name));
        }
        List<URL> lists = detectsExtensions ? Collections.list(project.getResources(name)) : new ArrayList<>();
        lists.add(0, inMemory(project.getResource(SINCE_5_8) == null ? SKIP : SKIP + "\n" + SKIP + "$DynamicTests"));
        return lists;
    }

    private static URL inMemory(String text) throws IOException {
        return new URL(null, "unitgen:extensions", new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) {
                return new URLConnection(url) {
                    @Override
                    public void connect() {}

                    @Override
                    public InputStream getInputStream() {
                        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
                    }
                };
            }
        });
    }
}
