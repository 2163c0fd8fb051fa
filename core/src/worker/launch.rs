//! The command line, environment and folder of a worker JVM.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::run::{Dependency, Run};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Search,
    Gate,
    /// The gate's second opinion: it differs in what cannot be changed in a running JVM.
    Disturbed,
}

/// The settings of an open worker, which runs the user's own tests outside the sandbox.
pub struct Fork {
    pub directory: PathBuf,
    /// They win over the worker's own flags.
    pub arguments: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub excluded_environment: Vec<String>,
    /// For the system class loader, in which tests and the JDK look for resources and services.
    pub class_path: Vec<PathBuf>,
}

const MAIN_CLASS: &str = "dev.unitgen.agent.Worker";

const COMMON_FLAGS: &[&str] = &[
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-DontCompileHugeMethods",
    "-XX:-UsePerfData",
    "-XX:+SuppressFatalErrorMessage",
];

const SANDBOXED_FLAGS: &[&str] = &["-ea", "-Xmx512m", "-XX:+DisableAttachMechanism", "-Djava.awt.headless=true"];
const OPEN_FLAGS: &[&str] =
    &[QUICK_COMPILER_ONLY, "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote", "-Xmn128m"];
const COLLECTOR: &str = "-XX:+UseSerialGC";

/// The gate runs much code a few times, which the quick compiler serves best.
const QUICK_COMPILER_ONLY: &str = "-XX:TieredStopAtLevel=1";

/// They would bring the build's debuggers, agents and heap sizes into every worker.
const OPTION_VARIABLES: &[&str] = &["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CLASSPATH"];

const QUOTED_LINES: usize = 20;

impl Purpose {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Purpose::Search => &[],
            Purpose::Gate => &[QUICK_COMPILER_ONLY],
            Purpose::Disturbed => &[
                QUICK_COMPILER_ONLY,
                // Identity hashes come from a counter.
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-Dfile.encoding=ISO-8859-1",
                "-Dline.separator=\r\n",
            ],
        }
    }
}

/// One worker's files, removed on drop.
pub struct Folder(TempDir);

impl Folder {
    pub fn create(run: &Run) -> Result<Folder> {
        let folder = Folder(run.module.temp_dir("worker")?);
        fs::create_dir(folder.scratch())?;
        Ok(folder)
    }

    pub fn scratch(&self) -> PathBuf {
        self.0.path().join("scratch")
    }

    /// The last lines that the JVM itself printed.
    pub fn output_tail(&self) -> String {
        let output = fs::read(self.output()).unwrap_or_default();
        let output = String::from_utf8_lossy(&output);
        let lines: Vec<&str> = output.lines().collect();
        lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n")
    }

    fn output(&self) -> PathBuf {
        self.0.path().join("output.log")
    }

    /// `-javaagent` ends its path at the first `=`. The way from `directory` to a copy avoids the user's folder names.
    fn copy_agent(&self, jar: &Path, name: &str, directory: &Path) -> Result<PathBuf> {
        let copy = self.0.path().join(name);
        fs::copy(jar, &copy).with_context(|| format!("cannot copy {} for a worker JVM", jar.display()))?;
        pathdiff::diff_paths(copy.canonicalize()?, directory.canonicalize()?)
            .context("no path leads from the module to its build folder")
    }
}

/// Lacks only the main class's arguments.
pub fn sandboxed_command(run: &Run, purpose: Purpose, folder: &Folder) -> Result<Command> {
    let directory = if purpose == Purpose::Disturbed { folder.0.path() } else { &run.module.base_dir };
    let agent = folder.copy_agent(&run.jvm.agent_jar, "agent.jar", directory)?;
    let mut command = java_command(run, folder, directory, agent.as_os_str(), &run.module.dependencies)?;
    for variable in OPTION_VARIABLES {
        command.env_remove(variable);
    }
    command.arg(COLLECTOR).args(SANDBOXED_FLAGS).args(purpose.flags()).arg("-cp").arg(&agent).arg(MAIN_CLASS);
    Ok(command)
}

/// Lacks only the main class's arguments.
pub fn open_command(run: &Run, fork: &Fork, folder: &Folder) -> Result<Command> {
    let directory = &fork.directory;
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}; check Surefire's workingDirectory", directory.display()))?;
    let agent = folder.copy_agent(&run.jvm.agent_jar, "agent.jar", directory)?;
    let with_option: OsString = [agent.as_os_str(), "=open".as_ref()].into_iter().collect();
    let dependencies = run.module.tests.iter().flat_map(|tests| &tests.dependencies);
    let mut command = java_command(run, folder, directory, &with_option, dependencies)?;
    for variable in &fork.excluded_environment {
        command.env_remove(variable);
    }
    command.envs(fork.environment.iter().cloned());
    // The JVM refuses to start with two collectors.
    if !fork.arguments.iter().any(|argument| argument.starts_with("-XX:+Use") && argument.ends_with("GC")) {
        command.arg(COLLECTOR);
    }
    let class_path = env::join_paths([&agent].into_iter().chain(&fork.class_path))
        .context("a folder on the test class path has the path separator in its name; rename it")?;
    command.args(OPEN_FLAGS).args(&fork.arguments).arg("-cp").arg(class_path).arg(MAIN_CLASS);
    Ok(command)
}

fn java_command<'d>(
    run: &Run,
    folder: &Folder,
    directory: &Path,
    agent: &OsStr,
    dependencies: impl IntoIterator<Item = &'d Dependency>,
) -> Result<Command> {
    let output = File::create(folder.output())?;
    let mut command = Command::new(run.jvm.home.join("bin").join("java"));
    command.current_dir(directory).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
    command.args(COMMON_FLAGS);
    command.arg(path_flag("-Djava.io.tmpdir=", &folder.scratch()));
    command.arg(path_flag("-Xbootclasspath/a:", &run.jvm.runtime_jar));
    command.arg(path_flag("-javaagent:", agent.as_ref()));
    // Without it Mockito would attach to the JVM from another process, which is slow and which the sandbox forbids.
    if let Some(byte_buddy) = dependencies.into_iter().find(|one| one.artifact == "byte-buddy-agent") {
        command.arg(path_flag("-javaagent:", &folder.copy_agent(&byte_buddy.path, "byte-buddy.jar", directory)?));
    }
    Ok(command)
}

fn path_flag(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}
