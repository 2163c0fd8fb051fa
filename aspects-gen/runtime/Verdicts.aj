package dev.unitgen.oracles;

import org.aspectj.lang.reflect.MethodSignature;

/** Lets the oracles decide how each test method ends. */
public aspect Verdicts implements Oracle {
    pointcut testMethod():
        execution(@(org.junit.Test || org.junit.jupiter.api.Test) !static void *(..))
        || execution(@(@(org.junit.jupiter.api.Test || org.junit.jupiter.api.TestTemplate) *) !static void *(..))
        || execution(public !static void junit.framework.TestCase+.test*());

    void around(Object test): testMethod() && this(test) {
        TestRun run = TestRun.begin();
        if (run == null) {
            proceed(test);
            return;
        }
        Throwable thrown = null;
        try {
            proceed(test);
        } catch (Throwable any) {
            thrown = any;
        }
        run.end(test, ((MethodSignature) thisJoinPointStaticPart.getSignature()).getMethod(), thrown);
    }
}
