//! All classes that a module's tests can see: its own, the JDK's and its dependencies'.

use std::iter;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};

use super::classpath::{Jdk, Library};
use super::hierarchy::Hierarchy;
use super::memo::Memo;
use super::source::Sources;
use super::{Class, ClassName, Nesting, Origin, classfile, project};
use crate::run::Run;

/// Ends the walk outwards if stale class files name each other as their outer class.
const MAX_NESTING: usize = 256;

pub struct Program {
    release: u32,
    project: Vec<Arc<Class>>,
    jdk: Jdk,
    own_files: Library,
    dependencies: Vec<Library>,
    classes: Memo<ClassName, Option<Arc<Class>>>,
    pub(super) ancestors: Memo<ClassName, Arc<[ClassName]>>,
    pub(super) hierarchy: OnceLock<Hierarchy>,
    pub(super) sources: Sources,
}

impl Program {
    /// Reads the module's classes now, and every other class when it is first asked for.
    pub fn load(run: &Run) -> Result<Program> {
        let jdk = Jdk::open(&run.jvm.home, run.module.release)?;
        let project = project::load(run, jdk.version)?;
        let release = run.module.release.unwrap_or(jdk.version);
        ensure!(
            release <= jdk.version,
            "the tests are set to Java {release}, but {} is JDK {}; point -Dunitgen.jvm at JDK {release} or newer",
            run.jvm.home.display(),
            jdk.version
        );
        Ok(Program {
            release,
            project: project.into_iter().map(Arc::new).collect(),
            jdk,
            own_files: Library::new(&run.module.classes_dir, release),
            dependencies: run.module.dependencies.iter().map(|one| Library::new(&one.path, release)).collect(),
            classes: Memo::new(),
            ancestors: Memo::new(),
            hierarchy: OnceLock::new(),
            sources: Sources::of(run.module),
        })
    }

    /// Makes more classes known, as a dependency's would be.
    pub fn add_folder(&mut self, folder: &Path) {
        self.dependencies.push(Library::new(folder, self.release));
    }

    /// Those in the `package-info` of one of the project's packages.
    pub fn package_annotations(&self, package: &str) -> Vec<ClassName> {
        let bytes = self.own_files.read(&classfile::file_name(&ClassName::new(&format!("{package}.package-info"))));
        bytes
            .and_then(|bytes| classfile::parse(&bytes, Origin::Dependency).ok())
            .map_or(Vec::new(), |info| info.annotations)
    }

    /// The language level of the tests.
    pub fn release(&self) -> u32 {
        self.release
    }

    pub fn jdk_version(&self) -> u32 {
        self.jdk.version
    }

    /// Sorted by name, with nested and local classes, without `package-info` and `module-info`.
    pub fn project_classes(&self) -> &[Arc<Class>] {
        &self.project
    }

    /// `None` also for a library's class that cannot be read, since no test could use it.
    pub fn class(&self, name: &ClassName) -> Option<Arc<Class>> {
        self.classes.get(name, || match self.project.binary_search_by(|class| class.name.cmp(name)) {
            Ok(index) => Some(self.project[index].clone()),
            Err(_) => self.read_library_class(name).map(Arc::new),
        })
    }

    fn read_library_class(&self, name: &ClassName) -> Option<Class> {
        let file = classfile::file_name(name);
        let (bytes, origin) = self.jdk.read(&file).map(|bytes| (bytes, Origin::Jdk)).or_else(|| {
            self.dependencies.iter().find_map(|library| library.read(&file)).map(|bytes| (bytes, Origin::Dependency))
        })?;
        classfile::parse(&bytes, origin).ok().filter(|class| class.name == *name)
    }

    /// All classes of the dependency that holds this one.
    pub fn classes_beside(&self, name: &ClassName) -> Vec<ClassName> {
        let library = self.dependencies.iter().find(|library| library.read(&classfile::file_name(name)).is_some());
        let files = library.map(Library::names).unwrap_or_default();
        let classes = files.iter().filter_map(|file| file.strip_suffix(".class")).filter(|file| !file.contains('-'));
        classes.map(|file| ClassName::new(&file.replace('/', "."))).collect()
    }

    pub fn top_level(&self, name: &ClassName) -> ClassName {
        self.outwards(name).pop().unwrap_or_else(|| name.clone())
    }

    /// The canonical name without its package: `Map.Entry`. A dollar that the author wrote stays.
    pub fn source_name(&self, name: &ClassName) -> String {
        let mut source_name = name.local().to_owned();
        for outer in &self.outwards(name)[1..] {
            let end = outer.local().len();
            if source_name.get(end..=end) == Some("$") {
                source_name.replace_range(end..=end, ".");
            }
        }
        source_name
    }

    /// `Entry` for `java.util.Map$Entry`.
    pub fn simple_name(&self, name: &ClassName) -> String {
        self.source_name(name).rsplit('.').next().unwrap_or_default().to_owned()
    }

    /// `java.util.Map.Entry`.
    pub fn canonical_name(&self, name: &ClassName) -> String {
        let source_name = self.source_name(name);
        if name.package().is_empty() { source_name } else { format!("{}.{source_name}", name.package()) }
    }

    /// The class, then those around it.
    pub fn outwards(&self, name: &ClassName) -> Vec<ClassName> {
        let outer = |inner: &ClassName| match &self.class(inner)?.nesting {
            Nesting::TopLevel => None,
            Nesting::Member { outer, .. } | Nesting::Local { outer } => Some(outer.clone()),
        };
        iter::successors(Some(name.clone()), outer).take(MAX_NESTING).collect()
    }
}
