//! What the build tool sends, as JSON. Paths are absolute; defaults and help live on the mojos' parameters.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use tempfile::TempDir;

use super::Surefire;

#[derive(Debug, Deserialize)]
pub struct Request {
    pub goal: Goal,
    pub module: Module,
    pub jvm: Jvm,
    pub options: Options,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    Class,
    Method,
    Project,
    Strengthen,
    Copy,
    Restore,
    Clean,
    Oracles,
    Weave,
    Mutate,
    Search,
    Diversify,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Module {
    pub name: String,
    pub base_dir: PathBuf,
    pub build_dir: PathBuf,
    /// That of the build's top module, where modules that run side by side meet.
    pub reactor_build_dir: PathBuf,
    pub classes_dir: PathBuf,
    pub test_classes_dir: PathBuf,
    /// Roots inside `build_dir` hold generated sources.
    pub source_roots: Vec<PathBuf>,
    /// The folder in which the user writes tests.
    pub test_source_dir: PathBuf,
    /// The test class path without this module's own classes, in order.
    pub dependencies: Vec<Dependency>,
    /// The Java name of the sources' charset.
    pub encoding: String,
    /// The language level of the tests, where the build sets one: 8, 17, 25.
    pub release: Option<u32>,
    /// For the goals that run the user's tests: the modules that hold them, this one first.
    #[serde(default)]
    pub tests: Vec<Surefire>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Dependency {
    pub group: String,
    pub artifact: String,
    pub version: String,
    /// A jar or, for a sibling module, a folder of classes.
    pub path: PathBuf,
}

/// What a worker is started from.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Jvm {
    /// The JDK's home: `bin/java` lies below it.
    pub home: PathBuf,
    pub agent_jar: PathBuf,
    /// The part of the agent that instrumented code calls, for the boot class path.
    pub runtime_jar: PathBuf,
}

/// A goal sends only the options it has.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Options {
    pub select_class: Option<String>,
    pub select_method: Option<String>,
    pub includes: Vec<String>,
    pub excludes: Vec<String>,
    /// Seconds for each class.
    pub budget: f64,
    /// Sequences to run for each class; replaces `budget`, so that a run repeats exactly.
    pub executions: Option<u64>,
    /// Seconds for the whole run; replaces `budget`.
    pub total_budget: Option<f64>,
    /// Texts and numbers to try as inputs.
    pub values: Vec<String>,
    /// Classes whose static methods and constants make inputs.
    pub factories: Vec<String>,
    /// Globs of classes.
    pub always_mock: Vec<String>,
    /// Globs of classes, each with an optional `#method`.
    pub never_call: Vec<String>,
    /// What a test class adds to the name of its class.
    pub test_suffix: Option<String>,
    pub seed: i64,
    pub threads: Option<usize>,
    pub test_output: PathBuf,
    pub aspect_output: Option<PathBuf>,
    /// Globs of test classes.
    pub included_tests: Vec<String>,
    pub excluded_tests: Vec<String>,
    pub included_tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    /// Globs of artifact ids.
    pub excluded_modules: Vec<String>,
    pub operators: Vec<String>,
    /// Path globs with optional lines, cut at every comma.
    pub allow: Vec<String>,
    pub deny: Vec<String>,
    pub since: Option<String>,
    /// The id of the one mutant to replay.
    pub mutant: Option<String>,
    pub dry_run: bool,
    pub isolation: Isolation,
    /// The lowest mutation score that passes, in percent.
    pub threshold: Option<f64>,
    pub cache: bool,
    pub cache_dir: Option<PathBuf>,
    /// The jar of mutation-testing-elements.
    pub viewer_jar: PathBuf,
    pub strategies: Vec<String>,
    /// Globs of the supertypes whose sites count.
    pub interfaces: Vec<String>,
    /// How many sites to pick, or -1 for all.
    pub n_change: Option<i64>,
    /// `all`, `random` or a glob of classes.
    pub replacement: Option<String>,
    /// The id of the one swap to replay.
    pub swap: Option<String>,
}

/// How mutants are kept apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Isolation {
    #[default]
    Warm,
    /// A JVM for each mutant.
    Jvm,
}

impl Module {
    /// Where caches, logs and scratch files go.
    pub fn work_dir(&self) -> PathBuf {
        self.build_dir.join("unitgen")
    }

    /// Whether it is built below another module, so that what the user named may lie in a neighbour.
    pub fn is_one_of_several(&self) -> bool {
        self.build_dir != self.reactor_build_dir
    }

    /// A new folder in `work_dir`, removed on drop.
    pub fn temp_dir(&self, prefix: &str) -> Result<TempDir> {
        let parent = self.work_dir();
        fs::create_dir_all(&parent)
            .and_then(|()| TempDir::with_prefix_in(format!("{prefix}-"), &parent))
            .with_context(|| format!("cannot write in {}; check that the build folder is writable", parent.display()))
    }

    pub fn dependency(&self, group: &str, artifact: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|one| one.group == group && one.artifact == artifact)
    }
}
