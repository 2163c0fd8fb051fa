package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Launch;
import java.lang.reflect.Method;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** One launcher for the life of a loader. JUnit sets itself up in {@link PlatformServices}; tests never see that. */
final class PlatformSession {
    /** JUnit builds the extensions that ask about it, so they cannot be handed it. */
    private static volatile Launch running;

    private final PlatformServices services;
    private AutoCloseable session = () -> {};
    private Launcher launcher;

    PlatformSession(PlatformServices services) throws ReflectiveOperationException {
        this.services = services;
        try {
            enter(services);
            // Outside a session, a launcher of 1.8 or later is built anew for each request.
            Method open = LauncherFactory.class.getMethod("openSession");
            session = (AutoCloseable) open.invoke(null);
            launcher = (Launcher) open.getReturnType().getMethod("getLauncher").invoke(session);
        } catch (NoSuchMethodException beforeSessions) {
            launcher = LauncherFactory.create();
        } finally {
            enter(services.getParent());
        }
    }

    static boolean isStopped() {
        Launch launch = running;
        return launch != null && launch.stopped();
    }

    TestPlan discover(LauncherDiscoveryRequestBuilder request) {
        try {
            enter(services);
            return launcher.discover(request.build());
        } finally {
            enter(services.getParent());
        }
    }

    void execute(LauncherDiscoveryRequestBuilder request, Launch launch) {
        try {
            enter(services);
            running = launch;
            launcher.execute(request.build(), new Events(launch));
        } finally {
            running = null;
            enter(services.getParent());
        }
    }

    void close() throws Exception {
        session.close();
    }

    private static void enter(ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
    }

    private final class Events implements TestExecutionListener {
        private final Launch launch;

        Events(Launch launch) {
            this.launch = launch;
        }

        @Override
        public void executionStarted(TestIdentifier test) {
            if (!test.getParentId().isPresent()) {
                // An engine has loaded its extensions by the time it starts.
                enter(services.getParent());
            }
            launch.start(test.getUniqueId());
        }

        @Override
        public void executionSkipped(TestIdentifier test, String reason) {
            launch.start(test.getUniqueId());
            launch.finish(test.getUniqueId());
        }

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                launch.fail(result.getThrowable().orElseGet(() -> new AssertionError("the test failed")));
            } else if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL && test.isTest()) {
                launch.pass();
            }
            launch.finish(test.getUniqueId());
            if (!test.getParentId().isPresent()) {
                enter(services);
            }
        }
    }
}
