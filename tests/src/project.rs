//! A throwaway Maven project, in a folder whose path has a space and an accent.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{Maven, Pom};

/// Paths given to its methods are relative to the project's root.
pub struct Project {
    folder: TempDir,
}

impl Project {
    /// A copy of `tests/fixtures/<fixture>` on Java 17 and JUnit 5.
    pub fn new(fixture: &str) -> Project {
        Project::with(fixture, Pom::default())
    }

    pub fn with(fixture: &str, pom: Pom) -> Project {
        let project = Project::copy_of(&format!("fixtures/{fixture}"));
        project.write("pom.xml", pom.xml(fixture));
        project
    }

    /// A copy of `examples/<name>` with its own pom, and without what a run there has left.
    pub fn example(name: &str) -> Project {
        Project::copy_of(&format!("../examples/{name}"))
    }

    fn copy_of(folder: &str) -> Project {
        let project = Project { folder: TempDir::with_prefix("unitgen café ").expect("cannot create a temp folder") };
        let is_output = |file: &str| {
            file.starts_with("target") || file.starts_with("unitgen-tests") || file.contains("UnitgenTest")
        };
        for (file, content) in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            if !is_output(&file) {
                project.write(&file, content);
            }
        }
        project
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    pub fn exists(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("cannot read {file}: {error}"))
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, content))
            .unwrap_or_else(|error| panic!("cannot write {file}: {error}"));
    }

    /// The bytes of every file below a folder, by path relative to it. Compare two to show that nothing changed.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path(folder))
    }

    /// The log file of the plugin's last run.
    pub fn journal(&self) -> String {
        self.read("target/unitgen/unitgen.log")
    }

    /// Plain Maven, as in `project.mvn("test").succeeds()`.
    pub fn mvn(&self, goal: &str) -> Maven {
        Maven::in_folder(self.root()).arg(goal)
    }

    /// Runs plain `mvn test` again and again, with classes and methods shuffled anew each time.
    #[track_caller]
    pub fn passes_in_random_order(&self, times: usize) {
        for _ in 0..times {
            self.mvn("test")
                .arg("-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random")
                .arg("-Dsurefire.runOrder=random")
                .arg("-DfailIfNoTests")
                .succeeds();
        }
    }

    /// A goal of the plugin, as in `project.unitgen("class").option("selectClass", "Account").succeeds()`.
    pub fn unitgen(&self, goal: &str) -> Maven {
        self.mvn(&crate::goal(goal))
    }
}

fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.expect("cannot list the folder"))
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(folder).expect("the walk stays in its folder");
            (name.display().to_string(), fs::read(entry.path()).expect("cannot read a listed file"))
        })
        .collect()
}
