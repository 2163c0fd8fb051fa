//! The runs that one compiled set of candidates must get through.

use std::slice;

use anyhow::Result;

use super::jvm::Jvm;
use super::screen::Faults;
use super::trial::{Outcome, Step, Suite, Trial, World};
use crate::model::ClassName;

pub struct Round<'a> {
    pub suite: Suite<'a>,
    pub class: &'a ClassName,
    /// The candidates. The other tests in the class are the user's.
    pub names: &'a [String],
}

impl Round<'_> {
    /// The candidates in their order, then the user's tests, which they must not break.
    pub fn play_plain(&self, jvm: &mut Jvm) -> Result<(Trial, Faults)> {
        let trial = self.before_existing(jvm, self.names)?;
        let mut faults = self.faults(&trial, "");
        if trial.failures().any(|outcome| !self.names.contains(&outcome.name)) {
            let spoilers = self.spoilers(jvm, &trial)?.into_iter();
            faults.extend(spoilers.map(|name| (name.clone(), "makes a test fail that is already there".to_owned())));
        }
        Ok((trial, faults))
    }

    /// Backwards, so that each pair of tests has run both ways round; shuffled; and after the user's tests.
    pub fn play_disturbed(&self, jvm: &mut Jvm, seed: u64) -> Result<Faults> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut shuffled = || {
            let mut names = self.names.to_vec();
            random.shuffle(&mut names);
            Step::only(self.class, &names)
        };
        let reversed: Vec<_> = self.names.iter().rev().cloned().collect();
        let orders = [vec![Step::only(self.class, &reversed)], vec![shuffled()], vec![self.existing(), shuffled()]];
        let mut faults = Faults::new();
        for (profile, steps) in (1..).zip(orders) {
            let trial = jvm.try_out(&self.suite, World::Disturbed(profile), steps)?;
            faults.extend(self.faults(&trial, "in another order or environment, "));
        }
        Ok(faults)
    }

    fn existing(&self) -> Step {
        Step::all_but(self.class, self.names)
    }

    fn before_existing(&self, jvm: &mut Jvm, names: &[String]) -> Result<Trial> {
        jvm.try_out(&self.suite, World::Real, vec![Step::only(self.class, names), self.existing()])
    }

    fn faults(&self, trial: &Trial, circumstances: &str) -> Faults {
        let objection = |outcome: &Outcome| outcome.side_effect.clone().or(outcome.failure.clone());
        let fault = |name: &String| {
            let mut outcomes = trial.outcomes.iter().filter(|outcome| outcome.name == *name).peekable();
            let reason = match outcomes.peek() {
                Some(_) => outcomes.find_map(objection)?,
                None => match trial.failures().find(|outcome| outcome.name == self.class.as_str()) {
                    Some(set_up) => format!("does not run, because its class {}", objection(set_up)?),
                    None => "does not run to its end".to_owned(),
                },
            };
            Some((name.clone(), format!("{circumstances}{reason}")))
        };
        self.names.iter().filter_map(fault).collect()
    }

    /// The candidates after which one of the user's tests fails that passes without them.
    fn spoilers(&self, jvm: &mut Jvm, after_all: &Trial) -> Result<Vec<&String>> {
        let alone = jvm.try_out(&self.suite, World::Real, vec![self.existing()])?;
        let mut spoilers = Vec::new();
        if !after_all.breaks(&alone) {
            return Ok(spoilers);
        }
        for name in self.names {
            if self.before_existing(jvm, slice::from_ref(name))?.breaks(&alone) {
                spoilers.push(name);
            }
        }
        // It takes several: blame the one that tips the balance.
        for (index, name) in self.names.iter().enumerate() {
            if spoilers.is_empty() && self.before_existing(jvm, &self.names[..=index])?.breaks(&alone) {
                spoilers.push(name);
            }
        }
        Ok(spoilers)
    }
}
