package dev.unitgen.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;

/** The options that choose among your classes. */
abstract class SelectMojo extends CoreMojo {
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
}
