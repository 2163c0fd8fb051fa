//! How Surefire would run one module's tests. Properties are resolved, but for `${surefire.forkNumber}`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::Dependency;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Surefire {
    /// The name of the module that holds the tests.
    pub module: String,
    pub build_dir: PathBuf,
    pub test_classes_dir: PathBuf,
    /// The classes of the modules between the tests and the code under test, which are loaded anew with it.
    pub dependent_dirs: Vec<PathBuf>,
    /// The rest of the class path. Additional elements have no coordinates.
    pub dependencies: Vec<Dependency>,
    /// The coordinates of the test engines among Surefire's own dependencies.
    pub engines: Vec<String>,
    pub working_directory: PathBuf,
    pub arg_line: String,
    pub enable_assertions: bool,
    pub use_module_path: bool,
    pub system_properties: BTreeMap<String, String>,
    pub environment: BTreeMap<String, String>,
    pub excluded_environment: Vec<String>,
    pub includes: Vec<String>,
    pub excludes: Vec<String>,
    /// Replaces `includes` and `excludes`, unless it is empty.
    pub test: String,
    pub groups: String,
    pub excluded_groups: String,
    /// The JUnit Platform's.
    pub configuration_parameters: BTreeMap<String, String>,
    /// TestNG's.
    pub suite_files: Vec<PathBuf>,
}
