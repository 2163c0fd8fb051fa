//! One worker at a time under one number, and the requests of the agent's package `mutate`.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::plan::{Launch, TestAt};
use super::{Baseline, ClassRecord, Footprint, Method, Status, TestRecord};
use crate::run::Run;
use crate::suite::Suite;
use crate::worker::{Decoder, Died, Encoder, Opcode, Worker};

/// Frameworks and thread locals may hold on to old classes, so a worker is replaced once it has this many loads of them.
const RETAINED_LOADS: usize = 60;

/// Code may do this many times the work that it did unmutated, and the spare ticks besides.
const TICK_FACTOR: u64 = 10;
const SPARE_TICKS: u64 = 100_000;

/// For a class that meets a worker or its own classes for the first time, and so starts its frameworks.
const COLD_START: Duration = Duration::from_secs(5);
const TIME_FACTOR: u32 = 4;

/// What every worker is opened on.
#[derive(Clone)]
pub struct Subject<'a> {
    pub run: Run<'a>,
    pub suite: &'a Suite<'a>,
    opening: Arc<Encoder>,
}

impl<'a> Subject<'a> {
    pub fn new(run: &Run<'a>, suite: &'a Suite<'a>, mut opening: Encoder) -> Subject<'a> {
        opening.paths(suite.test_dirs()).bool(suite.uses_module_path());
        suite.encode(&mut opening);
        Subject { run: *run, suite, opening: Arc::new(opening) }
    }
}

/// Which life of the project's classes something runs in. The numbers are the agent's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Life {
    /// Kept from mutant to mutant, with its static state put back. Its initialisers run unmutated.
    Warm = 0,
    /// Loaded for this mutant, and shared by its launches.
    Own = 1,
    /// Loaded for this launch.
    Fresh = 2,
}

/// How a series of launches ended.
pub struct Attempt {
    /// In the order in which they happened.
    pub failures: Vec<Failure>,
    pub tests_run: usize,
    pub entered: Vec<usize>,
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    /// The clock stopped it, not the budget, so a slow machine may be to blame.
    pub is_overrun: bool,
    pub launch: usize,
    /// The tests of that launch that had started, as places in its class. The last one is to blame.
    pub started: Vec<usize>,
    pub message: String,
}

impl Failure {
    pub fn culprit(&self, launch: &Launch) -> TestAt {
        (launch.class, *self.started.last().expect("a failure is put down to a test"))
    }
}

pub struct Lane<'a> {
    subject: Subject<'a>,
    number: usize,
    worker: Option<Worker<'a>>,
    /// The test classes that have run in this worker's warm life.
    warm_classes: HashSet<usize>,
    warm_lives: usize,
    is_booting: bool,
    is_optimising: bool,
    is_protecting: bool,
    costs: BTreeMap<&'static str, (usize, Duration)>,
}

impl<'a> Lane<'a> {
    pub fn new(subject: Subject<'a>, number: usize) -> Lane<'a> {
        let (warm_classes, costs) = Default::default();
        Lane {
            subject,
            number,
            worker: None,
            warm_classes,
            warm_lives: 0,
            is_booting: false,
            is_optimising: false,
            is_protecting: false,
            costs,
        }
    }

    /// Returns at once.
    pub fn boot(&mut self) -> Result<()> {
        if self.worker.is_none() {
            let mut worker = self.subject.suite.start_worker(self.number, self.is_optimising)?;
            worker.send(Encoder::clone(&self.subject.opening))?;
            self.worker = Some(worker);
            self.is_booting = true;
        }
        Ok(())
    }

    pub fn worker(&mut self) -> Result<&mut Worker<'a>> {
        self.boot()?;
        let mut worker = self.worker.take().expect("it was just started");
        if std::mem::take(&mut self.is_booting) {
            let started = Instant::now();
            worker.receive()?;
            self.charge("worker starts", started);
        }
        Ok(self.worker.insert(worker))
    }

    /// How many warm lives this lane has ended.
    pub fn warm_lives(&self) -> usize {
        self.warm_lives
    }

    /// From now on workers use the JIT's slower, better compiler too.
    pub fn optimise(&mut self) {
        if !std::mem::replace(&mut self.is_optimising, true) {
            self.retire();
        }
    }

    pub fn has_worker(&self) -> bool {
        self.worker.is_some()
    }

    pub fn retire(&mut self) {
        self.worker = None;
        self.warm_classes.clear();
        self.warm_lives += 1;
        self.is_protecting = false;
    }

    pub fn methods(&mut self) -> Result<Vec<Method>> {
        let read = |reply: &mut Decoder| {
            Ok(Method { class: reply.string()?, name: reply.string()?, descriptor: reply.string()? })
        };
        self.call("listings", Encoder::new(Opcode::ListMethods))?.list(read)
    }

    /// Runs a class unmutated: in fresh classes, or again in those of the last call. Each of `cuts` is a test's id and
    /// the ticks after which it is made to fail.
    pub fn record(&mut self, class: &str, is_fresh: bool, cuts: &[(String, u64)]) -> Result<ClassRecord> {
        let mut request = Encoder::new(Opcode::RecordClass);
        request.string(class).bool(is_fresh).count(cuts.len());
        for (test, ticks) in cuts {
            request.string(test).i64(*ticks as i64);
        }
        let mut reply = self.call(if is_fresh { "first recordings" } else { "second recordings" }, request)?;
        self.is_protecting = false;
        let tests = reply.list(|reply| {
            Ok(TestRecord {
                id: reply.string()?,
                class: class.to_owned(),
                name: reply.string()?,
                footprint: read_footprint(reply)?,
                leaves_state: reply.bool()?,
                left_out: Some(reply.string()?).filter(|why| !why.is_empty()),
            })
        })?;
        let record = ClassRecord {
            name: class.to_owned(),
            tests,
            around: read_footprint(&mut reply)?,
            lasting: read_footprint(&mut reply)?,
            needs_fresh_classes: false,
            is_concurrent: reply.bool()?,
            shares_resources: reply.bool()?,
            changed_files: reply.strings()?,
        };
        // The second run of a class must meet what the first left in the JVM.
        self.check_health(&mut reply, !is_fresh)?;
        Ok(record)
    }

    /// Runs the launches until a test fails, or if `is_exhaustive`, until one is stuck.
    /// Each test may take `patience` longer than the baseline suggests.
    pub fn attempt(
        &mut self,
        baseline: &Baseline,
        mutant: Option<usize>,
        launches: &[Launch],
        patience: Duration,
        is_exhaustive: bool,
    ) -> Result<Attempt> {
        if !self.is_protecting {
            let mut request = Encoder::new(Opcode::ProtectFiles);
            request.strings(&baseline.classes.iter().flat_map(|class| &class.changed_files).collect_vec());
            self.call("listings", request)?;
            self.is_protecting = true;
        }
        let mut request = Encoder::new(Opcode::TryMutant);
        request.i32(mutant.map_or(-1, |number| number as i32)).bool(is_exhaustive).count(launches.len());
        for launch in launches {
            self.write_launch(&mut request, &baseline.classes[launch.class], launch, patience);
        }
        let kind = match (mutant, launches.iter().all(|launch| launch.life == Life::Warm)) {
            (None, _) => "unmutated runs",
            (Some(_), true) => "warm mutants",
            (Some(_), false) => "mutants in new classes",
        };
        let mut reply = self.call(kind, request)?;
        let (tests_run, entered) = (reply.count()?, reply.list(Decoder::count)?);
        let failures: Vec<Failure> = reply.list(|reply| read_failure(reply, launches))?;
        let completed = &launches[..failures.first().map_or(launches.len(), |failure| failure.launch)];
        self.warm_classes.extend(completed.iter().filter(|one| one.life == Life::Warm).map(|one| one.class));
        self.check_health(&mut reply, true)?;
        Ok(Attempt { failures, tests_run, entered })
    }

    /// The next warm launch loads the project's classes anew.
    pub fn drop_warm_life(&mut self) -> Result<()> {
        self.warm_classes.clear();
        self.warm_lives += 1;
        self.call("listings", Encoder::new(Opcode::DropWarmLife)).map(drop)
    }

    pub fn note_costs(&mut self) {
        let costs = std::mem::take(&mut self.costs);
        let mut costs = costs.iter().map(|(kind, (count, time))| format!("{count} {kind} in {} ms", time.as_millis()));
        self.note(&costs.join(", "));
    }

    pub fn note(&self, message: &str) {
        self.subject.run.journal.note(&format!("worker {}: {message}", self.number));
    }

    fn write_launch(&self, request: &mut Encoder, class: &ClassRecord, launch: &Launch, patience: Duration) {
        let ticks = |footprint: &Footprint| (footprint.ticks * TICK_FACTOR + SPARE_TICKS) as i64;
        let slowest = launch.tests.iter().map(|test| class.tests[*test].footprint.micros).max().unwrap_or(0);
        let mut limit = patience + TIME_FACTOR * Duration::from_micros(slowest + class.around.micros);
        if launch.life != Life::Warm || !self.warm_classes.contains(&launch.class) {
            limit += COLD_START + TIME_FACTOR * Duration::from_micros(class.lasting.micros);
        }
        // Any test may be the one that fills a cache, once those before it are left out.
        let filling = class.tests.iter().filter(|test| test.leaves_state).map(|test| test.footprint.ticks).max();
        let shared = (filling.unwrap_or(0) + class.lasting.ticks) as i64 * 2;
        request.u8(launch.life as u8).string(&class.name).i64(limit.as_millis() as i64);
        request.i64(ticks(&class.around) + shared).count(launch.tests.len());
        for test in launch.tests.iter().map(|test| &class.tests[*test]) {
            request.string(&test.id).i64(ticks(&test.footprint) + shared);
        }
    }

    fn call(&mut self, kind: &'static str, request: Encoder) -> Result<Decoder> {
        let worker = self.worker()?;
        let started = Instant::now();
        let reply = worker.call(request);
        self.charge(kind, started);
        if reply.as_ref().is_err_and(anyhow::Error::is::<Died>) {
            self.retire();
        }
        reply
    }

    fn charge(&mut self, kind: &'static str, since: Instant) {
        let (count, time) = self.costs.entry(kind).or_default();
        *count += 1;
        *time += since.elapsed();
    }

    fn check_health(&mut self, reply: &mut Decoder, may_renew: bool) -> Result<()> {
        let (is_stuck, retained) = (reply.bool()?, reply.count()?);
        if is_stuck || may_renew && retained > RETAINED_LOADS {
            self.retire();
        }
        Ok(())
    }
}

fn read_footprint(reply: &mut Decoder) -> Result<Footprint> {
    Ok(Footprint {
        reached: reply.list(Decoder::count)?,
        infected: reply.list(Decoder::count)?,
        entered: reply.list(Decoder::count)?,
        ticks: reply.i64()?.max(0) as u64,
        micros: reply.i64()?.max(0) as u64,
    })
}

/// The numbers are those of the agent's `Ending`.
fn read_failure(reply: &mut Decoder, launches: &[Launch]) -> Result<Failure> {
    let (status, is_overrun) = match reply.u8()? {
        1 => (Status::Killed, false),
        2 => (Status::TimedOut, false),
        3 => (Status::TimedOut, true),
        _ => (Status::MemoryError, false),
    };
    let launch = reply.count()?;
    let started: Vec<usize> = reply.list(|reply| Ok(launches[launch].tests[reply.count()?]))?;
    // A failed set-up is put down to the first test that it kept from running.
    let started = if started.is_empty() { launches[launch].tests.iter().copied().take(1).collect() } else { started };
    Ok(Failure { status, is_overrun, launch, started, message: reply.string()? })
}
