package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Runner;
import dev.unitgen.agent.junit.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit 5 and 6 tests, using only what the platform has offered since 1.0. */
public final class JupiterRunner implements Runner {
    private Launcher launcher;

    @Override
    public void run(Class<?> testClass, Selection selection, Listener listener) {
        // Made on first use, under a context loader that finds the engine.
        launcher = launcher == null ? LauncherFactory.create() : launcher;
        PostDiscoveryFilter selected = test -> FilterResult.includedIf(
                nameOf(test.getSource(), selection).map(selection::includes).orElse(true));
        LauncherDiscoveryRequest request = LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors(testClass, selection.only))
                .filters(EngineFilter.includeEngines("junit-jupiter"), selected)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                // With no orderer, methods run in the order of their selectors.
                .configurationParameter("junit.jupiter.testmethod.order.default", "")
                .build();
        launcher.execute(request, new Events(selection, listener));
    }

    @Override
    public Class<?> sample() {
        return Sample.class;
    }

    private static List<DiscoverySelector> selectors(Class<?> testClass, List<String> only) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        if (only.isEmpty()) {
            selectors.add(DiscoverySelectors.selectClass(testClass));
        }
        for (String name : only) {
            Arrays.stream(testClass.getDeclaredMethods())
                    .filter(method -> method.getName().equals(name))
                    .forEach(method -> selectors.add(DiscoverySelectors.selectMethod(testClass, method)));
        }
        return selectors;
    }

    private static Optional<String> nameOf(Optional<TestSource> source, Selection selection) {
        return source.filter(MethodSource.class::isInstance)
                .map(MethodSource.class::cast)
                .map(method -> selection.nameOf(method.getClassName(), method.getMethodName()));
    }

    private static final class Events implements TestExecutionListener {
        private final Selection selection;
        private final Listener listener;
        /** Dynamic tests may have no source, and go by the name of their factory. */
        private String lastMethod;

        Events(Selection selection, Listener listener) {
            this.selection = selection;
            this.listener = listener;
        }

        @Override
        public void executionStarted(TestIdentifier test) {
            nameOf(test.getSource(), selection).ifPresent(name -> {
                lastMethod = name;
                listener.started(name);
            });
        }

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                listener.abandoned();
            } else if (test.isTest() || result.getStatus() == TestExecutionResult.Status.FAILED) {
                String fallback = test.isTest() ? lastMethod : selection.className;
                String name = nameOf(test.getSource(), selection).orElse(fallback);
                listener.finished(name, result.getThrowable().orElse(null));
            }
        }
    }

    static final class Sample {
        @Test
        void rejectsText() {
            Assertions.assertThrows(NumberFormatException.class, () -> Integer.parseInt("text"));
        }
    }
}
