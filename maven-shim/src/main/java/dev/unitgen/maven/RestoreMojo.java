package dev.unitgen.maven;

import org.apache.maven.plugins.annotations.Mojo;

/** Undoes copy, keeping your edits. */
@Mojo(name = "restore", threadSafe = true)
public final class RestoreMojo extends CoreMojo {}
