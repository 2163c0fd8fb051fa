//! From the search's sequences to tests: few, small, and each with assertions that hold in every run.

mod checks;
mod expectation;
mod observers;
mod select;
mod shrink;
mod simplify;
mod study;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::catalog::{Catalog, Op, Ty};
use super::execute::{Executor, Observation, Status};
use super::scope::Scope;
use super::sequence::{Sequence, Statement, Value, Var};
use crate::model::Type;
use crate::run::Run;

/// Observers share one variable, so that none is seen as the same object as another.
const SCRATCH: Var = Var::MAX;

/// A sequence with what it was seen to do.
pub struct Candidate {
    pub sequence: Sequence,
    pub status: Status,
    pub exception: String,
    /// Lower for a test that is plainer to read.
    pub cost: i32,
    /// Only goals that count and that no existing test covers.
    pub covered: BTreeSet<usize>,
    pub touches_statics: bool,
}

pub struct Test {
    pub run: Candidate,
    pub ending: Ending,
    pub checks: Vec<Check>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    Returns,
    /// A method that rejects some inputs, and has no other effect, accepts these.
    Accepts,
    Throws(Type, Option<String>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Check {
    pub subject: Value,
    pub ty: Ty,
    pub expected: Expected,
    /// Whether the subject showed something else before the act.
    pub is_a_change: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expected {
    Is(Observation),
    EqualTo(Value),
}

pub struct Finisher<'a, 'run> {
    pub run: &'a Run<'run>,
    pub catalog: &'a Catalog<'a>,
    pub scope: &'a Scope,
    pub executor: &'a mut Executor<'run>,
    pub credited: &'a BTreeSet<usize>,
    /// By goal, why the sequences that took it became no test.
    pub obstacles: &'a mut BTreeMap<usize, String>,
}

impl Finisher<'_, '_> {
    /// In the order of the methods they test. Shrinking stops at the deadline.
    pub fn finish(&mut self, found: Vec<Sequence>, deadline: Option<Instant>) -> Result<Vec<Test>> {
        let journal = self.run.journal;
        // A goal that a sequence takes on its way belongs to the test that ends there.
        let starts = found.iter().flat_map(|whole| (1..=whole.len()).map(|length| whole.start(length)));
        let starts = starts.filter(|start| self.scope.admits(start)).collect();
        let candidates = self.replay(starts)?.into_iter().flatten().filter(|one| self.scope.admits(&one.sequence));
        let candidates = candidates.sorted_by_key(|one| one.cost);
        let candidates = select::fewest(self.scope, candidates.collect(), |candidate| candidate);
        let candidates = journal.phase("shrinking", || self.shrink(candidates, deadline))?;
        let mut tests = journal.phase("assertions", || self.add_checks(candidates))?;

        // The assertions' own calls cover getters, which then need no test of their own.
        let whole = self.replay(tests.iter().map(Test::with_checks).collect())?;
        for (test, whole) in tests.iter_mut().zip(whole) {
            test.run.covered.extend(whole.into_iter().flat_map(|whole| whole.covered));
        }
        let tests = select::fewest(self.scope, tests, |test| &test.run);
        let place = |test: &Test| {
            let op = test.run.sequence.act().value.op();
            let family = |op: &Op| self.catalog.family.iter().position(|class| class.name == op.class.name);
            op.map(|op| (family(op).unwrap_or(usize::MAX), op.class.name.clone(), op.declaration_order()))
        };
        Ok(select::each_adding(self.scope, tests.into_iter().sorted_by_key(place).collect(), |test| &test.run))
    }

    /// None for a sequence that could not be a test.
    fn replay(&mut self, sequences: Vec<Sequence>) -> Result<Vec<Option<Candidate>>> {
        let results = self.executor.replay(&sequences)?;
        let candidates = sequences.into_iter().zip(results).map(|(mut sequence, replayed)| {
            let replayed = replayed.filter(|replayed| replayed.status.is_usable())?;
            sequence.statements.truncate(replayed.last + 1);
            let is_wanted = |goal: &usize| self.scope.counts(*goal) && !self.credited.contains(goal);
            Some(Candidate {
                sequence,
                status: replayed.status,
                exception: replayed.exception,
                cost: replayed.cost,
                covered: replayed.covered.into_iter().filter(is_wanted).collect(),
                touches_statics: replayed.touches_statics,
            })
        });
        Ok(candidates.collect())
    }

    fn give_up(&mut self, candidate: &Candidate, reason: &str) {
        self.obstacles.extend(candidate.covered.iter().map(|goal| (*goal, reason.to_owned())));
    }
}

impl Test {
    fn with_checks(&self) -> Sequence {
        followed_by(&self.run.sequence, self.run.status, self.checks.iter().map(|check| (&check.ty, &check.subject)))
    }
}

/// The sequence, going on past its act's exception to evaluate each of the values.
fn followed_by<'a>(sequence: &Sequence, status: Status, values: impl Iterator<Item = (&'a Ty, &'a Value)>) -> Sequence {
    let attempt = |value: &Value| match value {
        Value::Var(_) => value.clone(),
        _ => Value::Attempt(Box::new(value.clone())),
    };
    let mut longer = sequence.clone();
    if let Some(act) = longer.statements.last_mut().filter(|_| status != Status::Returned) {
        act.value = attempt(&act.value);
    }
    let statement = |(ty, value): (&Ty, &Value)| Statement { var: SCRATCH, ty: ty.clone(), value: attempt(value) };
    longer.statements.extend(values.map(statement));
    longer
}
