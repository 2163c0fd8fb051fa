package dev.unitgen.agent.junit;

import java.net.URL;
import java.net.URLClassLoader;

/** Defines the runners anew below the project's dependencies, so that they link against the project's JUnit. */
final class RunnerLoader extends URLClassLoader {
    private static final String SHARED = "dev.unitgen.agent.junit.";
    private static final String RUNNERS = SHARED + "runner.";

    RunnerLoader(ClassLoader dependencies) {
        super(new URL[] {Runner.class.getProtectionDomain().getCodeSource().getLocation()}, dependencies);
    }

    static Runner load(String framework, ClassLoader dependencies) throws ReflectiveOperationException {
        Class<?> runner = new RunnerLoader(dependencies).loadClass(RUNNERS + framework + "Runner");
        return (Runner) runner.getConstructor().newInstance();
    }

    Framework framework(String name, URLClassLoader project, SuiteSettings settings) {
        try {
            return (Framework) loadClass(RUNNERS + name + "Framework")
                    .getConstructor(URLClassLoader.class, SuiteSettings.class)
                    .newInstance(project, settings);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("cannot start the test framework " + name, failure);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean shared = name.startsWith(SHARED) && !name.startsWith(RUNNERS);
        return shared ? Runner.class.getClassLoader().loadClass(name) : super.loadClass(name, resolve);
    }
}
