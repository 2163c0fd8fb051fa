package dev.unitgen.maven;

import org.apache.maven.plugins.annotations.Mojo;

/** Adds the generated tests to the test sources, keeping every test that is there. */
@Mojo(name = "copy", threadSafe = true)
public final class CopyMojo extends CoreMojo {}
