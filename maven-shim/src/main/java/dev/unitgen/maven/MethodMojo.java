package dev.unitgen.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes tests for the method named by selectMethod. */
@Mojo(name = "method", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class MethodMojo extends GenerateMojo {
    /**
     * The method to test: Class#name for all overloads, Class#name(int,String) for one. Also works as -DselectMethod.
     */
    @Option
    @Parameter(property = "unitgen.selectMethod", defaultValue = "${selectMethod}")
    private String selectMethod;
}
