package dev.unitgen.oracles;

import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** What the oracles saw during one test method, and the verdict that follows from it. */
public final class TestRun implements Oracle {
    private static final ThreadLocal<TestRun> CURRENT = new InheritableThreadLocal<>();

    private final Thread thread = Thread.currentThread();
    private final Set<Throwable> promised = Collections.newSetFromMap(new IdentityHashMap<>());
    private AssertionError violation;
    private String brokenPrecondition;

    private TestRun() {}

    /** Null for a test method that another one calls. */
    public static TestRun begin() {
        TestRun outer = CURRENT.get();
        if (outer != null && outer.thread == Thread.currentThread()) {
            return null;
        }
        CURRENT.set(new TestRun());
        return CURRENT.get();
    }

    /** Outside a test method, what is recorded is dropped. */
    static TestRun current() {
        TestRun run = CURRENT.get();
        return run == null ? new TestRun() : run;
    }

    synchronized void promised(Throwable thrown) {
        promised.add(thrown);
    }

    synchronized void brokePrecondition(String report) {
        brokenPrecondition = brokenPrecondition == null ? report : brokenPrecondition;
    }

    /** Kept, so that a test which catches the error fails all the same. */
    synchronized AssertionError violated(AssertionError error) {
        violation = violation == null ? error : violation;
        return error;
    }

    /** Returns if the test passes. {@code thrown} is what its body threw, or null. */
    public synchronized void end(Object test, Method method, Throwable thrown) {
        CURRENT.remove();
        if (violation != null) {
            throw Traces.tidy(violation);
        }
        if (thrown == null) {
            return;
        }
        if (Frameworks.expects(test, method, thrown)) {
            TestRun.<RuntimeException>raise(thrown);
        } else if (promised.contains(thrown)) {
            System.out.println("unitgen: " + method.getName() + " passes, since the Javadoc promises its " + thrown);
        } else if (brokenPrecondition != null) {
            String reason = "invalid test: " + brokenPrecondition;
            System.out.println("unitgen: " + method.getName() + " is skipped as an " + reason);
            TestRun.<RuntimeException>raise(Frameworks.skip(method, reason, thrown));
        } else {
            TestRun.<RuntimeException>raise(thrown);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void raise(Throwable thrown) throws T {
        throw (T) Traces.tidy(thrown);
    }
}
