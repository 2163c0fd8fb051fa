package dev.unitgen.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;

/** The options of the goals that run your own tests. */
abstract class SuiteMojo extends AnalyseMojo {
    /** Comma-separated globs of the test classes to run, such as *ServiceTest. If unset, all that Surefire runs. */
    @Option
    @Parameter(property = "unitgen.includedTests")
    private List<String> includedTests;

    /** Comma-separated globs of the test classes to leave out. */
    @Option
    @Parameter(property = "unitgen.excludedTests")
    private List<String> excludedTests;

    /** Comma-separated tags, categories or groups of the tests to run. If unset, all that Surefire runs. */
    @Option
    @Parameter(property = "unitgen.includedTags")
    private List<String> includedTags;

    /** Comma-separated tags, categories or groups of the tests to leave out. */
    @Option
    @Parameter(property = "unitgen.excludedTags")
    private List<String> excludedTags;

    /** Comma-separated globs of the artifact ids of the modules to skip. */
    @Option
    @Parameter(property = "unitgen.excludedModules")
    private List<String> excludedModules;
}
