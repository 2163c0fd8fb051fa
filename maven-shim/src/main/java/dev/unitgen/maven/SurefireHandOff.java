package dev.unitgen.maven;

import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Points Surefire and Failsafe at the woven tests, just as they start. Changing the project's test output folder
 * would not do: the compiler would overwrite the woven classes, and a test jar would pack them.
 */
final class SurefireHandOff implements InvocationHandler {
    private static final String TEST_GOALS = "maven-surefire-plugin:test|maven-failsafe-plugin:integration-test";
    private static final String ADDITIONAL = "additionalClasspathElements";

    private final ExecutionListener next;
    private final MavenProject project;
    private final File woven;
    private final Log log;

    private SurefireHandOff(ExecutionListener next, MavenProject project, File woven, Log log) {
        this.next = next;
        this.project = project;
        this.woven = woven;
        this.log = log;
    }

    static void install(MavenProject project, MavenSession session, File woven, Log log) {
        MavenExecutionRequest request = session.getRequest();
        // Modules that are built side by side share the request.
        synchronized (request) {
            request.setExecutionListener((ExecutionListener) Proxy.newProxyInstance(
                    ExecutionListener.class.getClassLoader(),
                    new Class<?>[] {ExecutionListener.class},
                    new SurefireHandOff(request.getExecutionListener(), project, woven, log)));
        }
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        Object result = method.invoke(next, arguments);
        if (method.getName().equals("mojoStarted")) {
            ExecutionEvent event = (ExecutionEvent) arguments[0];
            MojoExecution execution = event.getMojoExecution();
            String goal = execution.getArtifactId() + ":" + execution.getGoal();
            if (event.getProject().equals(project) && goal.matches(TEST_GOALS)) {
                redirect(execution, event.getSession());
            }
        }
        return result;
    }

    private void redirect(MojoExecution execution, MavenSession session) {
        SurefireConfiguration surefire = new SurefireConfiguration(session, execution);
        String folder = surefire.text("testClassesDirectory", "project.build.testOutputDirectory");
        if (!surefire.file(folder).equals(new File(project.getBuild().getTestOutputDirectory())) || !woven.exists()) {
            log.warn("These tests run without oracles: they are not the ones that unitgen:weave left in " + woven);
            return;
        }
        List<String> elements = surefire.list(ADDITIONAL, "maven.test.additionalClasspath");
        elements.add(new File(woven, "aspectjrt.jar").getPath());
        Xpp3Dom additional = new Xpp3Dom(ADDITIONAL);
        elements.forEach(element -> additional.addChild(node("element", element)));

        Xpp3Dom configuration = new Xpp3Dom("configuration");
        configuration.addChild(additional);
        configuration.addChild(node("testClassesDirectory", new File(woven, "test-classes").getPath()));
        for (Xpp3Dom child : execution.getConfiguration().getChildren()) {
            if (configuration.getChild(child.getName()) == null) {
                configuration.addChild(new Xpp3Dom(child));
            }
        }
        execution.setConfiguration(configuration);
        log.info("The tests run under the oracles from the Javadoc.");
    }

    private static Xpp3Dom node(String name, String value) {
        Xpp3Dom node = new Xpp3Dom(name);
        node.setValue(value);
        return node;
    }
}
