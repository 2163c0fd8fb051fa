//! One `mvn` command: built up, run or signalled, and judged by what it printed.

use std::ffi::OsStr;
use std::fmt::Display;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use tempfile::NamedTempFile;

/// Only ends a hung test: no run comes near it.
const PATIENCE: Duration = Duration::from_secs(600);

#[must_use = "nothing runs before `succeeds`, `fails` or `spawn`"]
pub struct Maven(Command);

impl Maven {
    pub(crate) fn in_folder(folder: &Path) -> Maven {
        let mut command = Command::new("mvn");
        command.current_dir(folder).stdin(Stdio::null());
        command.args(["--batch-mode", "--no-transfer-progress"]);
        // Tests that fetch the same jar at once must not share a partial download.
        command.arg("-Daether.connector.resumeDownloads=false");
        // The caller's options may name the local repository that holds the plugin.
        let inherited = env::var("MAVEN_OPTS").unwrap_or_default();
        command
            .env("MAVEN_OPTS", format!("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC {inherited}"))
            .env("LC_ALL", "C.UTF-8");
        Maven(command)
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Maven {
        self.0.arg(argument);
        self
    }

    /// Adds `-Dunitgen.<name>=<value>`.
    pub fn option(self, name: &str, value: impl Display) -> Maven {
        self.arg(format!("-Dunitgen.{name}={value}"))
    }

    /// Runs Maven itself on this JDK.
    pub fn on_jdk(mut self, home: &Path) -> Maven {
        self.0.env("JAVA_HOME", home);
        self
    }

    pub fn started_in(mut self, folder: &Path) -> Maven {
        self.0.current_dir(folder);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Outcome {
        let outcome = self.spawn().finish();
        assert!(outcome.success, "Maven failed:\n{}", outcome.log);
        outcome
    }

    /// Fails as it should for a user's mistake: without a stack trace or a panic.
    #[track_caller]
    pub fn fails(self) -> Outcome {
        let outcome = self.spawn().finish();
        assert!(!outcome.success, "Maven succeeded:\n{}", outcome.log);
        outcome.never_says("\tat ").never_says("panic");
        outcome
    }

    pub fn spawn(mut self) -> Running {
        let log = NamedTempFile::new().expect("cannot create Maven's log");
        let output = || log.as_file().try_clone().expect("cannot share Maven's log");
        self.0.stdout(output()).stderr(output()).process_group(0);
        // SAFETY: `signal` may be called between fork and exec. A background job inherits an ignored SIGINT.
        unsafe {
            self.0.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        Running { child: self.0.spawn().expect("cannot start mvn"), log }
    }
}

/// Maven in a process group of its own, which is killed if it is dropped while still running.
pub struct Running {
    child: Child,
    log: NamedTempFile,
}

impl Running {
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).expect("cannot read Maven's log")).into_owned()
    }

    /// Polls a condition, and panics if Maven ends before it holds.
    #[track_caller]
    pub fn wait_until(&mut self, mut condition: impl FnMut(&mut Running) -> bool) {
        let started = Instant::now();
        loop {
            let ended = self.has_ended();
            if condition(self) {
                return;
            }
            assert!(!ended && started.elapsed() < PATIENCE, "waited in vain:\n{}", self.log());
            sleep(Duration::from_millis(20));
        }
    }

    /// Maven's JVM, which replaces the `mvn` script.
    pub fn process(&self) -> Process {
        Process(self.child.id().cast_signed())
    }

    pub fn workers(&self) -> Vec<Process> {
        let children = output_of("pgrep", &["-P", &self.child.id().to_string(), "java"]);
        children.lines().map(|id| Process(id.parse().expect("pgrep prints process ids"))).collect()
    }

    /// As at a terminal, the signal reaches the whole process group.
    pub fn press_ctrl_c(&self) {
        self.signal_group(libc::SIGINT);
    }

    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        self.wait_until(Running::has_ended);
        Outcome { success: self.child.wait().expect("cannot wait for mvn").success(), log: self.log() }
    }

    fn has_ended(&mut self) -> bool {
        self.child.try_wait().expect("cannot wait for mvn").is_some()
    }

    fn signal_group(&self, signal: i32) {
        Process(-self.process().0).signal(signal);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.has_ended() {
            self.signal_group(libc::SIGKILL);
            let _ = self.child.wait();
        }
    }
}

/// Maven or one of its workers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Process(i32);

impl Process {
    /// False also once it has ended and only waits to be reaped.
    pub fn is_alive(self) -> bool {
        output_of("ps", &["-o", "stat=", "-p", &self.0.to_string()]).trim().starts_with(|state| state != 'Z')
    }

    #[track_caller]
    pub fn await_end(self) {
        let started = Instant::now();
        while self.is_alive() {
            assert!(started.elapsed() < PATIENCE, "{self:?} is still running");
            sleep(Duration::from_millis(20));
        }
    }

    pub fn terminate(self) {
        self.signal(libc::SIGTERM);
    }

    pub fn kill(self) {
        self.signal(libc::SIGKILL);
    }

    fn signal(self, signal: i32) {
        // SAFETY: `kill` takes no pointers.
        unsafe { libc::kill(self.0, signal) };
    }
}

fn output_of(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output();
    String::from_utf8_lossy(&output.unwrap_or_else(|error| panic!("cannot run {program}: {error}")).stdout).into_owned()
}

pub struct Outcome {
    pub success: bool,
    /// Standard output and standard error, as they were interleaved.
    pub log: String,
}

impl Outcome {
    /// Those in the row of the closing table: branches, mutants and methods, as far as the class has any.
    pub fn percentages(&self, class: &str) -> Vec<u32> {
        let row = self.log.lines().find(|line| line.starts_with(&format!("[INFO] {class}  "))).unwrap_or_default();
        row.split_whitespace().filter_map(|cell| cell.strip_suffix('%')?.parse().ok()).collect()
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Outcome {
        assert!(self.log.contains(text), "expected {text:?} in:\n{}", self.log);
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Outcome {
        assert!(!self.log.contains(text), "did not expect {text:?} in:\n{}", self.log);
        self
    }
}
