package dev.unitgen.agent.junit.runner;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;

/** Skips what is left of a launch that was stopped, which JUnit 5 has no other way to do. */
public final class SkipExtension implements ExecutionCondition {
    private static final ConditionEvaluationResult SKIP = ConditionEvaluationResult.disabled("the run was stopped");
    private static final ConditionEvaluationResult RUN = ConditionEvaluationResult.enabled("the run goes on");

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return PlatformSession.isStopped() ? SKIP : RUN;
    }

    /** Conditions are not asked about dynamic tests. Loaded only from Jupiter 5.8 on. */
    public static final class DynamicTests implements InvocationInterceptor {
        @Override
        public void interceptDynamicTest(
                Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
                throws Throwable {
            if (PlatformSession.isStopped()) {
                invocation.skip();
            } else {
                invocation.proceed();
            }
        }
    }
}
