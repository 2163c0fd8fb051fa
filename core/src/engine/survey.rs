//! Runs all tests that a variant infects, failing ones too, and finds those whose result it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::court::Court;
use super::crew::Crew;
use super::lane::{Lane, Life};
use super::plan::{self, Launch, TestAt};
use super::rounds::Progress;
use super::{Baseline, Variant};
use crate::run::Run;
use crate::worker::Died;

/// Variants seldom hang, so there is time to wait for a busy machine.
const PATIENCE: Duration = Duration::from_secs(20);
const TRIES: usize = 2;

/// Tests are numbers into `Baseline::tests`.
#[derive(Debug, Default)]
pub struct Survey {
    pub covered_by: Vec<usize>,
    /// Each with how it fails.
    pub newly_failing: BTreeMap<usize, String>,
    pub now_passing: Vec<usize>,
    /// The worker died on every try, so the lists of changes are empty.
    pub has_crashed: bool,
}

/// The tests whose result is not the baseline's: with the message of a failure, or with none for a pass.
type Changes = BTreeMap<TestAt, Option<String>>;

struct Surveyor<'s> {
    court: Court<'s>,
    failing: BTreeSet<TestAt>,
}

/// One survey for each variant, in order.
pub fn all(run: &Run, crew: &mut Crew, baseline: &Baseline, variants: &[Variant]) -> Result<Vec<Survey>> {
    let (mut baseline, mut failing) = (baseline.clone(), BTreeSet::new());
    for (class, record) in baseline.classes.iter_mut().enumerate() {
        for (place, test) in record.tests.iter_mut().enumerate().filter(|(_, test)| test.fails()) {
            test.left_out = None;
            failing.insert((class, place));
        }
    }
    let surveyor = Surveyor { court: Court::new(run, &baseline, variants), failing };
    let progress = Progress::new(run, "swaps", variants.len());
    crew.map(variants, |lane, variant| {
        progress.step();
        surveyor.survey(lane, variant.number)
    })
}

impl Surveyor<'_> {
    fn survey(&self, lane: &mut Lane, variant: usize) -> Result<Survey> {
        let mut survey = Survey { covered_by: self.court.covered_by(variant), ..Survey::default() };
        for _ in 0..TRIES {
            let changes = match self.confirmed(lane, variant) {
                Err(error) if error.is::<Died>() => continue,
                changes => changes?,
            };
            for (test, failure) in changes {
                match failure {
                    Some(message) => _ = survey.newly_failing.insert(self.court.number(test), message),
                    None => survey.now_passing.push(self.court.number(test)),
                }
            }
            return Ok(survey);
        }
        Ok(Survey { has_crashed: true, ..survey })
    }

    /// A change counts if it is gone without the variant and, among threads, comes twice.
    /// If one is not gone, its class runs whole, in a new JVM.
    fn confirmed(&self, lane: &mut Lane, variant: usize) -> Result<Changes> {
        let Court { baseline, exposures, .. } = &self.court;
        let launches = exposures[&variant].iter().map(|exposure| exposure.launch(baseline)).collect_vec();
        let mut changes = self.changes(lane, Some(variant), &launches)?;
        let changed = launches.into_iter().filter(|launch| changes.keys().any(|(class, _)| *class == launch.class));
        let changed = changed.collect_vec();
        let raced = changed.iter().filter(|launch| baseline.classes[launch.class].is_concurrent).cloned().collect_vec();
        let again = self.changes(lane, Some(variant), &raced)?;
        changes.retain(|test, _| !baseline.classes[test.0].is_concurrent || again.contains_key(test));
        let plain =
            |launch: Launch| if launch.life == Life::Own { Launch { life: Life::Warm, ..launch } } else { launch };
        let doubts = self.changes(lane, None, &changed.into_iter().map(plain).collect_vec())?;
        for class in doubts.keys().map(|(class, _)| *class).dedup() {
            let whole = [plan::whole(baseline, class, Life::Fresh)];
            lane.retire();
            let unsteady = self.changes(lane, None, &whole)?;
            changes.retain(|(other, _), _| *other != class);
            changes.extend(self.changes(lane, Some(variant), &whole)?);
            changes.retain(|test, _| !unsteady.contains_key(test));
        }
        Ok(changes)
    }

    fn changes(&self, lane: &mut Lane, variant: Option<usize>, launches: &[Launch]) -> Result<Changes> {
        let _turn = self.court.take_turn(launches);
        let tests = launches.iter().flat_map(|launch| launch.tests.iter().map(|test| (launch.class, *test)));
        let mut changes: Changes = tests.filter(|test| self.failing.contains(test)).map(|test| (test, None)).collect();
        let mut rest = launches.iter().filter(|launch| !launch.tests.is_empty()).cloned().collect_vec();
        while !rest.is_empty() {
            let failures = lane.attempt(self.court.baseline, variant, &rest, PATIENCE, true)?.failures;
            for failure in &failures {
                let test = failure.culprit(&rest[failure.launch]);
                if self.failing.contains(&test) {
                    changes.remove(&test);
                } else {
                    changes.entry(test).or_insert_with(|| Some(failure.message.clone()));
                }
            }
            // A test that is stuck takes its worker along, and the tests after it have not run.
            let Some(last) = failures.last().filter(|_| !lane.has_worker()) else { break };
            rest.drain(..last.launch);
            rest[0].tests.retain(|test| !last.started.contains(test));
            rest.retain(|launch| !launch.tests.is_empty());
        }
        Ok(changes)
    }
}
