//! What the lanes share while they judge, and the judging of a batch of neighbouring mutants.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::plan::{self, Exposure, TestAt};
use super::trial::Trial;
use super::{Baseline, Status, Verdict};
use crate::mutant::Mutant;
use crate::run::Run;

const SLOW_TRIAL: Duration = Duration::from_millis(250);

pub struct Court<'a> {
    pub run: &'a Run<'a>,
    pub baseline: &'a Baseline,
    pub exposures: FxHashMap<usize, Vec<Exposure>>,
    /// The number of each class's first test.
    first_tests: Vec<usize>,
    /// Held while tests that share resources run.
    pub resources: Mutex<()>,
    lessons: Mutex<Lessons>,
}

#[derive(Default)]
pub struct Lessons {
    /// Classes whose tests pass only together and in order.
    pub ordered: HashSet<usize>,
    /// Classes that were checked for flakes.
    pub examined: HashSet<usize>,
    pub flakes: BTreeMap<TestAt, String>,
}

impl<'a> Court<'a> {
    pub fn new(run: &'a Run<'a>, baseline: &'a Baseline, mutants: &[&Mutant]) -> Court<'a> {
        let sizes = baseline.classes.iter().map(|class| class.tests.len());
        let first_tests = sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
        let (resources, lessons) = Default::default();
        Court { run, baseline, exposures: plan::exposures(baseline, mutants), first_tests, resources, lessons }
    }

    /// The mutants are neighbours: a test that kills one is tried early on the next, and confirmed once for all.
    pub fn judge(&self, lane: &mut Lane, mutants: &[&Mutant]) -> Result<Vec<Verdict>> {
        let (mut killers, mut verdicts, mut unconfirmed) = (Vec::new(), Vec::new(), Vec::new());
        for (place, mutant) in mutants.iter().enumerate() {
            let mut trial = Trial::new(self, lane, mutant.number, true);
            verdicts.push(self.verdict(&mut trial, mutant, &mut killers)?);
            unconfirmed.extend(trial.unconfirmed.map(|suspects| (place, suspects, lane.warm_lives())));
        }
        let mut passed = Vec::new();
        for (place, suspects, warm_life) in unconfirmed {
            let mut trial = Trial::new(self, lane, mutants[place].number, false);
            // What a mutant broke stays broken for as long as the warm life lasts.
            if passed.contains(&(suspects.clone(), warm_life)) || trial.passes_in(warm_life, &suspects)? {
                passed.push((suspects, warm_life));
            } else {
                verdicts[place] = self.verdict(&mut trial, mutants[place], &mut killers)?;
            }
        }
        Ok(verdicts)
    }

    fn verdict(&self, trial: &mut Trial, mutant: &Mutant, killers: &mut Vec<TestAt>) -> Result<Verdict> {
        let started = Instant::now();
        let number = |(class, test): TestAt| self.first_tests[class] + test;
        let exposures = self.exposures[&mutant.number].iter();
        let covered_by =
            exposures.flat_map(|one| one.reaching.iter().map(|test| number((one.class, *test)))).collect_vec();
        let (status, killer) = if covered_by.is_empty() { (Status::NoCoverage, None) } else { trial.hold(killers)? };
        killers.extend(killer);
        let (tests_run, entered) = (trial.tests_run, trial.entered.iter().copied().collect());
        if started.elapsed() > SLOW_TRIAL {
            let (Mutant { class, line, operator, .. }, millis) = (mutant, started.elapsed().as_millis());
            self.run.journal.note(&format!("{class}:{line} {operator:?}: {status:?}, {tests_run} tests, {millis} ms"));
        }
        Ok(Verdict { status, killed_by: killer.map(number), covered_by, tests_run, entered })
    }

    /// Each as its class, its place in that class and the reason to leave it out.
    pub fn into_flakes(self) -> Vec<(usize, usize, String)> {
        self.lessons().flakes.iter().map(|((class, test), why)| (*class, *test, why.clone())).collect()
    }

    pub fn lessons(&self) -> MutexGuard<'_, Lessons> {
        self.lessons.lock().expect("no lane panics while it holds the lessons")
    }
}
