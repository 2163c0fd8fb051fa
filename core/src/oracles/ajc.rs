//! Runs the AspectJ compiler, on the JDK that will run the tests.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use unitgen_aspects::SourceFile;

use super::folder::put;
use super::weave::{Files, read};
use crate::model::Program;
use crate::run::Run;

/// The newest release, which needs JDK 17, and the last that runs on JDK 8.
const VERSIONS: [(u32, &str); 2] = [(17, "1.9.27"), (8, "1.9.7")];

/// It runs for seconds, in which the optimising compiler and the verifier cost more than they bring.
const JVM_FLAGS: [&str; 6] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xmn200m",
    // It recurses along pointcuts, one of which lists every member.
    "-Xss256m",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];
const OPTIONS: &str = "org.aspectj.tools.ajc.Main -1.8 -encoding UTF-8 -proc:none -nowarn -Xlint:ignore -XnotReweavable \
                       -sourceroots aspects -inpath tests -d woven";
const CANCEL_POLL: Duration = Duration::from_millis(10);
const QUOTED_LINES: usize = 30;

pub struct Ajc<'a> {
    run: &'a Run<'a>,
    tools: PathBuf,
    pub runtime: PathBuf,
}

impl<'a> Ajc<'a> {
    pub fn resolve(run: &'a Run, program: &Program) -> Result<Ajc<'a>> {
        let (_, version) =
            VERSIONS.iter().find(|(jdk, _)| program.jdk_version() >= *jdk).context("the JDK is too old")?;
        let jar = |artifact: &str| {
            let jars = run.host.resolve(&format!("org.aspectj:{artifact}:{version}"))?;
            jars.into_iter().next().with_context(|| format!("{artifact} {version} has no jar"))
        };
        Ok(Ajc { run, tools: jar("aspectjtools")?, runtime: jar("aspectjrt")? })
    }

    /// All that its output depends on, besides the module's own files.
    pub fn description(&self) -> String {
        format!("{OPTIONS} {:?} {:?} {:?}", self.tools, self.run.jvm.home, self.class_path())
    }

    fn class_path(&self) -> Vec<&Path> {
        let module = self.run.module;
        let own = [&self.runtime, &module.classes_dir, &module.test_classes_dir];
        own.into_iter().chain(module.dependencies.iter().map(|one| &one.path)).map(PathBuf::as_path).collect()
    }

    /// The woven tests and the compiled aspects. A test class that would grow too large for the JVM is left out.
    pub fn weave(&self, sources: &[SourceFile], tests: &Files) -> Result<Files> {
        let scratch = self.run.module.temp_dir("ajc")?;
        let folder = scratch.path();
        sources.iter().try_for_each(|file| put(&folder.join("aspects").join(&file.path), file.text.as_bytes()))?;
        tests.iter().try_for_each(|(path, bytes)| put(&folder.join("tests").join(path), bytes))?;
        loop {
            let status = self.execute(folder)?;
            let output = String::from_utf8_lossy(&fs::read(folder.join("output"))?).into_owned();
            if status.success() {
                return read(&folder.join("woven"), |path| {
                    path.extension().is_some_and(|extension| extension == "class")
                });
            }
            self.run.journal.note(&output);
            let too_large = output.lines().filter_map(oversized_class).unique();
            let removed = too_large.filter(|file| fs::remove_file(folder.join("tests").join(file)).is_ok()).count();
            ensure!(
                removed > 0,
                "the AspectJ compiler failed; leave the class it names out with unitgen.excludes or \
                 unitgen.excludedTests:\n{}",
                output.lines().take(QUOTED_LINES).join("\n")
            );
            fs::remove_dir_all(folder.join("woven"))?;
        }
    }

    fn execute(&self, folder: &Path) -> Result<ExitStatus> {
        let class_path = env::join_paths(self.class_path())
            .context("a folder on the test class path has the path separator in its name; rename it")?;
        let output = File::create(folder.join("output"))?;
        let java = self.run.jvm.home.join("bin").join("java");
        let mut command = Command::new(&java);
        command.args(JVM_FLAGS).arg("-cp").arg(&self.tools).args(OPTIONS.split_whitespace()).arg("-cp").arg(class_path);
        command.current_dir(folder).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        let mut child = command.spawn().with_context(|| format!("cannot start {}", java.display()))?;
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(status);
            }
            if let Err(cancelled) = self.run.cancel.check() {
                child.kill().and_then(|()| child.wait())?;
                return Err(cancelled.into());
            }
            thread::sleep(CANCEL_POLL);
        }
    }
}

/// The file of the class that is too large, from either message that says so.
fn oversized_class(line: &str) -> Option<String> {
    let between = |start: &str, end: &str| Some(line.split_once(start)?.1.split_once(end)?.0);
    let of_method =
        between("problem generating method ", " : Code size too big").and_then(|name| name.rsplit_once('.'));
    let class = of_method.map(|(class, _)| class).or_else(|| between("stackmap attributes to class '", "'"))?;
    Some(class.replace('.', "/") + ".class")
}
