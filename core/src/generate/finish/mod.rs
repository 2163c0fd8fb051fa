//! From the search's sequences to tests: few, small, and each with assertions that hold in every run and kill mutants.

mod amend;
mod bugs;
mod checks;
mod confirm;
mod contradictions;
mod expectation;
mod focus;
mod plain;
mod select;
mod shrink;
mod simplify;
mod study;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

pub use bugs::Bug;

use super::catalog::{Catalog, Op, Ty};
use super::execute::{Executor, Hunt, Observation, Probe, Replayed, Status};
use super::observers::{self, Observer};
use super::scope::Scope;
use super::search::Found;
use super::sequence::{Sequence, Value, Var};
use crate::contract::Expr;
use crate::model::Type;
use crate::run::Run;

/// A sequence with what it was seen to do.
#[derive(Clone)]
pub struct Candidate {
    pub sequence: Sequence,
    pub status: Status,
    pub exception: String,
    /// Where it crashed, if that looks like a bug.
    pub crash: Option<String>,
    /// Lower for a test that is plainer to read.
    pub cost: i32,
    /// Branches and kills. Only goals that count and that no existing test covers.
    pub covered: BTreeSet<usize>,
    pub touches_statics: bool,
    stray_nulls: usize,
    /// The kinds of observer that its kills need.
    telling: Vec<Option<usize>>,
    /// Calls that the search made after the act, only to see what it did.
    follow_ups: Vec<Observer>,
}

pub struct Test {
    pub run: Candidate,
    pub ending: Ending,
    pub checks: Vec<Check>,
    /// Of each mocked method whose calls all had the same.
    pub arguments: Vec<Arguments>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    Returns,
    /// A method that rejects some inputs, and has no other effect, accepts these.
    Accepts,
    Throws(Type, Option<String>),
    /// It reproduces a bug by failing.
    Fails(&'static str),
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
    /// What the Javadoc promises of the act's result.
    Satisfies(Expr),
}

pub struct Arguments {
    pub mock: Var,
    pub method: Rc<Op>,
    /// Unknown where no expression gives one.
    pub values: Vec<Observation>,
}

pub struct Finisher<'a, 'run> {
    pub run: &'a Run<'run>,
    pub catalog: &'a Catalog<'a>,
    pub scope: &'a Scope,
    pub executor: &'a mut Executor<'run>,
    pub credited: &'a BTreeSet<usize>,
    /// By goal, why the sequences that took it became no test.
    pub obstacles: &'a mut BTreeMap<usize, String>,
    /// When shrinking stops.
    pub deadline: Option<Instant>,
}

impl Finisher<'_, '_> {
    /// In the order of the methods they test.
    pub fn tests(&mut self, found: &Found) -> Result<Vec<Test>> {
        let journal = self.run.journal;
        let killed = found.killers.iter().flat_map(|(_, goals)| goals).copied().sorted().collect_vec();
        let candidates = journal.phase("selecting", || self.candidates(found, &killed))?;
        let candidates = journal.phase("shrinking", || self.shrink(candidates))?;
        let candidates = focus::on_what_is_tested(self.scope, candidates);
        let tests = journal.phase("assertions", || {
            let tests = checks::choose_all(self.catalog, self.run.module, self.study(candidates)?);
            self.confirm(tests, &killed)
        })?;

        let tests = select::fewest(self.scope, tests, |test| &test.run);
        let place = |test: &Test| {
            let op = test.run.sequence.act().value.op();
            let family = |op: &Op| self.catalog.family.iter().position(|class| class.name == op.class.name);
            op.map(|op| (family(op).unwrap_or(usize::MAX), op.class.name.clone(), op.declaration_order()))
        };
        let mut tests =
            select::each_adding(self.scope, tests.into_iter().sorted_by_key(place).collect(), |test| &test.run);
        let mut taken = BTreeSet::new();
        tests.iter_mut().for_each(|test| test.run.covered.retain(|goal| taken.insert(*goal)));
        let lost = killed.iter().filter(|goal| !taken.contains(goal)).count();
        journal.note(&format!("{} tests keep all but {lost} of {} kills", tests.len(), killed.len()));
        Ok(tests)
    }

    /// The fewest sequences that take the branches, then the plainest for the kills that those leave.
    fn candidates(&mut self, found: &Found, killed: &[usize]) -> Result<Vec<Candidate>> {
        // A goal that a sequence takes on its way belongs to the test that ends there.
        let starts = found.coverers.iter().flat_map(|whole| (1..=whole.len()).map(|length| whole.start(length)));
        let starts =
            starts.filter(|start| self.scope.admits(start)).map(|start| (start, Vec::new(), Vec::new())).collect();
        let starts = self.replay(starts, Hunt::FirstKiller)?;
        let starts = self.pinnable(starts).into_iter().sorted_by_key(|one| one.cost).collect();
        let coverers = select::fewest(self.scope, starts, |candidate| candidate);

        // A kill on the way to the act would tie the test to calls that it does not need.
        let all = coverers.into_iter().map(|one| (one.sequence, &[][..]));
        let all = all.chain(found.killers.iter().map(|(sequence, own)| (sequence.clone(), &own[..])));
        let probes = all.map(|(sequence, own)| {
            let reaches = self.scope.reaches(&sequence.act().value);
            let is_its = |goal: &&usize| own.contains(goal) || reaches.contains(&self.scope.entry_of[**goal]);
            let (observers, goals) =
                (observers::of(self.catalog, &sequence), killed.iter().filter(is_its).copied().collect());
            (sequence, observers, goals)
        });
        let all = self.replay(probes.collect(), Hunt::FirstKiller)?;
        Ok(select::each_adding(self.scope, self.pinnable(all), |candidate| candidate))
    }

    fn pinnable(&self, all: Vec<Option<Candidate>>) -> Vec<Candidate> {
        all.into_iter().flatten().filter(|one| self.scope.admits(&one.sequence) && one.is_pinnable()).collect()
    }

    /// Takes sequences with what to look at and the goals to try. None for one that could not be a test.
    fn replay(
        &mut self,
        all: Vec<(Sequence, Vec<Observer>, Vec<usize>)>,
        hunt: Hunt,
    ) -> Result<Vec<Option<Candidate>>> {
        let (probes, observers): (Vec<_>, Vec<_>) = (all.into_iter())
            .map(|(sequence, observers, goals)| (Probe { sequence, looks: looks(&observers), goals }, observers))
            .unzip();
        let results = self.executor.replay(&probes, hunt)?;
        let all = probes.into_iter().zip(observers).zip(results);
        let candidate = |((probe, observers), replayed): ((Probe, Vec<Observer>), Option<Replayed>)| {
            Some(self.candidate(probe.sequence, &observers, replayed.filter(|one| one.status.is_usable())?))
        };
        Ok(all.map(candidate).collect())
    }

    fn candidate(&self, mut sequence: Sequence, observers: &[Observer], replayed: Replayed) -> Candidate {
        sequence.statements.truncate(replayed.last + 1);
        let hidden = replayed.kills.iter().filter(|kill| !kill.by_ending && !kill.by_message && !kill.by_result);
        let telling = hidden
            .filter_map(|kill| kill.by_looks.iter().map(|at| &observers[*at]).min_by_key(|one| one.is_text_form()));
        let goals = replayed.covered.into_iter().chain(replayed.kills.iter().map(|kill| kill.goal));
        Candidate {
            sequence,
            status: replayed.status,
            exception: replayed.exception,
            crash: replayed.crash,
            cost: replayed.cost,
            covered: goals.filter(|goal| self.is_wanted(*goal)).collect(),
            touches_statics: replayed.touches_statics,
            stray_nulls: replayed.stray_nulls,
            telling: telling.map(Observer::kind).unique().collect(),
            follow_ups: Vec::new(),
        }
    }

    fn is_wanted(&self, goal: usize) -> bool {
        self.scope.counts(goal) && !self.credited.contains(&goal)
    }

    fn give_up(&mut self, candidate: &Candidate, reason: &str) {
        self.obstacles.extend(candidate.covered.iter().map(|goal| (*goal, reason.to_owned())));
    }
}

impl Candidate {
    /// A crash is worth pinning only where the test's own input plainly causes it.
    fn is_pinnable(&self) -> bool {
        self.status != Status::Crashed || self.crash.is_none() && !self.sequence.has_mocks()
    }
}

fn looks(observers: &[Observer]) -> Vec<Value> {
    observers.iter().map(|one| one.value.clone()).collect()
}
