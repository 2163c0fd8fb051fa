package dev.unitgen.maven;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** How the build compiles the module's tests. */
final class CompilerSettings {
    private final Xpp3Dom configuration;
    private final Properties properties = new Properties();

    CompilerSettings(MavenProject project, MavenSession session) {
        Xpp3Dom configured = project.getGoalConfiguration(
                "org.apache.maven.plugins", "maven-compiler-plugin", "default-testCompile", "testCompile");
        configuration = configured == null ? new Xpp3Dom("configuration") : configured;
        properties.putAll(project.getProperties());
        properties.putAll(session.getSystemProperties());
        properties.putAll(session.getUserProperties());
    }

    /** The language level, or null where the build sets none. */
    Integer release() {
        return Stream.of("testRelease", "release", "testSource", "source")
                .map(name -> setting(name, "maven.compiler." + name))
                .filter(level -> level.matches("(1\\.)?\\d{1,3}"))
                .map(level -> Integer.valueOf(level.replaceFirst("^1\\.", "")))
                .findFirst()
                .orElse(null);
    }

    String encoding() throws MojoFailureException {
        String name = setting("encoding", "project.build.sourceEncoding");
        try {
            return (name.isEmpty() ? Charset.defaultCharset() : Charset.forName(name)).name();
        } catch (IllegalArgumentException e) {
            throw new MojoFailureException(
                    "the source encoding " + name + " is unknown; set project.build.sourceEncoding to one like UTF-8");
        }
    }

    /** What the compiler plugin asks of its own toolchain; empty where it uses the build's. */
    Map<String, String> toolchainRequirements() {
        Map<String, String> requirements = new HashMap<>();
        Xpp3Dom toolchain = configuration.getChild("jdkToolchain");
        if (toolchain != null) {
            for (Xpp3Dom requirement : toolchain.getChildren()) {
                requirements.put(requirement.getName(), requirement.getValue());
            }
        }
        return requirements;
    }

    private String setting(String element, String property) {
        Xpp3Dom child = configuration.getChild(element);
        // A reference to a property that does not exist counts as unset, as it does for the compiler plugin.
        boolean configured =
                child != null && child.getValue() != null && !child.getValue().startsWith("${");
        return (configured ? child.getValue() : properties.getProperty(property, "")).trim();
    }
}
