//! Chooses each test's assertions: its result or exception, what kills its mutants, and what its act was called to change.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::expectation::{assertable, is_blank, is_telling};
use super::study::{Sighting, Study};
use super::{Check, Ending, Expected, Test, amend};
use crate::gate;
use crate::generate::catalog::{Catalog, Op};
use crate::generate::execute::{Observation, Status};
use crate::generate::sequence::Value;
use crate::model::Type;
use crate::run::Module;

/// Beyond these, only assertions that kill are added.
const MAX_STATE_CHECKS: usize = 3;

/// The version of JUnit 5 that brought `assertDoesNotThrow`.
const DOES_NOT_THROW: u32 = 2;

/// One study, beside all that were made.
struct Choice<'a> {
    catalog: &'a Catalog<'a>,
    study: &'a Study,
    /// The studies of the same method.
    siblings: Vec<&'a Study>,
    /// What each observer showed in all studies.
    usual: &'a FxHashMap<Option<String>, Vec<&'a Observation>>,
    /// As indexes of sightings.
    chosen: BTreeSet<usize>,
}

pub fn choose_all(catalog: &Catalog, module: &Module, studies: Vec<Study>) -> Vec<Test> {
    let mut usual: FxHashMap<_, Vec<_>> = FxHashMap::default();
    studies
        .iter()
        .flat_map(|study| &study.sightings)
        .for_each(|one| usual.entry(one.key()).or_default().push(&one.after));
    let test = |study: &Study| {
        let is_sibling = |other: &&Study| act_op(other).zip(act_op(study)).is_some_and(|(a, b)| a.is_same_member(b));
        let siblings = studies.iter().filter(is_sibling).collect();
        let (ending, checks) = Choice { catalog, study, siblings, usual: &usual, chosen: BTreeSet::new() }.make(module);
        amend::into_test(study, ending, checks)
    };
    studies.iter().map(test).collect()
}

impl Choice<'_> {
    fn make(mut self, module: &Module) -> (Ending, Vec<Check>) {
        let (seen, act) = (&self.study.seen, self.study.candidate.sequence.act());
        let result = assertable(self.catalog, &seen.result, &act.ty).filter(|_| seen.exception.is_none());
        let mut shows_result = result.as_ref().is_some_and(is_telling);
        let is_open = |by_result: bool| !(by_result && shows_result);
        let open = seen.kills.iter().filter(|kill| !kill.by_ending && !kill.by_message && is_open(kill.by_result));
        let left = self.add_killers(open.map(|kill| kill.goal).collect());
        shows_result |= seen.kills.iter().any(|kill| kill.by_result && left.contains(&kill.goal));

        if let Some(exception) = &seen.exception {
            let is_untouched =
                |one: &Sighting| !one.has_changed && !one.observer.is_text_form() && self.is_its_business(one);
            self.chosen.extend(self.ranked(is_untouched).take(1usize.saturating_sub(self.chosen.len())).collect_vec());
            let ty = self.catalog.nearest_nameable(&Type::named(exception.as_str()));
            return (Ending::Throws(ty, seen.message.clone()), self.checks());
        }
        let is_fluent = matches!(result, Some(Observation::Same(var)) if act.value.receiver() == Some(var));
        self.add_effects(result.as_ref().is_some_and(|seen| !is_telling(seen)), act.ty.is_void() || is_fluent);

        let can_reject = self.siblings.iter().any(|other| other.candidate.status == Status::Threw);
        let is_silent = self.chosen.is_empty() && result.is_none();
        if is_silent
            && (can_reject || seen.kills.iter().any(|kill| kill.by_ending))
            && gate::has_jupiter(module, DOES_NOT_THROW)
        {
            return (Ending::Accepts, Vec::new());
        }
        if is_silent && act.ty.is_void() {
            self.chosen.extend(self.ranked(|_| true).take(1).collect_vec());
        }
        let on_result = |seen| Check {
            subject: Value::Var(act.var),
            ty: act.ty.clone(),
            expected: Expected::Is(seen),
            is_a_change: false,
        };
        let of_result = result.filter(|_| shows_result || self.chosen.is_empty()).map(on_result);
        (Ending::Returns, of_result.into_iter().chain(self.checks()).collect())
    }

    /// Adds the sighting that kills the most until none kills more. Returns the mutants that are left.
    fn add_killers(&mut self, mut open: BTreeSet<usize>) -> BTreeSet<usize> {
        loop {
            let killers = self.study.sightings.iter().enumerate().filter(|(_, one)| !one.kills.is_disjoint(&open));
            let best = killers.min_by_key(|(_, one)| {
                let kills = one.kills.intersection(&open).count();
                (
                    one.observer.is_text_form(),
                    Reverse((kills, is_telling(&one.after))),
                    one.observer.depth(),
                    !one.has_changed,
                    self.interest(one),
                )
            });
            let Some((index, best)) = best else { return open };
            open.retain(|goal| !best.kills.contains(goal));
            self.chosen.insert(index);
        }
    }

    /// What a reader expects to see checked, whether or not a mutant of this class needs it.
    fn add_effects(&mut self, has_object_result: bool, is_command: bool) {
        let result = self.study.candidate.sequence.act().var;
        let is_effect = |one: &Sighting| match one.observer.subject == result {
            true => has_object_result && self.is_notable(one) && !is_blank(&one.after),
            false => one.has_changed && !self.is_answered(one),
        };
        let effects = self.ranked(|one| is_effect(one) && one.observer.depth() <= 1 && !one.observer.is_text_form());
        let room = MAX_STATE_CHECKS.saturating_sub(self.chosen.len());
        self.chosen.extend(effects.filter(|index| !self.chosen.contains(index)).take(room).collect_vec());
        if self.chosen.is_empty() {
            let is_fallback = |one: &Sighting| match one.observer.subject == result {
                true => has_object_result && !is_blank(&one.after),
                false => {
                    one.has_changed && !self.is_answered(one)
                        || is_command && (self.is_its_business(one) || self.is_named(one))
                }
            };
            self.chosen.extend(self.ranked(is_fallback).take(1).collect_vec());
        }
    }

    fn ranked(&self, fits: impl Fn(&Sighting) -> bool) -> std::vec::IntoIter<usize> {
        let sightings = &self.study.sightings;
        let fitting = sightings.iter().positions(|one| is_telling(&one.after) && fits(one));
        fitting.sorted_by_key(|index| self.interest(&sightings[*index]))
    }

    fn interest(&self, one: &Sighting) -> Reverse<(bool, bool, bool)> {
        Reverse((self.is_named(one), self.is_notable(one), !is_blank(&one.after)))
    }

    fn is_named(&self, one: &Sighting) -> bool {
        act_op(self.study).zip(one.observer.value.op()).is_some_and(|(act, query)| property(act) == property(query))
    }

    /// Whether it gives back an input, or differs from what most tests see there.
    fn is_notable(&self, one: &Sighting) -> bool {
        let is_echo = match &one.after {
            Observation::Literal(seen) if !is_blank(&one.after) && !one.observer.ty.is_boolean() => self
                .study
                .candidate
                .sequence
                .places()
                .iter()
                .any(|place| matches!(place.value, Value::Literal(given) if given == seen)),
            other => matches!(other, Observation::Same(_)),
        };
        let usual = &self.usual[&one.key()];
        !one.observer.is_text_form()
            && (is_echo || 2 * usual.iter().filter(|other| ***other == one.after).count() <= usual.len())
    }

    /// What the method changes elsewhere is what it should have left alone here.
    fn is_its_business(&self, one: &Sighting) -> bool {
        let mut theirs = self.siblings.iter().flat_map(|other| &other.sightings);
        one.key().is_some()
            && !self.is_answered(one)
            && theirs.any(|theirs| theirs.has_changed && theirs.key() == one.key())
    }

    /// Whether it counts the calls of a mock's query, which matter through what they give.
    fn is_answered(&self, one: &Sighting) -> bool {
        let Some(op) = one.observer.value.op().filter(|_| matches!(one.after, Observation::Calls(_))) else {
            return false;
        };
        let is_command =
            ["save", "delete", "send", "publish", "add", "put", "remove", "update", "insert", "create", "charge"];
        op.mocked.as_ref().is_some_and(|mocked| mocked.method.returns != Type::Void)
            && !is_command.iter().any(|verb| op.name.starts_with(verb))
    }

    fn checks(&self) -> Vec<Check> {
        let check = |one: &Sighting| Check {
            subject: one.observer.value.clone(),
            ty: one.observer.ty.clone(),
            expected: Expected::Is(one.after.clone()),
            is_a_change: one.has_changed,
        };
        let all = self.chosen.iter().map(|index| check(&self.study.sightings[*index]));
        all.fold(Vec::new(), |mut distinct, one| {
            distinct.extend((!distinct.contains(&one)).then_some(one));
            distinct
        })
    }
}

fn act_op(study: &Study) -> Option<&Op> {
    study.candidate.sequence.act().value.op().map(|op| &**op)
}

/// `size` for `setSize`, `withSize`, `getSize` and `size`.
fn property(op: &Op) -> String {
    let verb = ["set", "with", "get", "is", "has"].into_iter().find_map(|verb| op.name.strip_prefix(verb));
    verb.unwrap_or(&op.name).to_lowercase()
}
