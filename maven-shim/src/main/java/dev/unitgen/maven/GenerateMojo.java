package dev.unitgen.maven;

import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** The options of the goals that write tests. */
abstract class GenerateMojo extends AnalyseMojo {
    /** The most seconds to spend searching and shrinking, for each class on average. */
    @Option
    @Parameter(property = "unitgen.budget", defaultValue = "20")
    private double budget;

    /** The seconds for all classes of a module together, checks included. Replaces budget. */
    @Option
    @Parameter(property = "unitgen.totalBudget")
    private Double totalBudget;

    /** The most call sequences to run for each class. Replaces budget, so that the same seed gives the same tests. */
    @Option
    @Parameter(property = "unitgen.executions")
    private Long executions;

    /** The seed of the search's random choices. */
    @Option
    @Parameter(property = "unitgen.seed", defaultValue = "0")
    private long seed;

    /** Comma-separated texts and numbers to try as inputs. name=value is tried for the parameters of that name. */
    @Option
    @Parameter(property = "unitgen.values")
    private List<String> values;

    /** Comma-separated classes, among the sources or the tests, whose static methods and constants make inputs. */
    @Option
    @Parameter(property = "unitgen.factories")
    private List<String> factories;

    /** Comma-separated globs of the types to mock and never to build. Needs Mockito. */
    @Option
    @Parameter(property = "unitgen.alwaysMock")
    private List<String> alwaysMock;

    /** Comma-separated globs of what must not run, even indirectly: a class, or a method as in Mailer#send*. */
    @Option
    @Parameter(property = "unitgen.neverCall")
    private List<String> neverCall;

    @Override
    final void checkOptions() throws MojoFailureException {
        super.checkOptions();
        checkPositive("budget", budget);
        checkPositive("totalBudget", totalBudget);
        checkPositive("executions", executions);
    }
}
