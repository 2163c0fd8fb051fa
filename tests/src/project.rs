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
        let project = Project { folder: TempDir::with_prefix("unitgen café ").expect("cannot create a temp folder") };
        for (file, content) in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(fixture)) {
            project.write(&file, content);
        }
        project.write("pom.xml", pom.xml(fixture));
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
