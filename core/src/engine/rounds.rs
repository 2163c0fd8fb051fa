//! Judges mutants in two rounds: all of them by their quick tests, then the survivors by their slow ones.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::court::Court;
use super::crew::Crew;
use super::lane::{Lane, Life};
use super::plan::{Launch, Pace};
use super::{Status, Variant, Verdict};
use crate::run::{Isolation, Run};

/// Neighbours in a method tend to share a killer, so they are judged together, this many at most.
const BATCH: usize = 24;
/// Quick tests that take this long in all repay new workers whose compiler optimises.
const HEAVY_SUITE_MICROS: u64 = 5_000_000;
/// So does this much work with slow tests, for each worker.
const HEAVY_ROUND_MICROS: i64 = 8_000_000;
const PROGRESS_EVERY: Duration = Duration::from_secs(5);

/// One verdict for each mutant, in order.
pub fn hold(crew: &mut Crew, court: &mut Court, mutants: &[Variant]) -> Result<Vec<Verdict>> {
    let mut verdicts: FxHashMap<usize, Verdict> = quick(crew, court, mutants)?.into_iter().collect();
    if court.run.options.isolation == Isolation::Warm {
        court.pace = Pace::Slow;
        let survivors = mutants.iter().filter(|mutant| verdicts[&mutant.number].status == Status::Survived);
        for (mutant, later) in slow(crew, court, survivors.collect())? {
            verdicts.entry(mutant).and_modify(|verdict| verdict.revise(later));
        }
    }
    Ok(mutants.iter().filter_map(|mutant| verdicts.remove(&mutant.number)).collect())
}

fn quick(crew: &mut Crew, court: &Court, mutants: &[Variant]) -> Result<Vec<(usize, Verdict)>> {
    let tests = court.baseline.tests().filter(|test| Pace::of(test) == Pace::Quick);
    if tests.map(|test| test.footprint.micros).sum::<u64>() > HEAVY_SUITE_MICROS {
        crew.lanes.iter_mut().for_each(Lane::optimise);
    }
    let methods = mutants.chunk_by(|one, next| one.method == next.method);
    let batches = methods.flat_map(|method| method.chunks(BATCH)).collect_vec();
    let progress = Progress::new(court.run, "mutants", mutants.len());
    Ok(crew.map(&batches, |lane, batch| court.judge(lane, batch.iter().inspect(|_| progress.step())))?.concat())
}

/// The longest first and one at a time, so that all lanes end together.
fn slow(crew: &mut Crew, court: &Court, survivors: Vec<&Variant>) -> Result<Vec<(usize, Verdict)>> {
    let work = survivors.into_iter().map(|mutant| (court.launches(mutant.number, &[]), mutant));
    let mut work = work.filter(|(launches, _)| !launches.is_empty()).collect_vec();
    work.sort_by_cached_key(|(launches, _)| Reverse(launches.iter().map(|launch| court.micros(launch)).sum::<u64>()));
    // New classes must be compiled anew, which the optimising compiler is slow to do.
    let gain = |launch: &Launch| court.micros(launch) as i64 * if launch.life == Life::Warm { 1 } else { -1 };
    if work.iter().flat_map(|(launches, _)| launches).map(gain).sum::<i64>()
        > HEAVY_ROUND_MICROS * crew.lanes.len() as i64
    {
        crew.lanes.iter_mut().for_each(Lane::optimise);
    }
    let progress = Progress::new(court.run, "mutants that need slow tests", work.len());
    crew.drain(&work, |lane, queue| {
        let mut mutants = queue.map(|(_, mutant)| *mutant).inspect(|_| progress.step());
        let batches = std::iter::repeat_with(|| court.judge(lane, mutants.by_ref().take(BATCH)));
        batches.take_while(|batch| !batch.as_ref().is_ok_and(Vec::is_empty)).flatten_ok().collect()
    })
}

/// Tells the user now and then how far a round has come.
pub struct Progress<'a> {
    run: &'a Run<'a>,
    items: String,
    begun_and_told: Mutex<(usize, Instant)>,
}

impl<'a> Progress<'a> {
    pub fn new(run: &'a Run<'a>, items: &str, count: usize) -> Progress<'a> {
        Progress { run, items: format!("{count} {items}"), begun_and_told: Mutex::new((0, Instant::now())) }
    }

    pub fn step(&self) {
        let (begun, told) = &mut *self.begun_and_told.lock().expect("counting does not panic");
        *begun += 1;
        if told.elapsed() > PROGRESS_EVERY {
            *told = Instant::now();
            self.run.info(&format!("Trying {begun} of {}", self.items));
        }
    }
}
