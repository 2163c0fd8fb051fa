package dev.unitgen.maven;

import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Lists the objects that your code uses through a supertype, with the classes that could replace them. */
@Mojo(
        name = "search",
        defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyResolution = ResolutionScope.COMPILE,
        threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class SearchMojo extends AnalyseMojo {
    /** Where replacements come from: internal (the project), external (the JDK and dependencies). If unset, both. */
    @Option
    @Parameter(property = "unitgen.strategies")
    private List<String> strategies;

    /** Comma-separated globs of the supertypes whose sites count, such as java.util.List. If unset, all. */
    @Option
    @Parameter(property = "unitgen.interfaces")
    private List<String> interfaces;

    /** Where it is bound, it would run again in each build that another goal forks, on a copy of the project. */
    @Override
    boolean isWanted(MavenProject project, MavenSession session, MojoExecution execution) {
        return session.getProjectDependencyGraph().getSortedProjects().stream().anyMatch(one -> one == project);
    }
}
