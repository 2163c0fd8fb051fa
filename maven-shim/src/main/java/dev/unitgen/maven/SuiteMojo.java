package dev.unitgen.maven;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.json.JSONArray;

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

    /**
     * Comma-separated artifact ids of the modules whose tests also run against the modules they depend on. If unset,
     * only a module without tests of its own gets those of the modules that depend on it.
     */
    @Parameter(property = "unitgen.testModules")
    private List<String> testModules;

    /** Reuses earlier verdicts that no change can have affected. If false, the cache is neither read nor written. */
    @Option
    @Parameter(property = "unitgen.cache", defaultValue = "true")
    private boolean cache;

    @Inject
    private LifecycleExecutor lifecycle;

    @Override
    final JSONArray tests(MavenProject project, MavenSession session, MojoExecution execution)
            throws MojoFailureException {
        List<String> names = testModules == null ? Collections.emptyList() : testModules;
        return new TestModules(project, session, execution).describe(names, lifecycle);
    }

    @Override
    final Path defaultJdk(
            ToolchainManager toolchains, MavenSession session, MojoExecution execution, CompilerSettings compiler)
            throws MojoFailureException {
        return jdkOfTests(toolchains, session, execution, compiler);
    }

    static Path jdkOfTests(
            ToolchainManager toolchains, MavenSession session, MojoExecution execution, CompilerSettings compiler)
            throws MojoFailureException {
        SurefireConfiguration surefire = new SurefireConfiguration(session.getCurrentProject(), session, execution);
        String java = surefire.text("jvm", "jvm");
        Map<String, String> requirements = surefire.map("jdkToolchain");
        if (!java.isEmpty()) {
            return Jdk.at(surefire.file(java).toPath(), "Surefire's jvm");
        }
        return Jdk.ofBuild(
                toolchains, session, requirements.isEmpty() ? compiler.toolchainRequirements() : requirements);
    }
}
