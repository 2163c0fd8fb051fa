package dev.unitgen.maven;

import java.util.stream.Collectors;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Lists the goals and their options. */
@Mojo(name = "help", requiresProject = false, aggregator = true, threadSafe = true)
public final class HelpMojo extends AbstractMojo {
    @Parameter(defaultValue = "${plugin}", readonly = true)
    private PluginDescriptor plugin;

    @Override
    public void execute() {
        getLog().info(plugin.getName() + " " + plugin.getVersion() + ": " + plugin.getDescription());
        getLog().info("");
        getLog().info("Goals");
        for (MojoDescriptor goal : plugin.getMojos()) {
            getLog().info(String.format("  %-17s%s", goal.getFullGoalName(), oneLine(goal.getDescription())));
        }
        getLog().info("");
        getLog().info("Options, as -Dunitgen.NAME=VALUE or as <NAME> in the plugin's configuration");
        plugin.getMojos().stream()
                .flatMap(goal -> goal.getParameters().stream())
                .filter(option -> option.isEditable())
                .distinct()
                .sorted((a, b) -> a.getName().compareTo(b.getName()))
                .forEach(option -> {
                    getLog().info("  " + option.getName() + " (" + goalsWith(option.getName()) + ")");
                    getLog().info("      " + oneLine(option.getDescription()) + mention(option.getDefaultValue()));
                });
    }

    private String goalsWith(String option) {
        return plugin.getMojos().stream()
                .filter(goal -> goal.getParameterMap().containsKey(option))
                .map(MojoDescriptor::getGoal)
                .collect(Collectors.joining(", "));
    }

    private static String mention(String defaultValue) {
        return defaultValue == null || defaultValue.startsWith("${") ? "" : " Default: " + defaultValue;
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ");
    }
}
