//! The Java files in a module's test source folder.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

use crate::model::{ClassName, source};
use crate::run::Module;

pub struct UserFile {
    pub class: ClassName,
    pub text: String,
}

impl UserFile {
    /// In the order of their paths, without those that cannot be read.
    pub fn all_of(module: &Module) -> Vec<UserFile> {
        let read = |path: &Path| {
            let relative = path.strip_prefix(&module.test_source_dir).ok()?;
            let name = relative.iter().map(|part| part.to_string_lossy()).join(".");
            let class = ClassName::new(name.strip_suffix(".java")?);
            Some(UserFile { class, text: source::decode(&fs::read(path).ok()?, &module.encoding).ok()? })
        };
        let files = WalkDir::new(&module.test_source_dir).sort_by_file_name().into_iter().flatten();
        files.filter_map(|entry| read(entry.path())).collect()
    }

    pub fn holds_tests(&self) -> bool {
        ["@Test", "@ParameterizedTest", "api.Test", "junit.Test", "junit.framework"]
            .iter()
            .any(|mark| self.text.contains(mark))
    }

    pub fn mentions(&self, class: &ClassName) -> bool {
        let simple_name = class.local().rsplit('$').next().unwrap_or_default();
        let is_boundary = |next: Option<char>| next.is_none_or(|one| !one.is_alphanumeric() && one != '_');
        self.text.match_indices(simple_name).any(|(at, name)| {
            is_boundary(self.text[..at].chars().next_back()) && is_boundary(self.text[at + name.len()..].chars().next())
        })
    }
}
