//! Runs sequences in a worker JVM, and replaces the worker when it dies or gets stuck.

mod contracts;
mod encode;
mod observation;
mod replies;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use encode::Names;
pub use observation::Observation;
pub use replies::{Explored, Kill, MockCall, Observed, Operand, Record, Replayed, Status};

use super::sequence::{Sequence, Value};
use crate::model::ClassName;
use crate::mutant;
use crate::run::Run;
use crate::worker::{Decoder, Died, Encoder, Goal, Opcode, Purpose, Worker};

/// For one class. The search stops at half of them, so that what it found can still be finished.
const MAX_REPLACEMENTS: usize = 24;

/// Generous, since these sequences have already run within a budget of the search.
const CHECKING_TICKS: i64 = 1_000_000;

pub struct Executor<'a> {
    run: Run<'a>,
    worker: Worker<'a>,
    target: ClassName,
    names: Names,
    /// Where the classes of the tests' helpers lie.
    helper_folders: Vec<PathBuf>,
    /// The mutants that the search need not try, and how many of them the worker has been told.
    retired: (Vec<usize>, usize),
    in_flight: VecDeque<Vec<Probe>>,
    replacements: usize,
}

/// A sequence with what to find out about it.
#[derive(Clone)]
pub struct Probe {
    pub sequence: Sequence,
    /// What to evaluate after the act.
    pub looks: Vec<Value>,
    /// The mutants to try. For `Hunt::AllOrNothing`, also the branches to take.
    pub goals: Vec<usize>,
}

impl Probe {
    pub fn of(sequence: Sequence) -> Probe {
        Probe { sequence, looks: Vec::new(), goals: Vec::new() }
    }
}

/// How many of a request's probes may kill a mutant before it is tried no more.
#[derive(Clone, Copy)]
pub enum Hunt {
    /// Any number, but a probe stops at the first of its goals that it misses.
    AllOrNothing = 0,
    FirstKiller = 1,
    /// Enough to tell which tests can be spared.
    SomeKillers = 4,
    Every = i32::MAX as isize,
}

/// The goals of a class, and for each the methods that it calls if it is an entry.
pub struct GoalTable {
    pub goals: Vec<Goal>,
    pub callees: Vec<Vec<String>>,
}

/// A worker that was lost.
pub struct Lost {
    /// The sequence and statement that it was in, where they are known.
    pub culprit: Option<(usize, usize)>,
    pub is_mutants_fault: bool,
}

pub type Reply<T> = Result<Vec<T>, Lost>;

impl<'a> Executor<'a> {
    pub fn start(run: &Run<'a>, helper_folders: Vec<PathBuf>) -> Result<Executor<'a>> {
        Ok(Executor {
            run: *run,
            worker: Worker::start(run, Purpose::Search)?,
            target: ClassName::new(""),
            names: Names::default(),
            helper_folders,
            retired: (Vec::new(), 0),
            in_flight: VecDeque::new(),
            replacements: 0,
        })
    }

    pub fn aim_at(&mut self, target: &ClassName) -> Result<GoalTable> {
        self.target = target.clone();
        self.replacements = 0;
        self.retired.0.clear();

        // The last class may have ended in an error, with the worker dead or replies unread.
        if self.in_flight.is_empty() {
            match self.send_target() {
                Err(error) if error.is::<Died>() => {}
                other => return other,
            }
        }
        self.replace_worker()
    }

    pub fn keeps_losing_workers(&self) -> bool {
        self.replacements >= MAX_REPLACEMENTS / 2
    }

    pub fn retire(&mut self, mutants: impl IntoIterator<Item = usize>) {
        self.retired.0.extend(mutants);
    }

    pub fn batches_in_flight(&self) -> usize {
        self.in_flight.len()
    }

    /// The worker leaves out what it cannot start within `limit`.
    pub fn submit(&mut self, batch: Vec<Probe>, ticks: i64, limit: Duration) {
        let mut request = Encoder::new(Opcode::Explore);
        let (retired, told) = &mut self.retired;
        retired[*told..].iter().fold(request.count(retired.len() - *told), |request, goal| request.count(*goal));
        *told = retired.len();
        request.i64(limit.as_nanos().try_into().unwrap_or(i64::MAX)).i64(ticks);
        self.names.encode(&batch, &mut request);
        // A dead worker shows in the reply.
        let _ = self.worker.send(request);
        self.in_flight.push_back(batch);
    }

    /// The oldest batch with its results. Losing the worker loses the later batches too.
    pub fn collect(&mut self) -> Result<(Vec<Probe>, Reply<Explored>)> {
        let batch = self.in_flight.pop_front().context("no batch is in flight")?;
        let reply = self.worker.receive();
        Ok((batch, self.read(reply, Explored::read)?))
    }

    /// Runs each as if it were the only test. None for one that brings the worker down.
    pub fn replay(&mut self, probes: &[Probe], hunt: Hunt) -> Result<Vec<Option<Replayed>>> {
        self.each(Opcode::Replay, probes, hunt, Replayed::read)
    }

    /// Runs each in several worlds.
    pub fn observe(&mut self, probes: &[Probe], hunt: Hunt) -> Result<Vec<Option<Observed>>> {
        self.each(Opcode::Observe, probes, hunt, Observed::read)
    }

    /// Also on classes that were initialised in those worlds. That discards the JIT's work, so it comes last.
    pub fn observe_afresh(&mut self, probes: &[Probe], hunt: Hunt) -> Result<Vec<Option<Observed>>> {
        self.each(Opcode::ObserveAfresh, probes, hunt, Observed::read)
    }

    fn each<T>(
        &mut self,
        opcode: Opcode,
        all: &[Probe],
        hunt: Hunt,
        read: fn(&mut Decoder) -> Result<T>,
    ) -> Result<Vec<Option<T>>> {
        if all.is_empty() {
            return Ok(Vec::new());
        }
        let mut request = Encoder::new(opcode);
        request.i32(hunt as i32).i64(CHECKING_TICKS);
        self.names.encode(all, &mut request);
        let reply = self.worker.call(request);
        let (before, after) = match self.read(reply, read)? {
            Ok(results) => return Ok(results.into_iter().map(Some).collect()),
            Err(Lost { culprit: Some((culprit, _)), .. }) if culprit < all.len() => (culprit, culprit + 1),
            Err(_) => (all.len() / 2, all.len() / 2 + usize::from(all.len() == 1)),
        };
        let mut results = self.each(opcode, &all[..before], hunt, read)?;
        results.resize_with(after, || None);
        results.extend(self.each(opcode, &all[after..], hunt, read)?);
        Ok(results)
    }

    fn read<T>(&mut self, reply: Result<Decoder>, read: fn(&mut Decoder) -> Result<T>) -> Result<Reply<T>> {
        let mut reply = match reply {
            Err(error) if error.is::<Died>() && self.replacements < MAX_REPLACEMENTS => {
                self.replace_worker()?;
                return Ok(Err(Lost { culprit: None, is_mutants_fault: false }));
            }
            other => other?,
        };
        if reply.bool()? {
            let culprit = (reply.count()?, reply.u8()?.into());
            let mutant = usize::try_from(reply.i32()?).ok();
            self.retire(mutant);
            ensure!(self.replacements < MAX_REPLACEMENTS, "its code keeps blocking in calls that ignore interrupts");

            self.replace_worker()?;
            return Ok(Err(Lost { culprit: Some(culprit), is_mutants_fault: mutant.is_some() }));
        }
        let is_worn_out = reply.bool()?;
        let results = reply.list(read)?;
        if is_worn_out {
            self.replace_worker()?;
        }
        Ok(Ok(results))
    }

    fn replace_worker(&mut self) -> Result<GoalTable> {
        self.replacements += 1;
        self.in_flight.clear();
        self.worker = Worker::start(&self.run, Purpose::Search)?;
        self.send_target()
    }

    fn send_target(&mut self) -> Result<GoalTable> {
        self.names = Names::default();
        let mut request = Encoder::new(Opcode::Target);
        mutant::aim(&mut request, &self.target, self.run.options)?;
        request.paths(&self.helper_folders);
        self.retired.1 = 0;
        let mut reply = self.worker.call(request)?;
        let goals = Goal::read_table(&mut reply)?;
        let callees = goals.iter().map(|_| reply.strings()).collect::<Result<_>>()?;
        Ok(GoalTable { goals, callees })
    }
}
