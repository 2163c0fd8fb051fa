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
    pub fn places(&self, target: &ClassName, suffix: &str) -> impl Iterator<Item = Place> {
        let (start, end) = suffix.split_at(suffix.rfind("Test").unwrap_or(0));
        let digits = [String::new()].into_iter().chain((2..).map(|number: u32| number.to_string()));
        digits.map(move |digits| self.place(&ClassName::new(&format!("{target}{start}{digits}{end}"))))
    }

    /// The place that a manifest calls `name`, if that is `target`'s name with some suffix in this folder.
    pub fn find(&self, target: &ClassName, name: &str) -> Option<Place> {
        let own = self.place(target).name;
        let suffix = name.strip_prefix(own.strip_suffix(".java")?)?.strip_suffix(".java")?;
        is_suffix(suffix).then(|| self.place(&ClassName::new(&format!("{target}{suffix}"))))
    }

    pub fn place(&self, class: &ClassName) -> Place {
        let file = class.as_str().replace('.', "/") + ".java";
        Place {
            class: class.clone(),
            path: self.root.join(file.split('/').collect::<PathBuf>()),
            name: if self.name.is_empty() { file } else { format!("{}/{file}", self.name) },
        }
    }
}

/// Whether it can end the name of a class.
pub fn is_suffix(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|one| one.is_ascii_alphanumeric() || one == '_')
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
