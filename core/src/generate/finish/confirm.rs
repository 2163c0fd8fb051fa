//! Runs each test as it will be written, since one getter may change what the next one shows, and notes all it kills.

use anyhow::Result;
use itertools::Itertools;

use super::expectation::assertable;
use super::{Check, Ending, Expected, Finisher, Test};
use crate::generate::execute::{Hunt, Kill, Observed, Probe};
use crate::generate::sequence::Value;

impl Test {
    fn is_on_result(&self, check: &Check) -> bool {
        check.subject == Value::Var(self.run.sequence.act().var)
    }
}

impl Finisher<'_, '_> {
    /// `killed` holds the mutants that the search killed.
    pub(super) fn confirm(&mut self, tests: Vec<Test>, killed: &[usize]) -> Result<Vec<Test>> {
        let probe = |test: &Test| {
            let looks = test.checks.iter().filter(|check| !test.is_on_result(check)).map(|check| check.subject.clone());
            Probe { sequence: test.run.sequence.clone(), looks: looks.collect(), goals: killed.to_vec() }
        };
        let results = self.executor.observe_afresh(&tests.iter().map(probe).collect_vec(), Hunt::SomeKillers)?;
        let mut confirmed = Vec::new();
        for (mut test, observed) in tests.into_iter().zip(results) {
            let observed = observed.filter(|one| one.is_steady && one.status == test.run.status);
            observed.iter().for_each(|observed| self.keep_what_holds(&mut test, observed));
            if observed.is_none() || test.ending == Ending::Returns && test.checks.is_empty() {
                self.give_up(&test.run, "has no result or state that stays the same from run to run");
            } else {
                confirmed.push(test);
            }
        }
        Ok(confirmed)
    }

    fn keep_what_holds(&self, test: &mut Test, observed: &Observed) {
        let (mut checks, looks): (Vec<_>, Vec<_>) =
            test.checks.iter().cloned().partition(|check| test.is_on_result(check));
        let shows_result = checks.iter().any(|check| matches!(check.expected, Expected::Is(_)));
        let holds = |(check, seen): (&Check, _)| {
            assertable(self.catalog, seen, &check.ty).map(Expected::Is).as_ref() == Some(&check.expected)
        };
        let holding = looks.iter().zip(&observed.looks).map(holds).collect_vec();
        checks.extend(looks.into_iter().zip(&holding).filter(|(_, holds)| **holds).map(|(check, _)| check));
        test.checks = checks;

        let is_asserted = |kill: &&Kill| {
            kill.by_ending
                || kill.by_message
                || kill.by_result && shows_result
                || kill.by_looks.iter().any(|at| holding[*at])
        };
        // The assertions' own calls cover getters, which then need no test of their own.
        let goals =
            observed.covered.iter().copied().chain(observed.kills.iter().filter(is_asserted).map(|kill| kill.goal));
        test.run.covered = goals.filter(|goal| self.is_wanted(*goal)).collect();
    }
}
