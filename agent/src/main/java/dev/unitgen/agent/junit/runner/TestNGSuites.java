package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.SuiteSettings;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.testng.IAlterSuiteListener;
import org.testng.ITestNGListener;
import org.testng.TestNG;
import org.testng.annotations.BeforeGroups;
import org.testng.annotations.BeforeSuite;
import org.testng.annotations.BeforeTest;
import org.testng.annotations.Factory;
import org.testng.annotations.Test;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** Runs the project's TestNG suites, cut down to one class and to those that set things up for it. */
final class TestNGSuites {
    /** By class name. It outlives the project's loader, so that a fresh one need not load every test class. */
    private static final Map<String, Boolean> SETS_UP_OTHERS = new ConcurrentHashMap<>();

    private final ClassLoader project;
    private final SuiteSettings settings;

    TestNGSuites(ClassLoader project, SuiteSettings settings) {
        this.project = project;
        this.settings = settings;
    }

    static boolean holdsTests(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (declares(owner, Test.class) || declares(owner, Factory.class)) {
                return !Modifier.isAbstract(type.getModifiers());
            }
        }
        return false;
    }

    /** Inherited set-up does not count: every test class may share a base class. */
    static boolean setsUpOthers(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && Stream.of(BeforeSuite.class, BeforeTest.class, BeforeGroups.class)
                        .anyMatch(one -> declares(type, one));
    }

    void run(Class<?> testClass, ITestNGListener... listeners) {
        TestNG testng = new TestNG(false);
        testng.setVerbose(0);
        if (settings.suiteFiles.isEmpty()) {
            XmlSuite suite = new XmlSuite();
            XmlTest test = new XmlTest(suite);
            test.setName("Surefire test");
            settings.testClasses.forEach(name -> test.getXmlClasses().add(new XmlClass(name, false)));
            testng.setXmlSuites(new ArrayList<>(Collections.singleton(suite)));
        } else {
            testng.setTestSuites(settings.suiteFiles);
        }
        IAlterSuiteListener cutting = suites -> suites.forEach(suite -> cut(suite, testClass.getName()));
        testng.addListener(cutting);
        Arrays.stream(listeners).forEach(listener -> testng.addListener(listener));
        testng.run();
    }

    private void cut(XmlSuite suite, String className) {
        suite.setParallel(XmlSuite.ParallelMode.NONE);
        suite.setDataProviderThreadCount(1);
        for (XmlTest test : suite.getTests()) {
            List<XmlClass> classes = new ArrayList<>(test.getXmlClasses());
            test.getXmlPackages().forEach(one -> classes.addAll(one.getXmlClasses()));
            classes.removeIf(one -> !one.getName().equals(className) && !setsUpOthers(one.getName()));
            test.setParallel(XmlSuite.ParallelMode.NONE);
            test.setXmlPackages(new ArrayList<>());
            test.setXmlClasses(classes);
        }
        suite.getChildSuites().forEach(child -> cut(child, className));
    }

    private boolean setsUpOthers(String className) {
        return SETS_UP_OTHERS.computeIfAbsent(className, name -> {
            try {
                return setsUpOthers(project.loadClass(name));
            } catch (ClassNotFoundException | LinkageError broken) {
                return false;
            }
        });
    }

    private static boolean declares(Class<?> type, Class<? extends Annotation> annotation) {
        return type.isAnnotationPresent(annotation)
                || Stream.concat(Arrays.stream(type.getDeclaredMethods()), Arrays.stream(type.getConstructors()))
                        .anyMatch(member -> member.isAnnotationPresent(annotation));
    }
}
