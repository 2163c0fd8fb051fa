//! A module on disk, and the things that a user and the generator do to it.

mod copying;
mod generating;
mod histories;
mod manifests;
mod removing;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, bail};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Slot, Store, clean, copy, restore};
use crate::model::ClassName;
use crate::run::{Cancel, Host, Journal, Jvm, Level, Module, Options, Run};
use crate::testfile::{Import, TestFile, TestMethod};

const CART: &str = "shop.Cart";
const GENERATED: &str = "unitgen-tests/shop/CartUnitgenTest.java";
const COPY: &str = "src/test/java/shop/CartUnitgenTest.java";
const MANIFEST: &str = "unitgen-tests/.unitgen/manifest/shop/Cart.json";

#[derive(Default)]
struct Log(Mutex<String>);

impl Host for Log {
    fn log(&self, _: Level, message: &str) {
        self.0.lock().unwrap().push_str(&format!("{message}\n"));
    }

    fn resolve(&self, coordinates: &str) -> Result<Vec<PathBuf>> {
        bail!("the store has no need of {coordinates}")
    }
}

struct Project {
    module: Module,
    jvm: Jvm,
    options: Options,
    log: Log,
    cancel: Cancel,
    journal: Journal,
    _folder: TempDir,
}

impl Project {
    fn new() -> Project {
        let folder = TempDir::new().unwrap();
        let base_dir = folder.path().join("café shop");
        let module = Module {
            name: "shop".to_owned(),
            build_dir: base_dir.join("target"),
            test_classes_dir: base_dir.join("target/test-classes"),
            test_source_dir: base_dir.join("src/test/java"),
            encoding: "UTF-8".to_owned(),
            base_dir,
            ..Module::default()
        };
        Project {
            options: Options { test_output: module.base_dir.join("unitgen-tests"), ..Options::default() },
            journal: Journal::create(&module.work_dir().join("log")).unwrap(),
            module,
            jvm: Jvm::default(),
            log: Log::default(),
            cancel: Cancel::default(),
            _folder: folder,
        }
    }

    fn run(&self) -> Run<'_> {
        let Project { module, jvm, options, log, cancel, journal, .. } = self;
        Run { module, jvm, options, host: log, cancel, journal }
    }

    fn output_to(&mut self, folder: &str) {
        self.options.test_output = self.path(folder);
    }

    /// Returns what the goal logged.
    fn goal(&self, goal: fn(&Run) -> Result<()>) -> String {
        self.log.0.lock().unwrap().clear();
        goal(&self.run()).unwrap();
        self.log.0.lock().unwrap().clone()
    }

    fn try_generate(&self, target: &str, methods: &[&str]) -> Result<()> {
        let store = Store::open(&self.run())?;
        let slot = store.slot(&ClassName::new(target))?;
        store.save(&slot, &extended(&slot, methods))
    }

    fn generate(&self, methods: &[&str]) {
        self.try_generate(CART, methods).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.module.base_dir.join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn replace(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} lacks {from}");
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    fn edit(&self, name: &str) {
        self.replace(name, "check(", "/* mine */ check(");
    }

    fn format(&self, name: &str) {
        self.write(name, self.read(name).replace("\r\n", "\n").replace("    ", "\t").replace('\n', "\r\n"));
    }

    fn methods(&self, name: &str) -> Vec<String> {
        TestFile::parse(&self.read(name)).unwrap().methods().iter().map(|method| method.name.clone()).collect()
    }

    /// All but the build folder; a folder has no content.
    fn contents(&self) -> BTreeMap<String, Option<Vec<u8>>> {
        let base = &self.module.base_dir;
        let entries = WalkDir::new(base).min_depth(1).into_iter().filter_entry(|entry| entry.file_name() != "target");
        let name = |path: &PathBuf| path.strip_prefix(base).unwrap().to_string_lossy().replace('\\', "/");
        entries.map(|entry| entry.unwrap().into_path()).map(|path| (name(&path), fs::read(path).ok())).collect()
    }
}

fn extended(slot: &Slot, methods: &[&str]) -> TestFile {
    let method = |name: &&str| TestMethod {
        fields: Vec::new(),
        class_annotations: Vec::new(),
        name: (*name).to_owned(),
        imports: ["org.junit.Test".to_owned(), format!("fixtures.For{name}")]
            .map(|name| Import { name, is_static: false })
            .to_vec(),
        source: format!("@Test\nvoid {name}() {{\n    check(For{name}.VALUE, \"é\");\n}}"),
    };
    let empty = TestFile::empty(slot.test_class.package(), slot.test_class.local(), false);
    slot.existing.as_ref().unwrap_or(&empty).extended(&methods.iter().map(method).collect::<Vec<_>>()).unwrap()
}

fn message<T>(result: Result<T>) -> String {
    format!("{:#}", result.err().expect("an error"))
}
