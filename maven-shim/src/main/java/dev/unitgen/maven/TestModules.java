package dev.unitgen.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Build;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.json.JSONArray;
import org.json.JSONObject;

/** Finds the modules whose tests exercise one module, and compiles those that the build has yet to reach. */
final class TestModules {
    private final MavenProject project;
    private final MavenSession session;
    private final MojoExecution execution;
    private final List<MavenProject> dependents;

    TestModules(MavenProject project, MavenSession session, MojoExecution execution) {
        this.project = project;
        this.session = session;
        this.execution = execution;
        dependents = session.getProjectDependencyGraph().getDownstreamProjects(project, true);
    }

    /** The module itself if it has tests, and the named ones that depend on it; if that is none, all that do. */
    JSONArray describe(List<String> names, LifecycleExecutor lifecycle) throws MojoFailureException {
        for (String name : names) {
            if (session.getProjects().stream()
                    .noneMatch(one -> one.getArtifactId().equals(name))) {
                throw new MojoFailureException("unitgen.testModules names " + name
                        + ", which is not in this build; give its artifact id, and add it to -pl if you use that");
            }
        }
        boolean hasOwn = hasTests(project.getExecutionProject());
        List<MavenProject> others = dependents.stream()
                .filter(one -> names.isEmpty() ? !hasOwn && hasTests(one) : names.contains(one.getArtifactId()))
                .collect(Collectors.toList());
        compile(others, lifecycle);
        JSONArray modules = new JSONArray();
        if (hasOwn) {
            modules.put(describe(project));
        }
        for (MavenProject other : others) {
            // The last plugin of the forked build may have narrowed it.
            other.getExecutionProject().setArtifactFilter(artifact -> true);
            modules.put(describe(other.getExecutionProject()));
        }
        return modules;
    }

    private JSONObject describe(MavenProject module) throws MojoFailureException {
        SurefireConfiguration surefire = new SurefireConfiguration(module, session, execution);
        try {
            JSONObject settings = SurefireSettings.of(surefire, session);
            TestClassPath.describe(settings, surefire, module.getArtifacts(), project, dependents);
            return settings;
        } catch (IOException e) {
            throw new MojoFailureException(
                    "cannot read a file that Surefire's settings name (" + e + "); correct its path in the pom");
        }
    }

    /** Forks the build of these modules and of what they need, as {@code @Execute} does for a goal's own module. */
    private void compile(List<MavenProject> modules, LifecycleExecutor lifecycle) throws MojoFailureException {
        List<MavenProject> needed = new ArrayList<>(modules);
        modules.forEach(one -> needed.addAll(session.getProjectDependencyGraph().getUpstreamProjects(one, true)));
        needed.removeAll(session.getProjectDependencyGraph().getUpstreamProjects(project, true));
        needed.remove(project);
        for (MavenProject module : session.getProjects()) {
            if (needed.contains(module)) {
                compile(module, lifecycle);
            }
        }
    }

    private void compile(MavenProject module, LifecycleExecutor lifecycle) throws MojoFailureException {
        MavenSession ofModule = session.clone();
        ofModule.setCurrentProject(module);
        MojoExecution fork = new MojoExecution(execution.getMojoDescriptor(), execution.getExecutionId());
        try {
            fork.setForkedExecutions(
                    module.getGroupId() + ":" + module.getArtifactId() + ":" + module.getVersion(),
                    lifecycle.calculateExecutionPlan(ofModule, "test-compile").getMojoExecutions());
            lifecycle.executeForkedExecutions(fork, ofModule);
        } catch (Exception e) {
            throw new MojoFailureException("cannot compile " + module.getArtifactId() + ", whose tests exercise "
                    + project.getArtifactId() + ": " + e.getMessage());
        }
    }

    /** Sources in any language lie beside the folder for Java; a module that is compiled may have generated tests. */
    private static boolean hasTests(MavenProject module) {
        Build build = module.getBuild();
        return !module.getPackaging().equals("pom")
                && (holds(new File(build.getTestOutputDirectory()), ".*\\.class")
                        || holds(new File(build.getTestSourceDirectory()), ".*\\.java")
                        || holds(new File(module.getBasedir(), "src/test"), ".*\\.(kt|groovy|scala)"));
    }

    private static boolean holds(File file, String name) {
        File[] children = file.listFiles();
        return children == null
                ? file.getName().matches(name)
                : Arrays.stream(children).anyMatch(child -> holds(child, name));
    }
}
