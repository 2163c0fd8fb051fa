package dev.unitgen.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;
import org.json.JSONArray;
import org.json.JSONObject;

/** Adds to the core's {@code Surefire} the class path on which one module's tests meet the code under test. */
final class TestClassPath {
    private TestClassPath() {}

    /** {@code dependents} are the modules that depend on the one under test, whose classes must be loaded with it. */
    static void describe(
            JSONObject settings,
            SurefireConfiguration surefire,
            Iterable<Artifact> artifacts,
            MavenProject tested,
            List<MavenProject> dependents) {
        List<String> dependentDirs = new ArrayList<>();
        if (!surefire.project.getId().equals(tested.getId())) {
            dependentDirs.add(surefire.project.getBuild().getOutputDirectory());
        }
        List<MavenProject> reloaded = new ArrayList<>(dependents);
        reloaded.add(tested);
        List<String> excludes = surefire.list("classpathDependencyExcludes", "maven.test.dependency.excludes");
        List<Artifact> kept = new ArrayList<>();
        for (Artifact artifact : artifacts) {
            MavenProject module = reloaded.stream()
                    .filter(one -> builds(one, artifact))
                    .findAny()
                    .orElse(null);
            if (module == null) {
                kept.add(artifact);
            } else if ("tests".equals(artifact.getClassifier())) {
                dependentDirs.add(module.getBuild().getTestOutputDirectory());
            } else if (module != tested) {
                dependentDirs.add(module.getBuild().getOutputDirectory());
            }
        }
        kept.removeIf(artifact -> excludes.contains(artifact.getGroupId() + ":" + artifact.getArtifactId()));
        JSONArray dependencies = ModuleDescription.dependencies(kept);
        for (String element : surefire.list("additionalClasspathElements", "maven.test.additionalClasspath")) {
            dependencies.put(ModuleDescription.dependency("", "", "", surefire.file(element)));
        }
        settings.put("dependentDirs", dependentDirs)
                .put("dependencies", dependencies)
                .put("engines", engines(surefire));
    }

    private static boolean builds(MavenProject module, Artifact artifact) {
        return module.getGroupId().equals(artifact.getGroupId())
                && module.getArtifactId().equals(artifact.getArtifactId());
    }

    private static List<String> engines(SurefireConfiguration surefire) {
        return surefire.plugin.getDependencies().stream()
                .filter(one -> one.getArtifactId().endsWith("-engine"))
                .map(one -> one.getGroupId() + ":" + one.getArtifactId() + ":" + one.getVersion())
                .collect(Collectors.toList());
    }
}
