package dev.unitgen.maven;

import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Translates your Javadoc into conditions, and writes them as AspectJ aspects. */
@Mojo(name = "oracles", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public class OraclesMojo extends SelectMojo {
    /** The folder of the aspects, relative to the module. If unset, target/unitgen/oracles/aspects. */
    @Option
    @Parameter(property = "unitgen.aspectOutput")
    private File aspectOutput;

    /** Comma-separated globs of the test classes to advise, such as *ServiceTest. If unset, all. */
    @Option
    @Parameter(property = "unitgen.includedTests")
    private List<String> includedTests;

    /** Comma-separated globs of the test classes that run without oracles. */
    @Option
    @Parameter(property = "unitgen.excludedTests")
    private List<String> excludedTests;
}
