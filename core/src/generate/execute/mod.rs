//! Runs sequences in a worker JVM, and replaces the worker when it dies or gets stuck.

mod encode;
mod replies;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use encode::Names;
pub use replies::{Explored, Observation, Observed, Operand, Record, Replayed, Status};

use super::sequence::Sequence;
use crate::model::ClassName;
use crate::run::Run;
use crate::worker::{Decoder, Died, Encoder, Goal, Opcode, Purpose, Worker};

/// For one class. The search stops at half of them, so that what it found can still be finished.
const MAX_REPLACEMENTS: usize = 24;

/// Generous, since these sequences have already run within a budget of the search.
const CHECKING_TICKS: i64 = 5_000_000;

pub struct Executor<'a> {
    run: Run<'a>,
    worker: Worker<'a>,
    target: ClassName,
    names: Names,
    in_flight: VecDeque<Vec<Sequence>>,
    replacements: usize,
}

/// The goals of a class, and for each the methods that it calls if it is an entry.
pub struct GoalTable {
    pub goals: Vec<Goal>,
    pub callees: Vec<Vec<String>>,
}

/// A worker that was lost, with the sequence and statement to blame where they are known.
pub struct Lost(pub Option<(usize, usize)>);

pub type Reply<T> = Result<Vec<T>, Lost>;

impl<'a> Executor<'a> {
    pub fn start(run: &Run<'a>) -> Result<Executor<'a>> {
        Ok(Executor {
            run: *run,
            worker: Worker::start(run, Purpose::Search)?,
            target: ClassName::new(""),
            names: Names::default(),
            in_flight: VecDeque::new(),
            replacements: 0,
        })
    }

    pub fn aim_at(&mut self, target: &ClassName) -> Result<GoalTable> {
        self.target = target.clone();
        self.replacements = 0;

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

    pub fn batches_in_flight(&self) -> usize {
        self.in_flight.len()
    }

    /// The worker leaves out what it cannot start within `limit`.
    pub fn submit(&mut self, batch: Vec<Sequence>, ticks: i64, limit: Duration) {
        let mut request = Encoder::new(Opcode::Explore);
        request.i64(limit.as_nanos().try_into().unwrap_or(i64::MAX)).i64(ticks);
        self.names.encode(&batch, &mut request);
        // A dead worker shows in the reply.
        let _ = self.worker.send(request);
        self.in_flight.push_back(batch);
    }

    /// The oldest batch with its results. Losing the worker loses the later batches too.
    pub fn collect(&mut self) -> Result<(Vec<Sequence>, Reply<Explored>)> {
        let batch = self.in_flight.pop_front().context("no batch is in flight")?;
        let reply = self.worker.receive();
        Ok((batch, self.read(reply, Explored::read)?))
    }

    /// Runs each as if it were the only test. None for one that brings the worker down.
    pub fn replay(&mut self, sequences: &[Sequence]) -> Result<Vec<Option<Replayed>>> {
        self.each(Opcode::Replay, sequences, Replayed::read)
    }

    pub fn observe(&mut self, sequences: &[Sequence]) -> Result<Vec<Option<Observed>>> {
        self.each(Opcode::Observe, sequences, Observed::read)
    }

    fn each<T>(
        &mut self,
        opcode: Opcode,
        all: &[Sequence],
        read: fn(&mut Decoder) -> Result<T>,
    ) -> Result<Vec<Option<T>>> {
        if all.is_empty() {
            return Ok(Vec::new());
        }
        let mut request = Encoder::new(opcode);
        request.i64(CHECKING_TICKS);
        self.names.encode(all, &mut request);
        let reply = self.worker.call(request);
        let (before, after) = match self.read(reply, read)? {
            Ok(results) => return Ok(results.into_iter().map(Some).collect()),
            Err(Lost(Some((culprit, _)))) if culprit < all.len() => (culprit, culprit + 1),
            Err(_) => (all.len() / 2, all.len() / 2 + usize::from(all.len() == 1)),
        };
        let mut results = self.each(opcode, &all[..before], read)?;
        results.resize_with(after, || None);
        results.extend(self.each(opcode, &all[after..], read)?);
        Ok(results)
    }

    fn read<T>(&mut self, reply: Result<Decoder>, read: fn(&mut Decoder) -> Result<T>) -> Result<Reply<T>> {
        let mut reply = match reply {
            Err(error) if error.is::<Died>() && self.replacements < MAX_REPLACEMENTS => {
                self.replace_worker()?;
                return Ok(Err(Lost(None)));
            }
            other => other?,
        };
        if reply.bool()? {
            let culprit = (reply.count()?, reply.u8()?.into());
            ensure!(self.replacements < MAX_REPLACEMENTS, "its code keeps blocking in calls that ignore interrupts");

            self.replace_worker()?;
            return Ok(Err(Lost(Some(culprit))));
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
        request.string(self.target.as_str());
        let mut reply = self.worker.call(request)?;
        let goals = Goal::read_table(&mut reply)?;
        let callees = goals.iter().map(|_| reply.strings()).collect::<Result<_>>()?;
        Ok(GoalTable { goals, callees })
    }
}
