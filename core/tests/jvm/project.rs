//! A compiled one-class project in a folder with an awkward name.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use itertools::Itertools;
use tempfile::TempDir;
use unitgen_core::run::{Cancel, Dependency, Host, Journal, Jvm, Level, Module, Options, Run};

pub struct Project {
    pub module: Module,
    pub jvm: Jvm,
    pub cancel: Cancel,
    options: Options,
    journal: Journal,
    _folder: TempDir,
}

/// The JDK on the path, then those in `UNITGEN_TEST_JDKS`.
pub fn jdks() -> Vec<PathBuf> {
    let javac = env::split_paths(&env::var_os("PATH").unwrap()).find_map(|bin| bin.join("javac").canonicalize().ok());
    let default = javac.unwrap().ancestors().nth(2).unwrap().to_owned();
    let others = env::var_os("UNITGEN_TEST_JDKS");
    [default].into_iter().chain(others.iter().flat_map(env::split_paths)).collect()
}

impl Project {
    pub fn new(jdk: &Path, coordinates: &[&str]) -> Project {
        let folder = TempDir::with_prefix("café a=b ").unwrap();
        let base = folder.path();
        let module = Module {
            base_dir: base.to_owned(),
            build_dir: base.join("target"),
            classes_dir: base.join("target/classes"),
            test_classes_dir: base.join("target/test-classes"),
            test_source_dir: base.join("src/test/java"),
            dependencies: resolve(coordinates).unwrap(),
            encoding: "UTF-8".to_owned(),
            release: Some(8),
            ..Module::default()
        };
        fs::create_dir_all(&module.classes_dir).unwrap();
        let core = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut javac = Command::new(jdk.join("bin/javac"));
        javac.args(["-source", "8", "-target", "8", "-Xlint:-options", "-d"]).arg(&module.classes_dir);
        assert!(javac.arg(core.join("tests/jvm/fixture/Till.java")).status().unwrap().success());
        let jvm = Jvm {
            home: jdk.to_owned(),
            agent_jar: core.join("../agent/target/unitgen-agent.jar"),
            runtime_jar: core.join("../agent/target/unitgen-agent-runtime.jar"),
        };
        let journal = Journal::create(&module.build_dir.join("test.log")).unwrap();
        Project { module, jvm, cancel: Cancel::default(), options: Options::default(), journal, _folder: folder }
    }

    pub fn run(&self) -> Run<'_> {
        let Project { module, jvm, cancel, options, journal, .. } = self;
        Run { module, jvm, options, host: &Maven, cancel, journal }
    }

    pub fn write(&self, path: &str, text: &str) -> PathBuf {
        let path = self.module.base_dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.journal.path()).unwrap()
    }

    pub fn leftovers(&self) -> Vec<PathBuf> {
        fs::read_dir(self.module.work_dir()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

struct Maven;

impl Host for Maven {
    fn log(&self, _: Level, message: &str) {
        println!("{message}");
    }

    fn resolve(&self, coordinates: &str) -> Result<Vec<PathBuf>> {
        Ok(resolve(&[coordinates])?.into_iter().map(|dependency| dependency.path).collect())
    }
}

/// Maven's answers are kept in the build folder, because each takes seconds.
fn resolve(coordinates: &[&str]) -> Result<Vec<Dependency>> {
    if coordinates.is_empty() {
        return Ok(Vec::new());
    }
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Maven's local repository is not safe for several processes at once.
    let lock = fs::File::create(cache.join("maven.lock"))?;
    lock.lock()?;
    let folder = cache.join(coordinates.join("+").replace(':', "_"));
    let read =
        || Some(fs::read_to_string(folder.join("list")).ok()?.lines().filter_map(parse_line).collect::<Vec<_>>());
    if let Some(known) = read().filter(|known| known.iter().all(|one| one.path.is_file())) {
        return Ok(known);
    }
    let dependencies = coordinates.iter().map(|one| {
        let parts = ["groupId", "artifactId", "version"].iter().zip(one.split(':'));
        format!("<dependency>{}</dependency>", parts.map(|(tag, text)| format!("<{tag}>{text}</{tag}>")).join(""))
    });
    let pom = format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>b</artifactId>\
         <version>1</version><dependencies>{}</dependencies></project>",
        dependencies.format("")
    );
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("pom.xml"), pom)?;
    let mut maven = Command::new("mvn");
    maven.args(["-B", "-q", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list", "-DoutputFile=list"]);
    let output = maven.arg("-DoutputAbsoluteArtifactFilename").current_dir(&folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    Ok(read().unwrap())
}

/// Reads `group:artifact:jar:version:scope:path -- module name`.
fn parse_line(line: &str) -> Option<Dependency> {
    let (group, artifact, _, version, _, rest) = line.trim().splitn(6, ':').map(str::to_owned).collect_tuple()?;
    Some(Dependency { group, artifact, version, path: rest.split_inclusive(".jar").next()?.into() })
}
