//! What the catalogs of all of a run's classes draw on: the libraries at hand, and the user's hints and helpers.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use fancy_regex::Regex;
use globset::GlobMatcher;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::gate::{self, Classes, Framework};
use crate::model::{Access, Class, ClassName, Origin, Program, Type, class_globs, fits_glob};
use crate::mutant;
use crate::run::Run;
use crate::testfile::UserFile;

/// Each takes a run of the compiler.
const MAX_HELPERS: usize = 12;

/// The version of JUnit 5 that brought `@TempDir`.
const TEMP_DIR: u32 = 4;

/// The version of Mockito that brought `openMocks`.
const OPEN_MOCKS: (u32, u32) = (3, 4);

pub struct Supplies {
    pub program: Program,
    pub user_files: Vec<UserFile>,
    /// The compiled helpers from among the test sources.
    pub helpers: Vec<Classes>,
    pub has_mockito: bool,
    /// Whether a test class can have its `@InjectMocks` filled.
    pub(super) can_inject: bool,
    pub(super) has_temp_dir: bool,
    pub(super) has_spring_test: bool,
    /// The project's classes that have a method or field of each class, other than by construction.
    pub(super) returning: FxHashMap<ClassName, Vec<Arc<Class>>>,
    /// Each with whether the user named it.
    pub(super) factories: Vec<(Arc<Class>, bool)>,
    always_mock: Vec<GlobMatcher>,
    never_call: Option<Regex>,
}

impl Supplies {
    pub fn gather(run: &Run, program: Program) -> Result<Supplies> {
        let (module, forbidden) = (run.module, mutant::forbidden_calls(run.options));
        let mut supplies = Supplies {
            user_files: UserFile::all_of(module),
            helpers: Vec::new(),
            has_mockito: gate::has_mockito(module, gate::MOCKITO),
            can_inject: gate::has_mockito(module, OPEN_MOCKS)
                || Framework::of(module) == Framework::JUnit4
                || module.dependency("org.mockito", "mockito-junit-jupiter").is_some(),
            has_temp_dir: gate::has_jupiter(module, TEMP_DIR),
            has_spring_test: module.dependency("org.springframework", "spring-test").is_some(),
            returning: index_by_result(&program),
            factories: Vec::new(),
            always_mock: class_globs(&run.options.always_mock)?,
            never_call: (!forbidden.is_empty()).then(|| Regex::new(&format!("^({forbidden})$"))).transpose()?,
            program,
        };
        ensure!(
            supplies.has_mockito || supplies.always_mock.is_empty(),
            "unitgen.alwaysMock needs Mockito; add org.mockito:mockito-core to the test dependencies"
        );
        run.journal.phase("helpers", || supplies.add_factories(run))?;
        Ok(supplies)
    }

    pub(super) fn must_mock(&self, class: &ClassName) -> bool {
        self.always_mock.iter().any(|glob| fits_glob(glob, class))
    }

    pub(super) fn forbids(&self, class: &ClassName, member: &str) -> bool {
        self.never_call.as_ref().is_some_and(|calls| calls.is_match(&format!("{class}#{member}")).unwrap_or(true))
    }

    fn add_factories(&mut self, run: &Run) -> Result<()> {
        let mut named: Vec<&UserFile> = Vec::new();
        for wanted in run.options.factories.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
            match self.user_files.iter().find(|file| [file.class.as_str(), file.class.local()].contains(&wanted)) {
                Some(file) => named.push(file),
                None => {
                    let class = self.program.select_class(wanted).context("unitgen.factories names no test source")?;
                    self.factories.push((class, true));
                }
            }
        }
        let found = self.user_files.iter().filter(|file| self.makes_objects(file)).take(MAX_HELPERS);
        let files = named.iter().copied().chain(found).unique_by(|file| &file.class).collect_vec();
        let mut compiled = Vec::new();
        for (file, classes) in files.iter().zip(gate::compile_helpers(run, &files)?) {
            let is_named = named.iter().any(|one| one.class == file.class);
            match classes {
                Ok(classes) => compiled.push((file.class.clone(), is_named, classes)),
                Err(error) if is_named => bail!("unitgen.factories cannot be used: {error}"),
                Err(error) => run.journal.note(&format!("no inputs are taken from a helper: {error}")),
            }
        }
        compiled.iter().for_each(|(_, _, classes)| self.program.add_folder(classes.path()));
        for (name, is_named, classes) in compiled {
            self.factories.extend(self.program.class(&name).map(|class| (class, is_named)));
            self.helpers.push(classes);
        }
        Ok(())
    }

    /// A first look at the text, to spare the compiler: it holds no tests, and `static` before a project's class.
    fn makes_objects(&self, file: &UserFile) -> bool {
        let result = |rest: &str| {
            let name =
                rest.trim_start_matches("final ").split(|one: char| !one.is_alphanumeric()).next().unwrap_or_default();
            name.starts_with(char::is_uppercase) && self.program.has_class(name)
        };
        !file.holds_tests() && file.text.split("static ").skip(1).any(result)
    }

    pub(super) fn is_projects(&self, ty: &Type) -> bool {
        ty.class_name().and_then(|name| self.program.class(name)).is_some_and(|class| class.origin == Origin::Project)
    }
}

fn index_by_result(program: &Program) -> FxHashMap<ClassName, Vec<Arc<Class>>> {
    let mut index = FxHashMap::<_, Vec<_>>::default();
    for class in program.project_classes() {
        let methods = class.methods.iter().filter(|method| method.access != Access::Private);
        let types = methods.map(|method| &method.returns).chain(class.fields.iter().map(|field| &field.ty));
        for name in types.filter_map(Type::class_name).unique() {
            index.entry(name.clone()).or_default().push(class.clone());
        }
    }
    index
}
