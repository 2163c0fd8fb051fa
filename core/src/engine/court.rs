//! What the lanes share while they judge, and the judging of a batch of mutants.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::plan::{self, Exposure, Launch, Pace, TestAt};
use super::trial::Trial;
use super::{Baseline, Status, Variant, Verdict};
use crate::run::Run;

const SLOW_TRIAL: Duration = Duration::from_millis(250);

pub struct Court<'a> {
    pub run: &'a Run<'a>,
    pub baseline: &'a Baseline,
    pub exposures: FxHashMap<usize, Vec<Exposure>>,
    /// Of the tests whose turn it is.
    pub pace: Pace,
    first_tests: Vec<usize>,
    /// Held while tests that share resources run.
    resources: Mutex<()>,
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
    pub fn new(run: &'a Run<'a>, baseline: &'a Baseline, variants: &[Variant]) -> Court<'a> {
        let exposures = plan::exposures(baseline, variants.iter().map(|variant| variant.number));
        let (resources, lessons) = Default::default();
        Court { run, baseline, exposures, pace: Pace::Quick, first_tests: baseline.first_tests(), resources, lessons }
    }

    pub fn launches(&self, mutant: usize, killers: &[TestAt]) -> Vec<Launch> {
        let ordered = self.lessons().ordered.clone();
        let is_ordered = |class| ordered.contains(&class);
        plan::launches(self.baseline, mutant, &self.exposures[&mutant], self.pace, killers, is_ordered)
    }

    /// Waits until no other lane uses the ports and files that these launches may use.
    pub fn take_turn(&self, launches: &[Launch]) -> Option<impl Sized> {
        let shares = launches.iter().any(|launch| self.baseline.classes[launch.class].shares_resources);
        shares.then(|| self.resources.lock())
    }

    pub fn number(&self, (class, test): TestAt) -> usize {
        self.first_tests[class] + test
    }

    pub fn covered_by(&self, variant: usize) -> Vec<usize> {
        plan::reaching(&self.exposures[&variant], &self.first_tests)
    }

    /// How long the tests of the launch take unmutated.
    pub fn micros(&self, launch: &Launch) -> u64 {
        launch.tests.iter().map(|test| self.baseline.classes[launch.class].tests[*test].footprint.micros).sum()
    }

    /// A test that kills one of the mutants is tried early on the next, and confirmed once for all.
    pub fn judge<'v>(
        &self,
        lane: &mut Lane,
        batch: impl Iterator<Item = &'v Variant>,
    ) -> Result<Vec<(usize, Verdict)>> {
        let (mut killers, mut verdicts, mut unconfirmed) = (Vec::new(), Vec::new(), Vec::new());
        for (place, mutant) in batch.enumerate() {
            let mut trial = Trial::new(self, lane, mutant.number, true);
            verdicts.push((mutant.number, self.verdict(&mut trial, mutant, &mut killers)?));
            unconfirmed.extend(trial.unconfirmed.map(|suspects| (place, mutant, suspects, lane.warm_lives())));
        }
        let mut passed = Vec::new();
        for (place, mutant, suspects, warm_life) in unconfirmed {
            let mut trial = Trial::new(self, lane, mutant.number, false);
            // What a mutant broke stays broken for as long as the warm life lasts.
            if passed.contains(&(suspects.clone(), warm_life)) || trial.passes_in(warm_life, &suspects)? {
                passed.push((suspects, warm_life));
            } else {
                verdicts[place].1 = self.verdict(&mut trial, mutant, &mut killers)?;
            }
        }
        Ok(verdicts)
    }

    fn verdict(&self, trial: &mut Trial, mutant: &Variant, killers: &mut Vec<TestAt>) -> Result<Verdict> {
        let started = Instant::now();
        let covered_by = self.covered_by(mutant.number);
        let (status, killer) = if covered_by.is_empty() { (Status::NoCoverage, None) } else { trial.hold(killers)? };
        killers.extend(killer);
        let (tests_run, entered) = (trial.tests_run, trial.entered.iter().copied().collect());
        if started.elapsed() > SLOW_TRIAL {
            let (Variant { method, change, .. }, millis) = (mutant, started.elapsed().as_millis());
            self.run.journal.note(&format!("{method}:{change}: {status:?}, {tests_run} tests, {millis} ms"));
        }
        Ok(Verdict { status, killed_by: killer.map(|test| self.number(test)), covered_by, tests_run, entered })
    }

    /// Each as its class, its place in that class and the reason to leave it out.
    pub fn into_flakes(self) -> Vec<(usize, usize, String)> {
        self.lessons().flakes.iter().map(|((class, test), why)| (*class, *test, why.clone())).collect()
    }

    pub fn lessons(&self) -> MutexGuard<'_, Lessons> {
        self.lessons.lock().expect("no lane panics while it holds the lessons")
    }
}
