package dev.unitgen.maven;

import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** The options of the goals that write tests. */
abstract class GenerateMojo extends CoreMojo {
    /** More seconds than this would overflow the clock. */
    private static final double LARGEST = 1e18;

    /** The class to test. A simple name is enough where it is unique. Also works as -DselectClass. */
    @Option
    @Parameter(property = "unitgen.selectClass", defaultValue = "${selectClass}")
    private String selectClass;

    /** Comma-separated globs of the classes to test, such as com.acme.*. If unset, all. */
    @Option
    @Parameter(property = "unitgen.includes")
    private List<String> includes;

    /** Comma-separated globs of the classes to leave out. */
    @Option
    @Parameter(property = "unitgen.excludes")
    private List<String> excludes;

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

    /** How many classes to work on at once, across all modules. If unset, half the processors. */
    @Option
    @Parameter(property = "unitgen.threads")
    private Integer threads;

    @Override
    final void checkOptions() throws MojoFailureException {
        checkPositive("budget", budget);
        checkPositive("executions", executions);
        checkPositive("threads", threads);
    }

    private static void checkPositive(String option, Number value) throws MojoFailureException {
        if (value != null && !(value.doubleValue() > 0 && value.doubleValue() < LARGEST)) {
            throw new MojoFailureException(
                    "unitgen." + option + " is " + value + "; set it to a number above 0 and below " + LARGEST);
        }
    }
}
