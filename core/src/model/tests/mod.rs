//! Tests of the model on what real compilers write, and the module that they share.

mod classes;
mod generics;
mod loading;
mod selection;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Result, bail};
use itertools::Itertools;
use tempfile::TempDir;

use super::spelling::spelling;
use super::{Class, ClassName, Method, Program, Type, Wildcard};
use crate::run::{Cancel, Host, Journal, Jvm, Level, Module, Options, Run};

fn default_jdk() -> PathBuf {
    let settings = Command::new("javac").args(["-J-XshowSettings:properties", "-version"]).output().unwrap();
    let settings = String::from_utf8_lossy(&settings.stderr);
    let home = Path::new(settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap());
    if home.ends_with("jre") { home.parent().unwrap() } else { home }.to_owned()
}

fn jdks() -> Vec<PathBuf> {
    let further = env::var_os("UNITGEN_TEST_JDKS").unwrap_or_default();
    env::split_paths(&further).filter(|home| !home.as_os_str().is_empty()).chain([default_jdk()]).collect()
}

fn jdks_from(version: u32) -> Vec<PathBuf> {
    jdks().into_iter().filter(|home| Fixture::new(home).program().release() >= version).collect()
}

struct Silent;

impl Host for Silent {
    fn log(&self, _: Level, _: &str) {}

    fn resolve(&self, coordinates: &str) -> Result<Vec<PathBuf>> {
        bail!("the model has no use for {coordinates}")
    }
}

struct Fixture {
    folder: TempDir,
    module: Module,
    jvm: Jvm,
}

impl Fixture {
    fn new(jdk: &Path) -> Fixture {
        let folder = TempDir::with_prefix("a module ").unwrap();
        let base = folder.path();
        let module = Module {
            build_dir: base.join("target"),
            classes_dir: base.join("target/classes"),
            source_roots: vec![base.join("src"), base.join("target/generated")],
            encoding: "UTF-8".into(),
            ..Module::default()
        };
        Fixture { folder, module, jvm: Jvm { home: jdk.to_owned(), ..Jvm::default() } }
    }

    /// A module of one source file in the package `p`, which imports `java.util`.
    fn of(jdk: &Path, flags: &[&str], declarations: &str) -> Fixture {
        let fixture = Fixture::new(jdk);
        fixture.compile(flags, &[("src/p/A.java", &format!("package p; import java.util.*; {declarations}"))]);
        fixture
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> Output {
        let mut command = Command::new(self.jvm.home.join("bin").join(name));
        command.args(["-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"]);
        command.args(arguments).current_dir(self.folder.path()).output().unwrap()
    }

    fn javac(&self, flags: &[&str], sources: &[(&str, &str)]) -> Output {
        fs::create_dir_all(&self.module.classes_dir).unwrap();
        let mut arguments = [&["-d", "target/classes", "-encoding", &self.module.encoding], flags].concat();
        for (path, text) in sources {
            self.write(path, super::source::encode(text, &self.module.encoding).unwrap());
            arguments.push(path);
        }
        self.tool("javac", &arguments)
    }

    fn compile(&self, flags: &[&str], sources: &[(&str, &str)]) {
        let output = self.javac(flags, sources);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    fn load(&self) -> Result<Program> {
        Program::load(&Run {
            module: &self.module,
            jvm: &self.jvm,
            options: &Options::default(),
            host: &Silent,
            cancel: &Cancel::default(),
            journal: &Journal::create(&self.path("journal.log"))?,
        })
    }

    fn program(&self) -> Program {
        self.load().unwrap()
    }

    fn error(&self) -> String {
        format!("{:#}", self.load().err().unwrap())
    }
}

fn name(binary_name: &str) -> ClassName {
    ClassName::new(binary_name)
}

fn class(program: &Program, binary_name: &str) -> Arc<Class> {
    program.class(&name(binary_name)).unwrap_or_else(|| panic!("{binary_name} is missing"))
}

fn method<'a>(class: &'a Class, name: &str) -> &'a Method {
    class.methods.iter().find(|method| *method.name == *name).unwrap()
}

/// As in a source that imports everything.
fn show(ty: &Type) -> String {
    match ty {
        Type::Class(name, arguments) if arguments.is_empty() => name.local().into(),
        Type::Class(name, arguments) => format!("{}<{}>", name.local(), show_all(arguments)),
        Type::Array(element) => show(element) + "[]",
        Type::Wildcard(Wildcard::Extends(bound)) => format!("? extends {}", show(bound)),
        Type::Wildcard(Wildcard::Super(bound)) => format!("? super {}", show(bound)),
        other => spelling(other),
    }
}

fn show_all(types: &[Type]) -> String {
    types.iter().map(show).join(", ")
}
