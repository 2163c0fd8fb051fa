package dev.unitgen.maven;

import java.io.File;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Build;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.json.JSONArray;
import org.json.JSONObject;

/** Writes a Maven project as the core's {@code Module}. */
final class ModuleDescription {
    private ModuleDescription() {}

    static JSONObject of(MavenProject project, MavenProject top, CompilerSettings compiler)
            throws MojoFailureException {
        // Source roots that other plugins add exist only in the forked build. Test dependencies do not.
        MavenProject compiled = project.getExecutionProject();
        Build build = compiled.getBuild();
        return new JSONObject()
                .put("name", project.getArtifactId())
                .put("baseDir", project.getBasedir().getPath())
                .put("buildDir", build.getDirectory())
                .put("reactorBuildDir", top.getBuild().getDirectory())
                .put("classesDir", build.getOutputDirectory())
                .put("testClassesDir", build.getTestOutputDirectory())
                .put("sourceRoots", compiled.getCompileSourceRoots())
                .put("testSourceDir", build.getTestSourceDirectory())
                .put("dependencies", dependencies(project.getArtifacts()))
                .put("encoding", compiler.encoding())
                .putOpt("release", compiler.release());
    }

    static JSONArray dependencies(Iterable<Artifact> artifacts) {
        JSONArray dependencies = new JSONArray();
        for (Artifact one : artifacts) {
            if (one.getArtifactHandler().isAddedToClasspath() && one.getFile() != null) {
                dependencies.put(
                        dependency(one.getGroupId(), one.getArtifactId(), one.getBaseVersion(), one.getFile()));
            }
        }
        return dependencies;
    }

    static JSONObject dependency(String group, String artifact, String version, File file) {
        return new JSONObject()
                .put("group", group)
                .put("artifact", artifact)
                .put("version", version)
                .put("path", file.getAbsolutePath());
    }
}
