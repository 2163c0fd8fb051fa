//! The trial of a mutant. A failure is a kill only if the same tests pass unmutated; if they do not, the trial is
//! repeated with more isolation: in fresh classes, then in a fresh JVM.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::court::Court;
use super::lane::{Attempt, Failure, Lane, Life};
use super::plan::{self, Launch, TestAt};
use super::{Status, record};
use crate::run::Isolation;
use crate::worker::Died;

const PATIENCE: Duration = Duration::from_millis(500);
const UNMUTATED_PATIENCE: Duration = Duration::from_secs(60);
/// A mutant that met the time limit gets this many times as long as its tests then take unmutated.
const SECOND_CHANCE_FACTOR: u32 = 10;
/// How often in a row a class must pass after one of its tests failed unmutated.
const STEADY_PASSES: usize = 4;
/// A mutant is given up after it has taken this many workers down.
const CRASHES: usize = 2;

enum Finding {
    Survived,
    Caught(Status, TestAt),
    /// These tests fail without the mutant too.
    Doubtful(Launch),
}

/// One mutant in one lane.
pub struct Trial<'t, 'a> {
    court: &'t Court<'t>,
    lane: &'t mut Lane<'a>,
    mutant: usize,
    /// Whether a kill in the warm life may be left for the caller to confirm.
    may_defer: bool,
    pub unconfirmed: Option<Launch>,
    pub tests_run: usize,
    pub entered: BTreeSet<usize>,
}

impl<'t, 'a> Trial<'t, 'a> {
    pub fn new(court: &'t Court<'t>, lane: &'t mut Lane<'a>, mutant: usize, may_defer: bool) -> Self {
        Trial { court, lane, mutant, may_defer, unconfirmed: None, tests_run: 0, entered: BTreeSet::new() }
    }

    /// Whether the tests pass unmutated in the warm life of this number. False if that life has ended.
    pub fn passes_in(&mut self, warm_life: usize, launch: &Launch) -> Result<bool> {
        if warm_life != self.lane.warm_lives() {
            return Ok(false);
        }
        match self.unmutated(launch) {
            Err(error) if error.is::<Died>() => Ok(false),
            failure => Ok(failure?.is_none()),
        }
    }

    pub fn hold(&mut self, killers: &[TestAt]) -> Result<(Status, Option<TestAt>)> {
        let mut crashes = 0;
        while crashes < CRASHES {
            match self.find(killers) {
                Ok(Finding::Survived) => return Ok((Status::Survived, None)),
                Ok(Finding::Caught(status, test)) => return Ok((status, Some(test))),
                // A flake was found, and is now left out.
                Ok(Finding::Doubtful(_)) => {}
                Err(error) if error.is::<Died>() => crashes += 1,
                Err(error) => return Err(error),
            }
        }
        Ok((Status::RunError, None))
    }

    fn find(&mut self, killers: &[TestAt]) -> Result<Finding> {
        let Court { run, baseline, exposures, .. } = self.court;
        let exposures = &exposures[&self.mutant];
        let is_reference = run.options.isolation == Isolation::Jvm;
        let whole_classes = || {
            let classes = exposures.iter().filter(|exposure| is_reference || exposure.is_infected());
            classes.map(|exposure| plan::whole(baseline, exposure.class, Life::Fresh)).collect_vec()
        };
        if is_reference {
            self.lane.retire();
        } else {
            match self.confirmed(&self.court.launches(self.mutant, killers))? {
                Finding::Doubtful(launch) if self.learn_from(&launch)? => {}
                Finding::Doubtful(launch) => return self.in_fresh_jvm(launch.class, &whole_classes()),
                finding => return Ok(finding),
            }
        }
        let launches = whole_classes();
        match self.confirmed(&launches)? {
            Finding::Doubtful(launch) => self.in_fresh_jvm(launch.class, &launches),
            finding => Ok(finding),
        }
    }

    fn confirmed(&mut self, launches: &[Launch]) -> Result<Finding> {
        let mut patience = PATIENCE;
        let (mut rest, mut failed_once) = (launches, None);
        loop {
            let Some(failure) = self.mutated(rest, patience)? else { return Ok(Finding::Survived) };
            rest = &rest[failure.launch..];
            let may_have_raced =
                failure.status == Status::Killed && self.court.baseline.classes[rest[0].class].is_concurrent;
            if may_have_raced && failed_once.replace(rest.len()) != Some(rest.len()) {
                continue;
            }
            let tests = failure.started.clone();
            let life = if rest[0].life == Life::Own { Life::Warm } else { rest[0].life };
            let (suspects, started) = (Launch { class: rest[0].class, tests, life }, Instant::now());
            if self.may_defer && life == Life::Warm && failure.status == Status::Killed {
                self.unconfirmed = Some(suspects);
                return Ok(caught(&rest[0], &failure));
            }
            if self.unmutated(&suspects)?.is_some() {
                return Ok(Finding::Doubtful(suspects));
            }
            if !failure.is_overrun || patience > PATIENCE {
                return Ok(caught(&rest[0], &failure));
            }
            patience = 2 * PATIENCE + SECOND_CHANCE_FACTOR * started.elapsed();
        }
    }

    /// Finds out why tests failed unmutated. False if their class does not even pass in fresh classes.
    fn learn_from(&mut self, launch: &Launch) -> Result<bool> {
        self.lane.drop_warm_life()?;
        if self.unmutated(launch)?.is_some() {
            self.court.lessons().ordered.insert(launch.class);
        }
        let is_new = self.court.lessons().examined.insert(launch.class);
        Ok(!is_new || self.first_flake(launch.class)?.is_none())
    }

    /// The class fails in this JVM: either it flakes, or a mutant broke something outside the project's classes.
    fn in_fresh_jvm(&mut self, class: usize, launches: &[Launch]) -> Result<Finding> {
        self.lane.retire();
        if let Some((test, why)) = self.first_flake(class)? {
            self.court.lessons().flakes.insert(test, record::flake(&why));
            return Ok(Finding::Doubtful(plan::whole(self.court.baseline, class, Life::Fresh)));
        }
        let failure = self.mutated(launches, UNMUTATED_PATIENCE)?;
        self.lane.retire();
        Ok(failure.map_or(Finding::Survived, |failure| caught(&launches[failure.launch], &failure)))
    }

    fn first_flake(&mut self, class: usize) -> Result<Option<(TestAt, String)>> {
        let launch = plan::whole(self.court.baseline, class, Life::Fresh);
        for _ in 0..STEADY_PASSES {
            if let Some(failure) = self.unmutated(&launch)? {
                return Ok(Some((failure.culprit(&launch), failure.message)));
            }
        }
        Ok(None)
    }

    fn mutated(&mut self, launches: &[Launch], patience: Duration) -> Result<Option<Failure>> {
        let attempt = self.attempt(Some(self.mutant), launches, patience)?;
        self.tests_run += attempt.tests_run;
        self.entered.extend(attempt.entered);
        Ok(attempt.failures.into_iter().next())
    }

    fn unmutated(&mut self, launch: &Launch) -> Result<Option<Failure>> {
        let failure = self.attempt(None, std::slice::from_ref(launch), UNMUTATED_PATIENCE)?.failures.pop();
        if let Some(failure) = &failure {
            let class = &self.court.baseline.classes[launch.class];
            let test = &class.tests[failure.culprit(launch).1].name;
            self.court.run.journal.note(&format!("unmutated, {}.{test} {}", class.name, failure.message));
        }
        Ok(failure)
    }

    fn attempt(&mut self, mutant: Option<usize>, launches: &[Launch], patience: Duration) -> Result<Attempt> {
        let mut launches = launches.to_vec();
        let flakes = self.court.lessons().flakes.clone();
        for Launch { class, tests, .. } in &mut launches {
            tests.retain(|test| !flakes.contains_key(&(*class, *test)));
        }
        if launches.iter().all(|launch| launch.tests.is_empty()) {
            return Ok(Attempt { failures: Vec::new(), tests_run: 0, entered: Vec::new() });
        }
        let _turn = self.court.take_turn(&launches);
        self.lane.attempt(self.court.baseline, mutant, &launches, patience, false)
    }
}

fn caught(launch: &Launch, failure: &Failure) -> Finding {
    Finding::Caught(failure.status, failure.culprit(launch))
}
