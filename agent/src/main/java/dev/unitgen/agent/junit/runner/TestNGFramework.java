package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Framework;
import dev.unitgen.agent.junit.Launch;
import dev.unitgen.agent.junit.SuiteSettings;
import dev.unitgen.agent.junit.TestUnit;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.TestListenerAdapter;

/** The tests of TestNG. Each unit gets a run of its own, since TestNG does not say whose set-up it is running. */
public final class TestNGFramework implements Framework {
    private static final String PREFIX = "testng:";

    private final SuiteSettings settings;
    private final TestNGSuites suites;

    public TestNGFramework(URLClassLoader project, SuiteSettings settings) {
        this.settings = settings;
        this.suites = new TestNGSuites(project, settings);
    }

    @Override
    public String idPrefix() {
        return PREFIX;
    }

    @Override
    public List<TestUnit> discover(Class<?> testClass) {
        Set<TestUnit> units = new LinkedHashSet<>();
        IMethodInterceptor listing = (methods, context) -> {
            for (IMethodInstance instance : methods) {
                ITestNGMethod method = instance.getMethod();
                Class<?> owner = method.getTestClass().getRealClass();
                boolean isOwn = owner == testClass || !TestNGSuites.setsUpOthers(owner);
                if (isOwn && Groups.admit(settings, Arrays.asList(method.getGroups()))) {
                    String name = TestUnit.nameOf(testClass.getName(), owner.getName(), method.getMethodName());
                    units.add(new TestUnit(idOf(testClass, method), testClass.getName(), name));
                }
            }
            return Collections.emptyList();
        };
        if (TestNGSuites.holdsTests(testClass)) {
            suites.run(testClass, listing);
        }
        return new ArrayList<>(units);
    }

    @Override
    public void launch(Class<?> testClass, Launch launch) {
        for (String id : launch.ids()) {
            if (!launch.stopped()) {
                IMethodInterceptor choosing = (methods, context) -> withPrerequisites(testClass, id, methods);
                launch.start(id);
                suites.run(testClass, choosing, new Events(launch));
                launch.finish(id);
            }
        }
    }

    private static String idOf(Class<?> testClass, ITestNGMethod method) {
        return PREFIX + testClass.getName() + "/" + method.getTestClass().getName() + "#" + method.getMethodName();
    }

    private static List<IMethodInstance> withPrerequisites(Class<?> testClass, String id, List<IMethodInstance> all) {
        List<IMethodInstance> chosen = new ArrayList<>(all);
        chosen.removeIf(one -> !idOf(testClass, one.getMethod()).equals(id));
        for (int i = 0; i < chosen.size(); i++) {
            for (IMethodInstance other : all) {
                if (dependsOn(chosen.get(i).getMethod(), other.getMethod()) && !chosen.contains(other)) {
                    chosen.add(other);
                }
            }
        }
        return chosen;
    }

    private static boolean dependsOn(ITestNGMethod method, ITestNGMethod other) {
        return Arrays.stream(method.getMethodsDependedUpon())
                        .anyMatch(name -> other.getMethodName().matches(name.substring(name.lastIndexOf('.') + 1)))
                || Arrays.stream(method.getGroupsDependedUpon())
                        .anyMatch(name -> Arrays.stream(other.getGroups()).anyMatch(group -> group.matches(name)));
    }

    private static final class Events extends TestListenerAdapter implements IInvokedMethodListener {
        private final Launch launch;

        Events(Launch launch) {
            this.launch = launch;
        }

        @Override
        public void beforeInvocation(IInvokedMethod method, ITestResult result) {
            if (method.isTestMethod() && launch.stopped()) {
                throw new SkipException("the run was stopped");
            }
        }

        @Override
        public void afterInvocation(IInvokedMethod method, ITestResult result) {}

        @Override
        public void onTestSuccess(ITestResult result) {
            launch.pass();
        }

        @Override
        public void onTestFailure(ITestResult result) {
            launch.fail(result.getThrowable() == null ? new AssertionError("the test failed") : result.getThrowable());
        }

        @Override
        public void onConfigurationFailure(ITestResult result) {
            onTestFailure(result);
        }
    }
}
