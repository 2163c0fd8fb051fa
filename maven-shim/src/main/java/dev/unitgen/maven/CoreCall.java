package dev.unitgen.maven;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** One call into the native core, and the methods by which the core calls back, from any of its threads. */
final class CoreCall {
    private static final long SECONDS_TO_STOP = 5;

    private final Log log;
    private final Resolver resolver;
    private final CountDownLatch returned = new CountDownLatch(1);
    private volatile boolean shuttingDown;

    CoreCall(Log log, Resolver resolver) {
        this.log = log;
        this.resolver = resolver;
    }

    void execute(String request) throws MojoFailureException {
        Thread hook = new Thread(this::cancelAndWait, "unitgen-cancel");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            String failure = run(request);
            if (failure != null) {
                throw new MojoFailureException(failure);
            }
        } finally {
            returned.countDown();
            remove(hook);
        }
    }

    /** Holds up the JVM's exit, so that the core can reap its workers and finish the file it is writing. */
    private void cancelAndWait() {
        shuttingDown = true;
        try {
            returned.await(SECONDS_TO_STOP, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The JVM is shutting down, and the hook has been started.
        }
    }

    /** Returns null, or why the run failed. A panic is thrown as a RuntimeException. */
    private native String run(String request);

    /** Polled by jni-bridge, on the thread that called {@link #run}. */
    private boolean isCancelled() {
        return shuttingDown || Thread.currentThread().isInterrupted();
    }

    /** Called by jni-bridge. */
    private synchronized void log(boolean warning, String message) {
        for (String line : message.split("\n")) {
            if (warning) {
                log.warn(line);
            } else {
                log.info(line);
            }
        }
    }

    /** Called by jni-bridge. */
    private String[] resolve(String coordinates) throws DependencyResolutionException {
        // A thread attached from native code has no context loader, and Maven finds its transports through it.
        Thread.currentThread().setContextClassLoader(CoreCall.class.getClassLoader());
        return resolver.resolve(coordinates);
    }
}
