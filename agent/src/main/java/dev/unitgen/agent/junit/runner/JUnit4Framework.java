package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.Framework;
import dev.unitgen.agent.junit.Launch;
import dev.unitgen.agent.junit.SuiteSettings;
import dev.unitgen.agent.junit.TestUnit;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;

/** The tests of JUnit 3 and 4. */
public final class JUnit4Framework implements Framework {
    private static final String PREFIX = "junit4:";

    private final SuiteSettings settings;

    public JUnit4Framework(URLClassLoader project, SuiteSettings settings) {
        this.settings = settings;
    }

    @Override
    public String idPrefix() {
        return PREFIX;
    }

    @Override
    public List<TestUnit> discover(Class<?> testClass) {
        Set<TestUnit> units = new LinkedHashSet<>();
        if (holdsTests(testClass)) {
            for (Description test : leaves(Request.aClass(testClass).getRunner().getDescription())) {
                if (isChosen(test)) {
                    String name = TestUnit.nameOf(testClass.getName(), test.getClassName(), methodOf(test));
                    units.add(new TestUnit(idOf(testClass, test), testClass.getName(), name));
                }
            }
        }
        return new ArrayList<>(units);
    }

    @Override
    public void launch(Class<?> testClass, Launch launch) {
        new JUnit4Launch(testClass, launch, new ArrayList<>(launch.ids())).run();
    }

    static String idOf(Class<?> testClass, Description test) {
        return PREFIX + testClass.getName() + "/" + test.getClassName() + "#" + methodOf(test);
    }

    static List<Description> leaves(Description node) {
        List<Description> leaves = new ArrayList<>();
        if (node.isTest()) {
            leaves.add(node);
        }
        node.getChildren().forEach(child -> leaves.addAll(leaves(child)));
        return leaves;
    }

    /** Without the case of a parameterized test, which follows in brackets. */
    private static String methodOf(Description test) {
        String name = test.getMethodName() == null ? "" : test.getMethodName();
        int end = 0;
        while (end < name.length() && name.charAt(end) != '[' && name.charAt(end) != '(') {
            end++;
        }
        return name.substring(0, end).trim();
    }

    private static boolean holdsTests(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && (type.isAnnotationPresent(RunWith.class)
                        || junit.framework.Test.class.isAssignableFrom(type)
                        || Arrays.stream(type.getMethods()).anyMatch(JUnit4Framework::isTestOrSuite));
    }

    private static boolean isTestOrSuite(Method method) {
        return method.isAnnotationPresent(Test.class)
                || (method.getName().equals("suite") && Modifier.isStatic(method.getModifiers()));
    }

    private boolean isChosen(Description test) {
        if (settings.includedTags.isEmpty() && settings.excludedTags.isEmpty()) {
            return true;
        }
        List<String> categories = new ArrayList<>();
        Class<?> owner = test.getTestClass();
        for (Category category : Arrays.asList(
                test.getAnnotation(Category.class), owner == null ? null : owner.getAnnotation(Category.class))) {
            if (category != null) {
                Arrays.stream(category.value()).forEach(type -> addWithSupertypes(type, categories));
            }
        }
        return Groups.admit(settings, categories);
    }

    private static void addWithSupertypes(Class<?> type, List<String> names) {
        if (type != null) {
            names.add(type.getName());
            addWithSupertypes(type.getSuperclass(), names);
            Arrays.stream(type.getInterfaces()).forEach(parent -> addWithSupertypes(parent, names));
        }
    }
}
