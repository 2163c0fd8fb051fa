package dev.unitgen.maven;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.json.JSONArray;
import org.json.JSONObject;

/** A goal that describes the module and leaves every decision to the core. */
abstract class CoreMojo extends AbstractMojo {
    /** The folder of the generated tests, relative to the module. It may be the test source folder itself. */
    @Option
    @Parameter(property = "unitgen.testOutput", defaultValue = "unitgen-tests")
    private File testOutput;

    /** What the name of a new test class adds to that of its class. */
    @Option
    @Parameter(property = "unitgen.testSuffix", defaultValue = "UnitgenTest")
    private String testSuffix;

    /** The JDK that runs your code: its home or its java executable. If unset, the toolchain's, else Maven's. */
    @Parameter(property = "unitgen.jvm")
    private File jvm;

    /** Does nothing if true. */
    @Parameter(property = "unitgen.skip", defaultValue = "false")
    private boolean skip;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    private MojoExecution execution;

    @Inject
    private RepositorySystem repositories;

    @Inject
    private ToolchainManager toolchains;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipping " + project.getArtifactId() + ": unitgen.skip is set.");
        } else if (project.getPackaging().equals("pom")) {
            getLog().info("Skipping " + project.getArtifactId() + ": a module with packaging pom has no classes.");
        } else if (isWanted(project, session, execution)) {
            checkOptions();
            runCore();
            finish(project, session, execution);
        }
    }

    boolean isWanted(MavenProject project, MavenSession session, MojoExecution execution) {
        return true;
    }

    /** Refuses values that the request cannot carry. */
    void checkOptions() throws MojoFailureException {}

    /** Acts on the build once the core has succeeded. */
    void finish(MavenProject project, MavenSession session, MojoExecution execution) {}

    /** The modules whose tests the goal runs. */
    JSONArray tests(MavenProject project, MavenSession session, MojoExecution execution) throws MojoFailureException {
        return new JSONArray();
    }

    /** The JDK to use where the option jvm is unset. */
    Path defaultJdk(
            ToolchainManager toolchains, MavenSession session, MojoExecution execution, CompilerSettings compiler)
            throws MojoFailureException {
        return Jdk.ofBuild(toolchains, session, compiler.toolchainRequirements());
    }

    private void runCore() throws MojoExecutionException, MojoFailureException {
        Path folder = Paths.get(project.getBuild().getDirectory(), "unitgen", "plugin");
        CompilerSettings compiler = new CompilerSettings(project, session);
        Path home = jvm == null
                ? defaultJdk(toolchains, session, execution, compiler)
                : Jdk.at(jvm.toPath(), "unitgen.jvm");
        JSONObject request = new JSONObject()
                .put("goal", execution.getGoal())
                .put(
                        "module",
                        ModuleDescription.of(project, session.getTopLevelProject(), compiler)
                                .put("tests", tests(project, session, execution)))
                .put("options", options());
        try {
            Bundle.loadLibrary(folder);
            request.put(
                    "jvm",
                    new JSONObject()
                            .put("home", home.toString())
                            .put(
                                    "agentJar",
                                    Bundle.unpack("unitgen-agent.jar", folder).toString())
                            .put(
                                    "runtimeJar",
                                    Bundle.unpack("unitgen-agent-runtime.jar", folder)
                                            .toString()));
        } catch (IOException e) {
            throw new MojoFailureException(
                    "cannot unpack unitgen into " + folder + " (" + e + "); check that the build folder is writable");
        }
        Resolver resolver =
                new Resolver(repositories, session.getRepositorySession(), project.getRemoteProjectRepositories());
        new CoreCall(getLog(), resolver).execute(request.toString());
    }

    private JSONObject options() throws MojoExecutionException {
        Map<String, Object> options = new HashMap<>();
        for (Class<?> type = getClass(); type != AbstractMojo.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.isAnnotationPresent(Option.class)) {
                    options.put(field.getName(), valueOf(field));
                }
            }
        }
        // Leaves out what is unset, and writes a file as its path.
        return new JSONObject(options);
    }

    private Object valueOf(Field field) throws MojoExecutionException {
        field.setAccessible(true);
        try {
            return field.get(this);
        } catch (IllegalAccessException e) {
            throw new MojoExecutionException("cannot read the option " + field.getName(), e);
        }
    }
}
