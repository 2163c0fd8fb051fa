package dev.unitgen.maven;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.json.JSONObject;

/** Writes how a module's tests are run as the core's {@code Surefire}, but for the class path. */
final class SurefireSettings {
    private SurefireSettings() {}

    static JSONObject of(SurefireConfiguration surefire, MavenSession session) throws IOException {
        Build build = surefire.project.getBuild();
        Properties parameters = new Properties();
        parameters.load(new StringReader(surefire.map("properties").getOrDefault("configurationParameters", "")));
        return new JSONObject()
                .put("module", surefire.project.getArtifactId())
                .put("buildDir", build.getDirectory())
                .put("testClassesDir", build.getTestOutputDirectory())
                .put(
                        "workingDirectory",
                        surefire.file(surefire.text("workingDirectory", "basedir"))
                                .getPath())
                .put("argLine", surefire.text("argLine", "argLine"))
                .put(
                        "enableAssertions",
                        !surefire.text("enableAssertions", "enableAssertions").equals("false"))
                .put(
                        "useModulePath",
                        !surefire.text("useModulePath", "surefire.useModulePath")
                                .equals("false"))
                .put("systemProperties", systemProperties(surefire, session))
                .put("environment", surefire.map("environmentVariables"))
                .put(
                        "excludedEnvironment",
                        surefire.list("excludedEnvironmentVariables", "surefire.excludedEnvironmentVariables"))
                .put("includes", patterns(surefire, "includes"))
                .put("excludes", patterns(surefire, "excludes"))
                .put("test", surefire.text("test", "test"))
                .put("groups", surefire.text("groups", "groups"))
                .put("excludedGroups", surefire.text("excludedGroups", "excludedGroups"))
                .put("configurationParameters", parameters)
                .put("suiteFiles", suiteFiles(surefire));
    }

    /** Later sources win, in Surefire's order. */
    private static Map<Object, Object> systemProperties(SurefireConfiguration surefire, MavenSession session)
            throws IOException {
        Map<Object, Object> all = new HashMap<>(surefire.map("systemProperties"));
        File file = surefire.file(surefire.text("systemPropertiesFile", "surefire.systemPropertiesFile"));
        if (file.isFile()) {
            Properties inFile = new Properties();
            inFile.load(new ByteArrayInputStream(Files.readAllBytes(file.toPath())));
            all.putAll(inFile);
        }
        all.putAll(surefire.map("systemPropertyVariables"));
        session.getUserProperties().forEach((name, value) -> {
            if (!name.toString().startsWith("unitgen.") && !name.equals("selectClass")) {
                all.put(name, value.toString());
            }
        });
        all.put("basedir", surefire.project.getBasedir().getPath());
        all.put("localRepository", session.getLocalRepository().getBasedir());
        return all;
    }

    private static List<String> patterns(SurefireConfiguration surefire, String kind) throws IOException {
        List<String> patterns = new ArrayList<>(surefire.list(kind, "surefire." + kind));
        String file = surefire.text(kind + "File", "surefire." + kind + "File");
        if (!file.isEmpty()) {
            Files.readAllLines(surefire.file(file).toPath()).stream()
                    .map(String::trim)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .forEach(patterns::add);
        }
        return patterns;
    }

    private static List<String> suiteFiles(SurefireConfiguration surefire) {
        return surefire.list("suiteXmlFiles", "surefire.suiteXmlFiles").stream()
                .filter(path -> surefire.text("test", "test").isEmpty())
                .map(path -> surefire.file(path).getPath())
                .collect(Collectors.toList());
    }
}
