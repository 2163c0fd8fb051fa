package dev.unitgen.maven;

import java.nio.file.Path;
import java.util.Collections;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.json.JSONArray;

/** Writes only tests that kill the mutants which your own tests miss. */
@Mojo(name = "strengthen", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class StrengthenMojo extends GenerateMojo {
    /** A git ref. Writes tests only for the lines changed since the merge base with it, uncommitted ones included. */
    @Option
    @Parameter(property = "unitgen.since")
    private String since;

    @Inject
    private LifecycleExecutor lifecycle;

    @Override
    JSONArray tests(MavenProject project, MavenSession session, MojoExecution execution) throws MojoFailureException {
        return new TestModules(project, session, execution).describe(Collections.emptyList(), lifecycle);
    }

    @Override
    Path defaultJdk(
            ToolchainManager toolchains, MavenSession session, MojoExecution execution, CompilerSettings compiler)
            throws MojoFailureException {
        return SuiteMojo.jdkOfTests(toolchains, session, execution, compiler);
    }
}
