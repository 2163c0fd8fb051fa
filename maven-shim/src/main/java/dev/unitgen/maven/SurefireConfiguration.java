package dev.unitgen.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The values that Maven would give to Surefire's parameters in one module. */
final class SurefireConfiguration {
    /** Surefire itself replaces the second kind, late enough to see what other plugins have set. */
    private static final Pattern REFERENCE = Pattern.compile("[$@]\\{([^}]+)}");

    /** The module after the forked build, in which plugins such as JaCoCo's have set their properties. */
    final MavenProject project;

    final Plugin plugin;

    private final Xpp3Dom configuration;
    private final PluginParameterExpressionEvaluator evaluator;

    SurefireConfiguration(MavenProject module, MavenSession session, MojoExecution execution) {
        project = module.getExecutionProject();
        Plugin declared = project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
        plugin = declared == null ? new Plugin() : declared;
        MavenSession ofModule = session.clone();
        ofModule.setCurrentProject(project);
        evaluator = new PluginParameterExpressionEvaluator(ofModule, execution);
        Object configured = plugin.getExecutions().stream()
                .filter(this::runsTests)
                .findFirst()
                .map(PluginExecution::getConfiguration)
                .orElse(plugin.getConfiguration());
        configuration = configured == null ? new Xpp3Dom("configuration") : (Xpp3Dom) configured;
    }

    /** Those of an execution of Surefire or Failsafe that is about to start. */
    SurefireConfiguration(MavenSession session, MojoExecution starting) {
        project = session.getCurrentProject();
        plugin = starting.getPlugin();
        evaluator = new PluginParameterExpressionEvaluator(session, starting);
        configuration = starting.getConfiguration();
    }

    /** The element's text, else the property's, else nothing. */
    String text(String element, String property) {
        Xpp3Dom child = configuration.getChild(element);
        return resolve(child == null || child.getValue() == null ? "${" + property + "}" : child.getValue());
    }

    /** The texts of the element's children, else the comma-separated parts of its text. */
    List<String> list(String element, String property) {
        List<String> values = new ArrayList<>();
        children(element).forEach(child -> values.add(resolve(child.getValue())));
        if (values.isEmpty()) {
            values.addAll(Arrays.asList(text(element, property).split("\\s*,\\s*")));
        }
        values.removeIf(String::isEmpty);
        return values;
    }

    /** Reads both {@code <key>value</key>} and {@code <property>} with a name and a value. */
    Map<String, String> map(String element) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Xpp3Dom child : children(element)) {
            Xpp3Dom name = child.getChild("name");
            Xpp3Dom value = name == null ? child : child.getChild("value");
            values.put(
                    name == null ? child.getName() : name.getValue(), value == null ? "" : resolve(value.getValue()));
        }
        return values;
    }

    private List<Xpp3Dom> children(String element) {
        Xpp3Dom parent = configuration.getChild(element);
        return Arrays.asList(parent == null ? new Xpp3Dom[0] : parent.getChildren());
    }

    File file(String path) {
        return project.getBasedir().toPath().resolve(path).toFile();
    }

    private boolean runsTests(PluginExecution execution) {
        Xpp3Dom settings = (Xpp3Dom) execution.getConfiguration();
        boolean skipped = settings != null
                && Arrays.stream(settings.getChildren())
                        .anyMatch(one -> one.getName().matches("skip|skipTests") && "true".equals(one.getValue()));
        return execution.getGoals().contains("test") && !"none".equals(execution.getPhase()) && !skipped;
    }

    /** A property that nothing has set counts as empty: it often comes from a plugin that did not run. */
    private String resolve(String text) {
        // The value of a property may hold a late reference.
        return text == null ? "" : replaceReferences(replaceReferences(text));
    }

    private String replaceReferences(String text) {
        Matcher references = REFERENCE.matcher(text);
        StringBuffer resolved = new StringBuffer();
        while (references.find()) {
            references.appendReplacement(resolved, Matcher.quoteReplacement(valueOf(references.group(1))));
        }
        return references.appendTail(resolved).toString().trim();
    }

    private String valueOf(String property) {
        if (property.equals("surefire.forkNumber") || property.equals("surefire.threadNumber")) {
            return "${surefire.forkNumber}";
        }
        try {
            Object value = evaluator.evaluate("${" + property + "}");
            return value == null ? "" : value.toString();
        } catch (ExpressionEvaluationException e) {
            throw new IllegalArgumentException("cannot evaluate " + property + " in Surefire's settings", e);
        }
    }
}
