package dev.unitgen.maven;

import org.apache.maven.plugins.annotations.Mojo;

/** Removes the generated tests that nobody has edited. */
@Mojo(name = "clean", threadSafe = true)
public final class CleanMojo extends CoreMojo {}
