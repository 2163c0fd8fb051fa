//! One fingerprint of all that tests depend on besides the project's code. It holds no path of this machine.

mod digest;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use memchr::memmem;
use walkdir::{DirEntry, WalkDir};

pub use digest::Digest;

use crate::run::Run;
use crate::suite::Suite;

/// They set a JVM's locale, charset and time zone.
const JVM_VARIABLES: [&str; 4] = ["LANG", "LC_ALL", "LC_CTYPE", "TZ"];

/// Properties that steer the build, and differ between runs and runners without telling a test anything.
const BUILD_PROPERTIES: [&str; 4] = ["localRepository", "maven.", "aether.", "style.color"];

pub fn digest(run: &Run, suite: &Suite, cache_dir: &Path) -> Result<Digest> {
    let (options, jvm) = (run.options, run.jvm);
    let settings = settings(run)?;
    let mut mentions = Mentions::new(run, cache_dir);
    mentions.note(settings.as_bytes());

    let mut resources = Vec::new();
    for folder in suite.test_dirs().iter().chain([&run.module.classes_dir]) {
        resources.push(tree(folder, cache_dir, |path, bytes| {
            mentions.note(bytes);
            !is_code(path)
        })?);
    }
    let is_data = |path: &Path, _: &[u8]| path.extension().is_none_or(|extension| extension != "java");
    let data: Vec<_> = mentions.named_entries().map(|entry| tree(entry, cache_dir, is_data)).try_collect()?;
    let tools = [jvm.home.join("release"), jvm.agent_jar.clone(), jvm.runtime_jar.clone()];
    let libraries = tools.iter().chain(suite.class_path());
    let libraries: Vec<_> = libraries.map(|path| tree(path, cache_dir, |_, _| true)).try_collect()?;

    let choices = (suite.uses_module_path(), options.isolation as u8, &options.included_tags, &options.excluded_tags);
    let platform = (env!("CARGO_PKG_VERSION"), env::consts::OS, env::consts::ARCH);
    Ok(Digest::of(&(platform, choices, settings, mentions.named_variables(), resources, data, libraries)))
}

/// Of all files below each path, in order.
pub fn files<'p>(paths: impl IntoIterator<Item = &'p PathBuf>) -> Result<Vec<Digest>> {
    paths.into_iter().map(|path| tree(path, Path::new(""), |_, _| true)).collect()
}

/// Surefire's settings, with a placeholder for each path that moves with the checkout or the machine.
fn settings(run: &Run) -> Result<String> {
    let module = run.module;
    let mut texts = Vec::new();
    for tests in &module.tests {
        let is_for_tests = |name: &str| !BUILD_PROPERTIES.iter().any(|start| name.starts_with(start));
        let properties = tests.system_properties.iter().filter(|(name, _)| is_for_tests(name));
        let pairs = properties.chain(&tests.environment).chain(&tests.configuration_parameters);
        texts.extend(pairs.map(|(name, value)| format!("{name}={value}")));
        texts.extend(
            [&tests.module, &tests.arg_line, &tests.test, &tests.groups, &tests.excluded_groups].map(String::clone),
        );
        texts.extend([tests.working_directory.display().to_string(), tests.enable_assertions.to_string()]);
        texts.push(tests.excluded_environment.join(","));
        for file in &tests.suite_files {
            texts.push(String::from_utf8_lossy(&read(file)?).into_owned());
        }
    }
    let jars =
        module.tests.iter().flat_map(|tests| &tests.dependencies).map(|one| (one.path.as_path(), &*one.artifact));
    let homes = module.tests.iter().filter_map(|tests| Some((tests.build_dir.parent()?, tests.module.as_str())));
    let folders = [(module.build_dir.as_path(), "build"), (&module.base_dir, "module"), (&run.jvm.home, "jdk")];
    let places = jars.chain(homes).chain(folders).chain(module.reactor_build_dir.parent().map(|root| (root, "root")));
    let longest_first = places.sorted_by_key(|(path, _)| usize::MAX - path.as_os_str().len());
    let relocate =
        |text: String, (path, name): (&Path, &str)| text.replace(&*path.to_string_lossy(), &format!("<{name}>"));
    Ok(longest_first.fold(texts.join("\0"), relocate))
}

/// A class that the agent hashes method by method. No Java name has a hyphen.
fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "class") && !path.to_string_lossy().contains('-')
}

/// Of the names and contents of those files that count, below a folder or in one file.
fn tree(root: &Path, cache_dir: &Path, mut counts: impl FnMut(&Path, &[u8]) -> bool) -> Result<Digest> {
    let walk = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| entry.path() != cache_dir);
    let mut digest = Digest::default();
    for path in walk.flatten().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path) {
        let (name, bytes) = (path.strip_prefix(root)?, read(&path)?);
        if counts(name, &bytes) {
            digest += Digest::of(&(name.to_string_lossy(), Digest::of_bytes(&bytes)));
        }
    }
    Ok(digest)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Which files of the module and which environment variables the code, its resources or its settings name.
///
/// To take them all would empty the cache at each edit of a README, and on each CI runner.
struct Mentions {
    /// What lies directly in the folders of the module and of its tests' modules.
    entries: Vec<PathBuf>,
    variables: Vec<(OsString, OsString)>,
    named: BTreeSet<OsString>,
}

impl Mentions {
    fn new(run: &Run, cache_dir: &Path) -> Mentions {
        let module = run.module;
        let build_dirs = module.tests.iter().map(|tests| &tests.build_dir).chain([&module.build_dir]).collect_vec();
        let working = module.tests.iter().map(|tests| module.base_dir.join(&tests.working_directory));
        let homes = working.chain([module.base_dir.clone()]).unique();
        let entries = homes.flat_map(|home| WalkDir::new(home).min_depth(1).max_depth(1).sort_by_file_name()).flatten();
        let is_output = |path: &Path| path == cache_dir || build_dirs.iter().any(|folder| path.starts_with(folder));
        let is_input = |path: &PathBuf| !is_output(path) && !path.join("pom.xml").is_file();
        Mentions {
            entries: entries.map(DirEntry::into_path).filter(is_input).collect(),
            variables: env::vars_os().sorted().collect(),
            named: JVM_VARIABLES.iter().chain(&["src"]).map(OsString::from).collect(),
        }
    }

    fn note(&mut self, bytes: &[u8]) {
        let reads_environment = memmem::find(bytes, b"getenv").is_some();
        let variables = self.variables.iter().filter(|_| reads_environment).map(|(name, _)| name.as_os_str());
        // A shell sets `_` to the command it runs.
        let variables = variables.filter(|name| name.len() > 1);
        for name in self.entries.iter().filter_map(|entry| entry.file_name()).chain(variables) {
            let is_whole = |at: usize| bytes.get(at + name.len()).is_none_or(|next| !next.is_ascii_alphanumeric());
            if !self.named.contains(name) && memmem::find_iter(bytes, name.as_encoded_bytes()).any(is_whole) {
                self.named.insert(name.to_owned());
            }
        }
    }

    fn named_entries(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.iter().filter(|entry| entry.file_name().is_some_and(|name| self.named.contains(name)))
    }

    fn named_variables(&self) -> Vec<&(OsString, OsString)> {
        self.variables.iter().filter(|(name, _)| self.named.contains(name)).collect()
    }
}
