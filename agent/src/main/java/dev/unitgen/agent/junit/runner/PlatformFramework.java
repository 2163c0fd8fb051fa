package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Framework;
import dev.unitgen.agent.junit.Launch;
import dev.unitgen.agent.junit.SuiteSettings;
import dev.unitgen.agent.junit.TestUnit;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** The tests of Jupiter and of every other engine of the JUnit Platform but the vintage one. */
public final class PlatformFramework implements Framework {
    private static final String JUPITER = "[engine:junit-jupiter]";
    private static final String AUTODETECTION = "junit.jupiter.extensions.autodetection.enabled";

    private final List<Filter<?>> discoveryFilters = new ArrayList<>();
    private final Map<String, String> parameters;
    private final PlatformSession session;

    public PlatformFramework(URLClassLoader project, SuiteSettings settings) throws ReflectiveOperationException {
        discoveryFilters.add(EngineFilter.excludeEngines("junit-vintage"));
        settings.includedTags.forEach(tags -> discoveryFilters.add(TagFilter.includeTags(tags)));
        if (!settings.excludedTags.isEmpty()) {
            discoveryFilters.add(TagFilter.excludeTags(settings.excludedTags));
        }
        parameters = new HashMap<>(settings.parameters);
        boolean detectsExtensions = request()
                .build()
                .getConfigurationParameters()
                .getBoolean(AUTODETECTION)
                .orElse(false);
        parameters.put(AUTODETECTION, "true");
        parameters.put("junit.jupiter.execution.parallel.enabled", "false");
        parameters.put("junit.platform.stacktrace.pruning.enabled", "false");
        session = new PlatformSession(new PlatformServices(project, detectsExtensions));
    }

    @Override
    public String idPrefix() {
        return "[engine:";
    }

    @Override
    public List<TestUnit> discover(Class<?> testClass) {
        List<TestUnit> units = new ArrayList<>();
        // An inner class runs with the class around it.
        if (!testClass.isMemberClass() || Modifier.isStatic(testClass.getModifiers())) {
            TestPlan plan = session.discover(request()
                    .selectors(DiscoverySelectors.selectClass(testClass))
                    .filters(discoveryFilters.toArray(new Filter<?>[0])));
            plan.getRoots().forEach(engine -> collect(plan, engine, testClass.getName(), units));
        }
        return units;
    }

    @Override
    public void launch(Class<?> testClass, Launch launch) {
        LauncherDiscoveryRequestBuilder request = request();
        if (launch.ids().stream().allMatch(id -> id.startsWith(JUPITER))) {
            request.filters(EngineFilter.includeEngines("junit-jupiter"));
            launch.ids().forEach(id -> request.selectors(DiscoverySelectors.selectUniqueId(UniqueId.parse(id))));
        } else {
            // Not every engine can select by id.
            PostDiscoveryFilter wanted = test -> FilterResult.includedIf(isWithin(test, launch.ids()));
            request.selectors(DiscoverySelectors.selectClass(testClass)).filters(discoveryFilters.get(0), wanted);
        }
        session.execute(request, launch);
    }

    @Override
    public void close() throws Exception {
        session.close();
    }

    private LauncherDiscoveryRequestBuilder request() {
        return LauncherDiscoveryRequestBuilder.request().configurationParameters(parameters);
    }

    private static void collect(TestPlan plan, TestIdentifier node, String className, List<TestUnit> units) {
        MethodSource method = (MethodSource)
                node.getSource().filter(MethodSource.class::isInstance).orElse(null);
        if (method != null) {
            String name = TestUnit.nameOf(className, method.getClassName(), method.getMethodName());
            units.add(new TestUnit(node.getUniqueId(), className, name));
        } else if (node.isTest()) {
            units.add(new TestUnit(node.getUniqueId(), className, node.getDisplayName()));
        } else {
            plan.getChildren(node).forEach(child -> collect(plan, child, className, units));
        }
    }

    private static boolean isWithin(TestDescriptor test, Collection<String> ids) {
        return ids.contains(test.getUniqueId().toString())
                || test.getParent().filter(parent -> isWithin(parent, ids)).isPresent();
    }
}
