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

/** Swaps the classes of objects that your code uses through a supertype, and reports what your tests make of it. */
@Mojo(
        name = "diversify",
        defaultPhase = LifecyclePhase.TEST,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class DiversifyMojo extends SuiteMojo {
    /** Where replacements come from: internal (the project), external (the JDK and dependencies). If unset, both. */
    @Option
    @Parameter(property = "unitgen.strategies")
    private List<String> strategies;

    /** Comma-separated globs of the supertypes whose sites count, such as java.util.List. If unset, all. */
    @Option
    @Parameter(property = "unitgen.interfaces")
    private List<String> interfaces;

    /** How many sites to pick at random, or -1 for all. */
    @Option
    @Parameter(property = "unitgen.nChange", defaultValue = "-1")
    private long nChange;

    /** What to try at each site: all, random for one of them, or a class such as LinkedList. */
    @Option
    @Parameter(property = "unitgen.replacement", defaultValue = "all")
    private String replacement;

    /** The seed of all random choices. For diversify, 0 has one chosen and printed. */
    @Option
    @Parameter(property = "unitgen.seed", defaultValue = "0")
    private long seed;

    /** The id of one swap, to run it alone and afresh. */
    @Option
    @Parameter(property = "unitgen.swap")
    private String swap;

    @Parameter(defaultValue = "${skipTests}", readonly = true)
    private boolean skipsTests;

    @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
    private boolean skipsTestCode;

    /** A build that skips its tests skips these runs of them too, unless they were asked for by name. */
    @Override
    boolean isWanted(MavenProject project, MavenSession session, MojoExecution execution) {
        return execution.getSource() == MojoExecution.Source.CLI || !skipsTests && !skipsTestCode;
    }
}
