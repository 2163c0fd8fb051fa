//! Runs the installed plugin through real Maven on small projects. A step that cannot be done panics.

mod findings;
mod maven;
mod pom;
mod project;

use std::env;
use std::path::PathBuf;

pub use findings::Finding;
pub use maven::{Maven, Outcome, Process, Running};
pub use pom::{JACOCO, JUnit, Pom, dependencies};
pub use project::Project;

/// The homes of further JDKs to test on, from the path-separated `UNITGEN_TEST_JDKS`.
pub fn test_jdks() -> Vec<PathBuf> {
    let homes = env::var_os("UNITGEN_TEST_JDKS").unwrap_or_default();
    env::split_paths(&homes).filter(|home| !home.as_os_str().is_empty()).collect()
}

/// The full coordinates of a goal of the installed plugin.
pub fn goal(name: &str) -> String {
    format!("dev.unitgen:unitgen-maven-plugin:{}:{name}", env!("CARGO_PKG_VERSION"))
}
