package dev.unitgen.maven;

import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** The options of the goals that write tests. */
abstract class GenerateMojo extends AnalyseMojo {
    /** The most seconds to spend searching and shrinking, for each class. */
    @Option
    @Parameter(property = "unitgen.budget", defaultValue = "20")
    private double budget;

    /** The most call sequences to run for each class. Replaces budget, so that the same seed gives the same tests. */
    @Option
    @Parameter(property = "unitgen.executions")
    private Long executions;

    /** The seed of the search's random choices. */
    @Option
    @Parameter(property = "unitgen.seed", defaultValue = "0")
    private long seed;

    @Override
    final void checkOptions() throws MojoFailureException {
        super.checkOptions();
        checkPositive("budget", budget);
        checkPositive("executions", executions);
    }
}
