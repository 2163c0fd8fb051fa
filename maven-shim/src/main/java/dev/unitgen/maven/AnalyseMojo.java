package dev.unitgen.maven;

import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** The options of the goals that run your code. */
abstract class AnalyseMojo extends CoreMojo {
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

    /**
     * How many classes or mutants to work on at once, across all modules. If unset, one mutant for each processor, or
     * one class for every two.
     */
    @Option
    @Parameter(property = "unitgen.threads")
    private Integer threads;

    @Override
    void checkOptions() throws MojoFailureException {
        checkPositive("threads", threads);
    }

    static void checkPositive(String option, Number value) throws MojoFailureException {
        if (value != null && !(value.doubleValue() > 0 && value.doubleValue() < LARGEST)) {
            throw new MojoFailureException(
                    "unitgen." + option + " is " + value + "; set it to a number above 0 and below " + LARGEST);
        }
    }
}
