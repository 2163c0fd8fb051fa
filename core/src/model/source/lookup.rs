//! Leads from a class of the project to its source file, and to what only that file knows.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declarations::{Declaration, Declarations, declarations};
use super::decode;
use crate::model::memo::Memo;
use crate::model::{Class, ClassName, Method, Origin, Program};
use crate::run::Module;

pub struct Sources {
    roots: Vec<PathBuf>,
    build_dir: PathBuf,
    encoding: String,
    declarations: Memo<ClassName, Arc<Declarations>>,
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

    fn read(&self, path: &Path) -> Option<Declarations> {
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
        self.declaration(class, method).map(|declaration| declaration.parameter_names()).unwrap_or_default()
    }

    /// `None` for a member that a compiler or a library wrote.
    pub fn declaration(&self, class: &Class, method: &Method) -> Option<Arc<Declaration>> {
        self.declarations(class).members.iter().find(|one| one.declares(class, method)).cloned()
    }

    /// The class that a name such as `Map.Entry` means in the source of `within`.
    pub fn resolve_name(&self, within: &Class, name: &str) -> Option<ClassName> {
        let (first, _) = name.split_once('.').unwrap_or((name, ""));
        let imports = &self.declarations(within).imports;
        let enclosing = self.outwards(&within.name).into_iter().flat_map(|outer| self.ancestors(&outer).to_vec());
        let imported =
            imports.iter().filter_map(|import| import.strip_suffix(first).filter(|rest| rest.ends_with('.')));
        let package =
            if within.name.package().is_empty() { String::new() } else { format!("{}.", within.name.package()) };
        let on_demand = imports.iter().filter_map(|import| import.strip_suffix('*'));
        enclosing
            .map(|outer| format!("{outer}$"))
            .chain(imported.chain([&*package]).chain(on_demand).chain(["java.lang.", ""]).map(String::from))
            .find_map(|prefix| self.by_canonical_name(prefix + name))
    }

    fn by_canonical_name(&self, mut name: String) -> Option<ClassName> {
        loop {
            if let Some(class) = self.class(&ClassName::new(&name)) {
                return Some(class.name.clone());
            }
            let dot = name.rfind('.')?;
            name.replace_range(dot..=dot, "$");
        }
    }

    fn declarations(&self, class: &Class) -> Arc<Declarations> {
        let read = || self.sources.read(&self.source_path(class)?);
        self.sources.declarations.get(&self.top_level(&class.name), || Arc::new(read().unwrap_or_default()))
    }

    pub(in crate::model) fn is_generated(&self, class: &Class) -> bool {
        self.source_path(class).is_some_and(|path| path.starts_with(&self.sources.build_dir))
    }
}
