package dev.unitgen.maven;

import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** The options of the goals that run your code. */
abstract class AnalyseMojo extends SelectMojo {
    /** More seconds than this would overflow the clock. */
    private static final double LARGEST = 1e18;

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
