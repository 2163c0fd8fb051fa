package dev.unitgen.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/** Finds the home of the JDK that runs the user's code. */
final class Jdk {
    private static final String COMPILER = File.separatorChar == '\\' ? "bin/javac.exe" : "bin/javac";

    private Jdk() {}

    /** The toolchain's JDK, else Maven's own. */
    static Path ofBuild(ToolchainManager toolchains, MavenSession session, Map<String, String> requirements)
            throws MojoFailureException {
        Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
        if (!requirements.isEmpty()) {
            toolchain = toolchains.getToolchains(session, "jdk", requirements).stream()
                    .findFirst()
                    .orElse(toolchain);
        }
        String java = toolchain == null ? null : toolchain.findTool("java");
        return java == null
                ? at(Paths.get(System.getProperty("java.home")), "Maven's Java")
                : at(Paths.get(java), "the toolchain's Java");
    }

    /** The JDK that a home or a java executable belongs to. */
    static Path at(Path location, String origin) throws MojoFailureException {
        Path home;
        try {
            home = location.toRealPath();
        } catch (IOException e) {
            throw refusal(origin, location, "does not exist");
        }
        if (Files.isRegularFile(home)) {
            home = home.resolve("../..").normalize();
        }
        // JDK 8 keeps its runtime in a folder of its own.
        if (home.endsWith("jre")) {
            home = home.getParent();
        }
        if (!Files.isExecutable(home.resolve(COMPILER))) {
            throw refusal(origin, location, "is not a JDK: it has no " + COMPILER);
        }
        return home;
    }

    private static MojoFailureException refusal(String origin, Path location, String fault) {
        return new MojoFailureException(origin + " is " + location + ", which " + fault
                + "; set unitgen.jvm to a JDK's home or to its java executable");
    }
}
