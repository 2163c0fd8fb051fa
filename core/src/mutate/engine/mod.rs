//! Judges mutants: records what each test does, then runs the tests that a mutant would infect.

mod baseline;
mod court;
mod coverage;
mod lane;
mod plan;
mod record;
mod trial;
mod verdict;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

pub use baseline::{Baseline, ClassRecord, Footprint, Method, TestRecord};
pub use coverage::covering_tests;
pub use verdict::{Status, Verdict};

use crate::model::ClassName;
use crate::mutant::{Mutant, Operator};
use crate::run::Run;
use crate::suite::Suite;
use crate::worker::{Slots, Worker};
use court::Court;
use lane::{Lane, Subject};

/// Neighbours in a method tend to share a killer, so they are judged together, this many at most.
const BATCH: usize = 24;
/// Tests that take this long when warm repay new workers whose compiler optimises.
const HEAVY_SUITE_MICROS: u64 = 5_000_000;
const PROGRESS_EVERY: Duration = Duration::from_secs(5);

/// Workers start when they are first needed, and end with the engine.
pub struct Engine<'a> {
    subject: Subject<'a>,
    lanes: Vec<Lane<'a>>,
    slots: Slots,
}

impl<'a> Engine<'a> {
    /// Mutant numbers are those of `mutant::list` for the same classes and operators.
    pub fn new(
        run: &Run<'a>,
        suite: &'a Suite<'a>,
        classes: &[ClassName],
        operators: &[Operator],
    ) -> Result<Engine<'a>> {
        let threads = run.options.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let subject = Subject::new(run, suite, classes, operators);
        let mut lanes = (1..=threads.max(1)).map(|number| Lane::new(subject.clone(), number)).collect_vec();
        // The second boots while the first lists the mutants; more would be wasted on a run that the cache answers.
        lanes.iter_mut().take(if run.options.dry_run { 1 } else { 2 }).try_for_each(Lane::boot)?;
        let slots = Slots::new(&run.module.reactor_build_dir.join("unitgen").join("slots"), threads)?;
        Ok(Engine { subject, lanes, slots })
    }

    /// The first worker, to list mutants and hash methods in.
    pub fn worker(&mut self) -> Result<&mut Worker<'a>> {
        self.lanes[0].worker()
    }

    /// Every method of the project and its tests, by number.
    pub fn methods(&mut self) -> Result<Vec<Method>> {
        self.lanes[0].methods()
    }

    /// Runs the suite's test classes, but for those in `known`, whose numbers must be this run's.
    pub fn baseline(&mut self, known: Vec<ClassRecord>) -> Result<Baseline> {
        let run = self.subject.run;
        let methods = self.methods()?;
        let mut names = self.subject.suite.test_classes().to_vec();
        let mut classes = known.into_iter().filter(|record| names.contains(&record.name)).collect_vec();
        names.retain(|name| classes.iter().all(|record| record.name != *name));
        run.journal.phase("baseline", || -> Result<()> {
            for record in self.share_out(&names, |lane, name| record::class(lane, name, &methods))? {
                // It may have lost a port or a file to a neighbour.
                let is_in_doubt = record.shares_resources && record.tests.iter().any(|test| test.left_out.is_some());
                classes.push(if is_in_doubt { self.record_alone(&record.name, &methods)? } else { record });
            }
            Ok(())
        })?;
        classes.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(Baseline { classes, methods, ..Baseline::default() })
    }

    /// One verdict for each mutant, in order. Tests that turn out to flake are marked as left out in the baseline.
    pub fn judge(&mut self, baseline: &mut Baseline, mutants: &[&Mutant]) -> Result<Vec<Verdict>> {
        let run = self.subject.run;
        if baseline.tests().map(|test| test.footprint.micros).sum::<u64>() > HEAVY_SUITE_MICROS {
            self.lanes.iter_mut().for_each(Lane::optimise);
        }
        let mut verdicts = run.journal.phase("mutants", || self.judge_once(baseline, mutants))?;
        loop {
            let is_left_out = baseline.tests().map(|test| test.left_out.is_some()).collect_vec();
            let rests_on_flake = |verdict: &Verdict| verdict.covered_by.iter().any(|test| is_left_out[*test]);
            let again = verdicts.iter().positions(rests_on_flake).collect_vec();
            if again.is_empty() {
                return Ok(verdicts);
            }
            let doubted = again.iter().map(|place| mutants[*place]).collect_vec();
            for (place, verdict) in again.into_iter().zip(self.judge_once(baseline, &doubted)?) {
                verdicts[place] = verdict;
            }
        }
    }

    fn record_alone(&mut self, name: &str, methods: &[Method]) -> Result<ClassRecord> {
        self.lanes.iter_mut().for_each(Lane::retire);
        let record = record::class(&mut self.lanes[0], name, methods)?;
        Ok(ClassRecord { shares_resources: true, ..record })
    }

    fn judge_once(&mut self, baseline: &mut Baseline, mutants: &[&Mutant]) -> Result<Vec<Verdict>> {
        let run = self.subject.run;
        let court = Court::new(&run, baseline, mutants);
        let batches = mutants
            .chunk_by(|one, next| one.class == next.class && one.method == next.method)
            .flat_map(|method| method.chunks(BATCH))
            .collect_vec();
        let progress = Mutex::new((0, Instant::now()));
        let verdicts = self.share_out(&batches, |lane, batch| {
            let verdicts = court.judge(lane, batch)?;
            let (done, told) = &mut *progress.lock().expect("counting does not panic");
            *done += batch.len();
            if told.elapsed() > PROGRESS_EVERY {
                *told = Instant::now();
                run.info(&format!("Judged {done} of {} mutants", mutants.len()));
            }
            Ok(verdicts)
        })?;
        self.lanes.iter_mut().for_each(Lane::note_costs);
        for (class, test, why) in court.into_flakes() {
            baseline.classes[class].tests[test].left_out = Some(why);
        }
        Ok(verdicts.into_iter().flatten().collect())
    }

    /// Hands each item to the next free lane. The results are in the order of the items.
    fn share_out<I: Sync, R: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut Lane<'a>, &I) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (slots, cancel, next) = (&self.slots, self.subject.run.cancel, AtomicUsize::new(0));
        let drain = |lane: &mut Lane<'a>| -> Result<Vec<(usize, R)>> {
            let _slot = slots.take(cancel)?;
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|place| *place < items.len())
                .map(|place| Ok((place, work(lane, &items[place])?)))
                .collect::<Result<_>>()
                .inspect_err(|_| next.store(items.len(), Ordering::Relaxed))
        };
        let results: Vec<_> = thread::scope(|scope| {
            let lanes = self.lanes.iter_mut().take(items.len()).map(|lane| scope.spawn(|| drain(lane))).collect_vec();
            let ended = lanes.into_iter().map(|lane| lane.join().unwrap_or_else(|why| std::panic::resume_unwind(why)));
            ended.flatten_ok().collect::<Result<_>>()
        })?;
        Ok(results.into_iter().sorted_by_key(|(place, _)| *place).map(|(_, result)| result).collect())
    }
}
