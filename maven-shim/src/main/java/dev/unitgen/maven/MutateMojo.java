package dev.unitgen.maven;

import java.io.File;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Makes small faults in your code, and reports those that your tests miss. */
@Mojo(name = "mutate", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class MutateMojo extends SuiteMojo {
    /** Comma-separated mutation operators, or groups of them. If unset, the same set as PIT's. */
    @Option
    @Parameter(property = "unitgen.operators")
    private List<String> operators;

    /** Comma-separated path globs to mutate, each with optional lines, such as Account.java:59-69. If unset, all. */
    @Option
    @Parameter(property = "unitgen.allow")
    private List<String> allow;

    /** Comma-separated path globs not to mutate, each with optional lines. Wins over allow. */
    @Option
    @Parameter(property = "unitgen.deny")
    private List<String> deny;

    /** A git ref. Mutates only the lines changed since the merge base with it, uncommitted ones included. */
    @Option
    @Parameter(property = "unitgen.since")
    private String since;

    /** The id of one mutant, to run it alone and afresh. */
    @Option
    @Parameter(property = "unitgen.mutant")
    private String mutant;

    /** Lists the mutants and runs no test. */
    @Option
    @Parameter(property = "unitgen.dryRun", defaultValue = "false")
    private boolean dryRun;

    /** warm runs many mutants in one JVM; jvm starts a JVM for each, which is slow. */
    @Option
    @Parameter(property = "unitgen.isolation", defaultValue = "warm")
    private String isolation;

    /** Fails the build, after the reports are written, if the mutation score is below this percentage. */
    @Option
    @Parameter(property = "unitgen.threshold")
    private Double threshold;

    /** The folder of the verdicts kept for the next run. Modules may share it. If unset, target/unitgen/cache. */
    @Option
    @Parameter(property = "unitgen.cacheDir")
    private File cacheDir;

    @Option
    @Parameter(
            defaultValue = "${plugin.artifactMap(io.stryker-mutator:mutation-testing-elements).file}",
            readonly = true)
    private File viewerJar;

    @Override
    void checkOptions() throws MojoFailureException {
        super.checkOptions();
        if (!isolation.equals("warm") && !isolation.equals("jvm")) {
            throw new MojoFailureException("unitgen.isolation is " + isolation + "; set it to warm or jvm");
        }
        if (threshold != null && !(threshold >= 0 && threshold <= 100)) {
            throw new MojoFailureException("unitgen.threshold is " + threshold + "; set it to a number from 0 to 100");
        }
    }
}
