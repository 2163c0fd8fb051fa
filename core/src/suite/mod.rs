//! The user's own tests, and workers that run them as Surefire would.

mod arg_line;
mod frameworks;
mod patterns;
mod services;
mod subject;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

pub use subject::{program, subject};

use crate::run::{Module, Run, Surefire};
use crate::worker::{Encoder, Fork, Worker};
use frameworks::Frameworks;

/// Less inlining gives code as fast, and sooner.
const OPTIMISING_FLAGS: [&str; 2] = ["-XX:TieredStopAtLevel=4", "-XX:FreqInlineSize=100"];

pub struct Suite<'a> {
    run: Run<'a>,
    /// Those of the first module with tests. One JVM runs the tests of all.
    settings: Surefire,
    frameworks: Frameworks,
    test_dirs: Vec<PathBuf>,
    test_classes: Vec<String>,
}

impl<'a> Suite<'a> {
    pub fn of(run: &Run<'a>) -> Result<Suite<'a>> {
        let modules = &run.module.tests;
        let mut test_classes = Vec::new();
        for module in modules {
            test_classes.extend(patterns::test_classes(module, run.options)?);
        }
        let own_dirs = modules.iter().map(|module| &module.test_classes_dir);
        let test_dirs: Vec<_> =
            own_dirs.chain(modules.iter().flat_map(|module| &module.dependent_dirs)).unique().cloned().collect();
        let mut frameworks = Frameworks::of(run)?;
        let folders = test_dirs.iter().chain([&run.module.classes_dir]).chain(&frameworks.class_path);
        let provided = services::declare(folders, &run.module.work_dir().join("services"))?;
        frameworks.class_path.extend(provided);
        let settings = modules.first().cloned().unwrap_or_default();
        Ok(Suite {
            run: *run,
            settings,
            frameworks,
            test_dirs,
            test_classes: test_classes.into_iter().unique().collect(),
        })
    }

    /// Why there is nothing to run, as a phrase that completes "Skipping the module: ".
    pub fn reason_to_skip(&self) -> Option<&'static str> {
        if self.run.module.tests.is_empty() {
            Some("it has no tests, and no module in this build that depends on it has any")
        } else if self.frameworks.names.is_empty() {
            Some("its tests depend on neither JUnit nor TestNG")
        } else if self.test_classes.is_empty() {
            Some("no test class fits Surefire's includes and excludes and the options includedTests and excludedTests")
        } else {
            None
        }
    }

    /// The folders that are loaded anew with the module's classes.
    pub fn test_dirs(&self) -> &[PathBuf] {
        &self.test_dirs
    }

    /// Whether the tests are patched into the project's named module. Tests of other modules stay on the class path.
    pub fn uses_module_path(&self) -> bool {
        let is_module = |folder: &Path| folder.join("module-info.class").is_file();
        let Module { classes_dir, test_classes_dir, .. } = self.run.module;
        self.settings.use_module_path
            && self.test_dirs == std::slice::from_ref(test_classes_dir)
            && is_module(classes_dir)
            && !is_module(test_classes_dir)
            && self.run.jvm.home.join("lib").join("modules").is_file()
    }

    /// Binary names. Some may turn out to hold no test.
    pub fn test_classes(&self) -> &[String] {
        &self.test_classes
    }

    /// The jars and folders that stay loaded.
    pub fn class_path(&self) -> &[PathBuf] {
        &self.frameworks.class_path
    }

    /// Returns at once. `number` counts from 1, and is what `${surefire.forkNumber}` stands for.
    pub fn start_worker(&self, number: usize, is_optimising: bool) -> Result<Worker<'a>> {
        let settings = &self.settings;
        let numbered = |text: &str| text.replace("${surefire.forkNumber}", &number.to_string());
        let mut arguments = vec![format!("-Dsurefire.forkNumber={number}")];
        arguments.extend(OPTIMISING_FLAGS.iter().filter(|_| is_optimising).map(ToString::to_string));
        arguments.extend(settings.enable_assertions.then(|| "-ea".to_owned()));
        arguments.extend(arg_line::arguments(&numbered(&settings.arg_line))?);
        let fork = Fork {
            directory: self.run.module.base_dir.join(numbered(&settings.working_directory.to_string_lossy())),
            arguments,
            environment: settings.environment.iter().map(|(name, value)| (name.clone(), numbered(value))).collect(),
            excluded_environment: settings.excluded_environment.clone(),
            class_path: self
                .test_dirs
                .iter()
                .chain([&self.run.module.classes_dir])
                .chain(self.class_path())
                .cloned()
                .collect(),
        };
        Worker::start_open(&self.run, &fork, self.class_path())
    }

    /// Writes what the agent's `Suites.open` reads.
    pub fn encode(&self, request: &mut Encoder) {
        let (settings, options) = (&self.settings, self.run.options);
        request.strings(&self.frameworks.names);
        let included = [entries([&settings.groups]), entries(&options.included_tags)];
        let included: Vec<_> = included.iter().filter(|tags| !tags.is_empty()).collect();
        included.iter().fold(request.count(included.len()), |request, tags| request.strings(tags));
        request.strings(&entries(options.excluded_tags.iter().chain([&settings.excluded_groups])));
        for map in [&settings.configuration_parameters, &settings.system_properties] {
            map.iter().fold(request.count(map.len()), |request, (name, value)| request.string(name).string(value));
        }
        request.paths(&settings.suite_files).strings(&self.test_classes).paths(&self.writable_folders());
    }

    fn writable_folders(&self) -> Vec<PathBuf> {
        let module = self.run.module;
        let build_dirs = module.tests.iter().map(|tests| tests.build_dir.clone());
        // A project that lies in the temp folder keeps its protection.
        let shared = [env::temp_dir(), PathBuf::from("/dev")].into_iter().filter(|one| !holds(one, &module.base_dir));
        build_dirs.chain([module.build_dir.clone()]).chain(shared).unique().collect()
    }
}

fn holds(folder: &Path, path: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| path.canonicalize().is_ok_and(|path| path.starts_with(folder)))
}

/// The entries of comma-separated lists.
fn entries<'t>(lists: impl IntoIterator<Item = &'t String>) -> Vec<&'t str> {
    lists.into_iter().flat_map(|list| list.split(',')).map(str::trim).filter(|entry| !entry.is_empty()).collect()
}
