package dev.unitgen.maven;

import java.io.File;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Makes the tests of this build run under the oracles from your Javadoc, as in mvn unitgen:weave test. */
@Mojo(
        name = "weave",
        defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class WeaveMojo extends OraclesMojo {
    @Override
    void finish(MavenProject project, MavenSession session, MojoExecution execution) {
        File woven = new File(project.getBuild().getDirectory(), "unitgen/oracles/woven");
        if (woven.exists()) {
            SurefireHandOff.install(project, session, woven, getLog());
        }
    }
}
