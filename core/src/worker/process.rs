//! One running worker JVM, from its start to its end.

use std::io::{self, PipeWriter, Write};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result, bail};

use super::launch::{Folder, Fork, Purpose, open_command, sandboxed_command};
use super::{Decoder, Encoder, Opcode, sandbox, unix};
use crate::run::Run;

/// The agent's watchdog ends slow work long before this; only a JVM that has seized up gets here.
const SILENCE_LIMIT: Duration = Duration::from_secs(180);
const CANCEL_POLL: Duration = Duration::from_millis(50);

/// The worker is gone. Another may be started in its place.
#[derive(Debug, thiserror::Error)]
#[error("a worker JVM {0}")]
pub struct Died(String);

pub struct Worker<'a> {
    run: Run<'a>,
    child: Child,
    requests: PipeWriter,
    replies: Receiver<Decoder>,
    /// Whether the reply to `Opcode::Start` is still to be read.
    starting: bool,
    os_guards: Vec<&'static str>,
    folder: Folder,
}

impl<'a> Worker<'a> {
    /// Returns at once; the JVM boots in the background.
    pub fn start(run: &Run<'a>, purpose: Purpose) -> Result<Worker<'a>> {
        let dependencies: Vec<_> = run.module.dependencies.iter().map(|one| one.path.clone()).collect();
        Worker::start_with(run, purpose, &dependencies)
    }

    /// Like `start`, with `dependencies` in place of the module's.
    pub fn start_with(run: &Run<'a>, purpose: Purpose, dependencies: &[PathBuf]) -> Result<Worker<'a>> {
        let folder = Folder::create(run)?;
        let mut command = sandboxed_command(run, purpose, &folder)?;
        let os_guards = sandbox::confine(&mut command, &[&folder.scratch()])?;
        Worker::spawn(run, command, folder, os_guards, dependencies)
    }

    /// Like `start_with`, for the user's own tests: they may use files, ports and processes.
    pub fn start_open(run: &Run<'a>, fork: &Fork, dependencies: &[PathBuf]) -> Result<Worker<'a>> {
        let folder = Folder::create(run)?;
        Worker::spawn(run, open_command(run, fork, &folder)?, folder, Vec::new(), dependencies)
    }

    fn spawn(
        run: &Run<'a>,
        mut command: Command,
        folder: Folder,
        os_guards: Vec<&'static str>,
        dependencies: &[PathBuf],
    ) -> Result<Worker<'a>> {
        let (their_requests, requests) = io::pipe()?;
        let (mut reply_pipe, their_replies) = io::pipe()?;
        unix::pass_pipe(&mut command, their_requests);
        unix::pass_pipe(&mut command, their_replies);
        unix::shield_from_terminal(&mut command);
        let child = command.spawn().with_context(|| {
            format!("cannot start {}; point the option jvm at a JDK", command.get_program().display())
        })?;
        // The command holds the child's ends of the pipes, which would hide its death.
        drop(command);

        let (sender, replies) = mpsc::channel();
        thread::spawn(move || while Decoder::read_frame(&mut reply_pipe).is_ok_and(|one| sender.send(one).is_ok()) {});

        let mut worker = Worker { run: *run, child, requests, replies, starting: true, os_guards, folder };
        let mut request = Encoder::new(Opcode::Start);
        request.string(&run.module.classes_dir.to_string_lossy()).paths(dependencies);
        worker.send(request)?;
        Ok(worker)
    }

    /// The JVM's temp folder, and the only one in which it may write.
    pub fn scratch(&self) -> PathBuf {
        self.folder.scratch()
    }

    /// Does not wait for earlier requests: both sides drain their pipe on a thread of its own.
    pub fn send(&mut self, request: Encoder) -> Result<()> {
        self.requests.write_all(&request.into_frame()).map_err(|_| self.died("ended"))
    }

    /// The reply to the oldest request not yet answered.
    pub fn receive(&mut self) -> Result<Decoder> {
        if mem::take(&mut self.starting) {
            let agent_guards = self.next_reply()?.strings()?.join(", ");
            let os_guards = if self.os_guards.is_empty() { "none".to_owned() } else { self.os_guards.join(", ") };
            self.run.journal.note(&format!("worker guards: {agent_guards}; from the system: {os_guards}"));
        }
        self.next_reply()
    }

    pub fn call(&mut self, request: Encoder) -> Result<Decoder> {
        self.send(request)?;
        self.receive()
    }

    fn next_reply(&mut self) -> Result<Decoder> {
        let started = Instant::now();
        let mut reply = loop {
            self.run.cancel.check()?;
            match self.replies.recv_timeout(CANCEL_POLL) {
                Ok(reply) => break reply,
                Err(RecvTimeoutError::Disconnected) => return Err(self.died("ended")),
                Err(RecvTimeoutError::Timeout) if started.elapsed() > SILENCE_LIMIT => {
                    return Err(self.died("stopped answering"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        if !reply.bool()? {
            bail!("a worker JVM could not carry out a request: {}", reply.string()?.trim_end());
        }
        Ok(reply)
    }

    fn died(&mut self, how: &str) -> anyhow::Error {
        let status = self.kill().map_or_else(|error| error.to_string(), |status| status.to_string());
        let died = Died(format!("{how} ({status})\n{}", self.folder.output_tail()).trim_end().to_owned());
        self.run.journal.note(&died.to_string());
        died.into()
    }

    fn kill(&mut self) -> io::Result<std::process::ExitStatus> {
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        // Should this fail, the worker still halts when its pipe closes.
        let _ = self.kill();
    }
}
