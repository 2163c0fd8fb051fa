//! One of the gate's warm workers, replaced when it dies or is spent.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Framework;
use crate::run::Run;
use crate::worker::{Decoder, Died, Encoder, Opcode, Purpose, Worker};

/// For each job, so that one bad class does not use up the allowance of the rest.
const MAX_REPLACEMENTS: usize = 8;

pub struct Jvm<'a> {
    pub run: Run<'a>,
    pub jars: Vec<PathBuf>,
    /// Tests left threads running, which should not outlive the work on their class.
    pub has_stray_threads: bool,
    purpose: Purpose,
    worker: Worker<'a>,
    /// Requests that were sent to warm the worker, and whose replies are still to be read.
    unanswered: usize,
    replacements: usize,
}

impl<'a> Jvm<'a> {
    pub fn start(run: &Run<'a>, purpose: Purpose, jars: Vec<PathBuf>) -> Result<Jvm<'a>> {
        let worker = Worker::start_with(run, purpose, &jars)?;
        let mut jvm =
            Jvm { run: *run, jars, has_stray_threads: false, purpose, worker, unanswered: 0, replacements: 0 };
        let mut request = Encoder::new(Opcode::PrepareTests);
        request.string(Framework::of(run.module).name()).bool(super::has_mockito(run.module, super::MOCKITO));
        jvm.warm(request)?;
        if purpose == Purpose::Gate {
            jvm.warm_compiler()?;
        }
        Ok(jvm)
    }

    pub fn scratch(&self) -> PathBuf {
        self.worker.scratch()
    }

    /// Does not wait. An error in the reply surfaces in the next call.
    pub fn warm(&mut self, request: Encoder) -> Result<()> {
        self.unanswered += 1;
        self.worker.send(request)
    }

    /// A worker's death may be an accident, so the request is made and tried once more on a new one.
    pub fn call(&mut self, request: impl Fn(&Jvm) -> Result<Encoder>) -> Result<Decoder> {
        match self.call_once(&request) {
            Err(error) if error.is::<Died>() => {
                self.replace()?;
                self.call_once(&request)
            }
            reply => reply,
        }
    }

    pub fn replace(&mut self) -> Result<()> {
        let replacements = self.replacements + 1;
        *self = Jvm { replacements, ..Jvm::start(&self.run, self.purpose, self.jars.clone())? };
        if replacements > MAX_REPLACEMENTS {
            bail!("its tests hung or crashed {replacements} JVMs; see {}", self.run.journal.path().display());
        }
        Ok(())
    }

    /// Called between jobs, when a new worker can warm up in the background.
    pub fn tidy(&mut self) -> Result<()> {
        if self.has_stray_threads {
            *self = Jvm::start(&self.run, self.purpose, self.jars.clone())?;
        }
        self.replacements = 0;
        Ok(())
    }

    fn call_once(&mut self, request: impl Fn(&Jvm) -> Result<Encoder>) -> Result<Decoder> {
        // Every reply is read, even after an error, or later replies would answer the wrong request.
        let warm_ups: Vec<_> = (0..std::mem::take(&mut self.unanswered)).map(|_| self.worker.receive()).collect();
        warm_ups.into_iter().try_for_each(|reply| reply.map(drop))?;
        let request = request(self)?;
        self.worker.call(request)
    }
}
