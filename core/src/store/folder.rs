//! Names the test files of a class within a source folder. Every path that the store touches is built here.

use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use crate::model::ClassName;

/// A root of Java sources.
#[derive(Debug, Clone, PartialEq)]
pub struct Folder {
    root: PathBuf,
    /// Relative to the module, with forward slashes.
    pub name: String,
}

/// Where one test class lies or could lie.
#[derive(Debug, Clone)]
pub struct Place {
    pub class: ClassName,
    pub path: PathBuf,
    /// Relative to the module, with forward slashes: the file's name in manifests and messages.
    pub name: String,
}

impl Folder {
    pub fn new(base_dir: &Path, folder: &Path) -> Folder {
        let root = normalised(&base_dir.join(folder));
        let relative = pathdiff::diff_paths(&root, normalised(base_dir)).unwrap_or_else(|| root.clone());
        Folder { name: relative.iter().map(|part| part.to_string_lossy()).join("/"), root }
    }

    pub fn is_alias_of(&self, other: &Folder) -> bool {
        matches!((self.root.canonicalize(), other.root.canonicalize()), (Ok(one), Ok(other)) if one == other)
    }

    /// `CartUnitgenTest`, `CartUnitgen2Test` and so on, which all match Surefire's default includes.
    pub fn places(&self, target: &ClassName) -> impl Iterator<Item = Place> {
        (1..).map(move |number| self.numbered(target, number))
    }

    /// The place that a manifest calls `name`, if that is one of `target`'s places in this folder.
    pub fn find(&self, target: &ClassName, name: &str) -> Option<Place> {
        let (_, digits) = name.strip_suffix("Test.java")?.rsplit_once("Unitgen")?;
        Some(self.numbered(target, digits.parse().unwrap_or(1))).filter(|place| place.name == name)
    }

    pub fn place(&self, class: &ClassName) -> Place {
        let file = class.as_str().replace('.', "/") + ".java";
        Place {
            class: class.clone(),
            path: self.root.join(file.split('/').collect::<PathBuf>()),
            name: if self.name.is_empty() { file } else { format!("{}/{file}", self.name) },
        }
    }

    fn numbered(&self, target: &ClassName, number: u32) -> Place {
        let digits = if number == 1 { String::new() } else { number.to_string() };
        self.place(&ClassName::new(&format!("{target}Unitgen{digits}Test")))
    }
}

fn normalised(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            result.pop();
        } else {
            result.push(part);
        }
    }
    result
}
