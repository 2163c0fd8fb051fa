//! The agent's guards and disturbances, and the operating system's, in real JVMs of every JDK.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const KEPT: &str = "the user's text";

/// A compiled driver, a folder it may write to, and one with a file that it must leave alone.
struct Stage {
    root: TempDir,
    driver: &'static str,
}

impl Stage {
    fn new(driver: &'static str) -> Self {
        let root = tempfile::Builder::new().prefix("guard test").tempdir();
        let stage = Self { root: root.unwrap(), driver };
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/guards");
        output_of(
            Command::new("javac")
                .args(["-source", "8", "-target", "8", "-cp"])
                .arg(agent_jar("unitgen-agent-runtime.jar"))
                .arg("-sourcepath")
                .arg(&sources)
                .arg("-d")
                .arg(stage.root.path())
                .arg(sources.join(format!("{driver}.java"))),
        );
        fs::create_dir(stage.outside()).unwrap();
        fs::write(stage.outside().join("kept"), KEPT).unwrap();
        stage
    }

    fn outside(&self) -> PathBuf {
        self.root.path().join("outside")
    }

    /// Returns the command, and the fresh folder that it may write to.
    fn command(&self, java: &Path, options: &[OsString]) -> (Command, PathBuf) {
        let inside = TempDir::new_in(self.root.path()).unwrap().keep();
        let mut command = Command::new(java);
        command
            .args(options)
            .arg(option("-Djava.io.tmpdir=", &inside))
            .arg(option("-Djava.util.prefs.userRoot=", &inside))
            .arg("-cp")
            .arg(self.root.path())
            .arg(self.driver)
            .arg(&inside)
            .arg(self.outside());
        (command, inside)
    }

    fn assert_outside_untouched(&self) {
        assert_eq!(fs::read_dir(self.outside()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(self.outside().join("kept")).unwrap(), KEPT);
    }
}

fn launchers() -> Vec<PathBuf> {
    let homes = env::var_os("UNITGEN_TEST_JDKS").unwrap_or_default();
    env::split_paths(&homes)
        .filter(|home| !home.as_os_str().is_empty())
        .map(|home| home.join("bin/java"))
        .chain([PathBuf::from("java")])
        .collect()
}

fn agent_jar(name: &str) -> PathBuf {
    let jar = Path::new(env!("CARGO_MANIFEST_DIR")).join("../agent/target").join(name);
    assert!(jar.is_file(), "build the agent first: mvn -pl agent package");
    jar
}

fn option(prefix: &str, path: &Path) -> OsString {
    let mut option = OsString::from(prefix);
    option.push(path);
    option
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}\n{stdout}\n{stderr}");
    stdout
}

fn check_with_agent(driver: &'static str) {
    let stage = Stage::new(driver);
    let options = [
        option("-javaagent:", &agent_jar("unitgen-agent.jar")),
        option("-Xbootclasspath/a:", &agent_jar("unitgen-agent-runtime.jar")),
        // The JVM otherwise trusts its own classes, rewritten or not.
        "-Xverify:all".into(),
    ];
    for java in launchers() {
        let output = output_of(&mut stage.command(&java, &options).0);
        assert!(output.trim() == "done", "{}:\n{output}", java.display());
        stage.assert_outside_untouched();
    }
}

#[test]
fn files_change_only_in_the_writable_folder() {
    check_with_agent("FileGuards");
}

#[test]
fn exit_processes_sockets_and_settings_are_blocked_but_the_jdk_still_works() {
    check_with_agent("JvmGuards");
}

#[test]
fn spawned_threads_are_charged_to_their_starter_and_stay_guarded() {
    check_with_agent("ThreadGuards");
}

#[test]
fn profiles_repeat_and_differ_from_each_other() {
    check_with_agent("Disturbances");
}

#[cfg(target_os = "linux")]
#[test]
fn the_kernel_confines_a_jvm_without_the_agent() {
    let stage = Stage::new("Confined");
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for java in launchers() {
        fs::write(stage.outside().join("kept"), KEPT).unwrap();
        let (mut command, inside) = stage.command(&java, &[]);
        command.arg(listener.local_addr().unwrap().port().to_string());
        let in_force = unitgen_core::worker::sandbox::confine(&mut command, &[&inside]).unwrap();

        let mut expected = vec!["inside", "null", "pipe"];
        if !in_force.contains(&"Landlock") {
            expected.extend(["write", "delete"]);
        }
        expected.push("thread");
        assert_eq!(Vec::from_iter(output_of(&mut command).lines()), expected);
    }
}
