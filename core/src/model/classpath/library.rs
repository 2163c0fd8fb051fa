//! One dependency, a jar or a folder, opened when it is first searched.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::archive::Archive;

const FIRST_VERSIONED_RELEASE: u32 = 9;

pub struct Library {
    path: PathBuf,
    release: u32,
    content: OnceLock<Content>,
}

enum Content {
    Folder,
    Jar {
        archive: Archive,
        is_multi_release: bool,
    },
    /// A pom, a native library or a damaged jar: the JVM passes over these too.
    NoClasses,
}

impl Library {
    pub fn new(path: &Path, release: u32) -> Library {
        Library { path: path.to_owned(), release, content: OnceLock::new() }
    }

    pub fn read(&self, file: &str) -> Option<Vec<u8>> {
        match self.content.get_or_init(|| self.open()) {
            Content::Folder => fs::read(self.path.join(file)).ok(),
            Content::Jar { archive, is_multi_release: false } => archive.read(file),
            Content::Jar { archive, is_multi_release: true } => (FIRST_VERSIONED_RELEASE..=self.release)
                .rev()
                .find_map(|release| archive.read(&format!("META-INF/versions/{release}/{file}")))
                .or_else(|| archive.read(file)),
            Content::NoClasses => None,
        }
    }

    /// The paths of the files in it, with slashes.
    pub fn names(&self) -> Vec<String> {
        match self.content.get_or_init(|| self.open()) {
            Content::Folder => {
                let files = WalkDir::new(&self.path).into_iter().flatten();
                files.filter_map(|file| Some(file.path().strip_prefix(&self.path).ok()?.to_str()?.to_owned())).collect()
            }
            Content::Jar { archive, .. } => archive.names(),
            Content::NoClasses => Vec::new(),
        }
    }

    fn open(&self) -> Content {
        if self.path.is_dir() {
            return Content::Folder;
        }
        let Ok(archive) = Archive::open(&self.path) else { return Content::NoClasses };
        let manifest = archive.read("META-INF/MANIFEST.MF").unwrap_or_default();
        let is_multi_release =
            String::from_utf8_lossy(&manifest).lines().any(|line| line.eq_ignore_ascii_case("Multi-Release: true"));
        Content::Jar { archive, is_multi_release }
    }
}
