//! Leads from a class of the project to its source file, and to what only that file knows.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declarations::{Declaration, declarations};
use super::decode;
use crate::model::memo::Memo;
use crate::model::{Class, Method, Origin, Program};
use crate::run::Module;

pub struct Sources {
    roots: Vec<PathBuf>,
    build_dir: PathBuf,
    encoding: String,
    declarations: Memo<PathBuf, Arc<[Declaration]>>,
}

impl Sources {
    pub fn of(module: &Module) -> Sources {
        Sources {
            roots: module.source_roots.clone(),
            build_dir: module.build_dir.clone(),
            encoding: module.encoding.clone(),
            declarations: Memo::new(),
        }
    }

    fn text(&self, path: &Path) -> Option<String> {
        decode(&fs::read(path).ok()?, &self.encoding).ok()
    }

    fn read(&self, path: &Path) -> Option<Vec<Declaration>> {
        declarations(&self.text(path)?).ok()
    }
}

impl Program {
    /// `None` for a library's class, and for a source that is not in the folder of its package.
    pub fn source_path(&self, class: &Class) -> Option<PathBuf> {
        if class.origin != Origin::Project {
            return None;
        }
        let relative = self.path_in_source_root(class);
        self.sources.roots.iter().map(|root| root.join(&relative)).find(|path| path.is_file())
    }

    pub fn path_in_source_root(&self, class: &Class) -> PathBuf {
        let file = class.source_file.clone().unwrap_or_else(|| format!("{}.java", self.top_level(&class.name).local()));
        class.name.package().split('.').chain([file.as_str()]).collect()
    }

    /// `None` for a file that cannot be read in the module's encoding.
    pub fn source_text(&self, path: &Path) -> Option<String> {
        self.sources.text(path)
    }

    /// From the class file, else from the source. Empty if neither has them.
    pub fn parameter_names(&self, class: &Class, method: &Method) -> Vec<Arc<str>> {
        if method.parameter_names.len() == method.parameters.len() {
            return method.parameter_names.clone();
        }
        let Some(path) = self.source_path(class) else { return Vec::new() };
        let all = self.sources.declarations.get(&path, || self.sources.read(&path).unwrap_or_default().into());
        all.iter().find(|one| one.declares(class, method)).map(Declaration::parameter_names).unwrap_or_default()
    }

    pub(in crate::model) fn is_generated(&self, class: &Class) -> bool {
        self.source_path(class).is_some_and(|path| path.starts_with(&self.sources.build_dir))
    }
}
