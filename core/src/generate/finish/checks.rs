//! Chooses each test's assertions: its result or exception, and the state that its act changed.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::expectation::{assertable, is_blank};
use super::study::{Sighting, Study};
use super::{Candidate, Check, Ending, Expected, Finisher, Test};
use crate::gate::Framework;
use crate::generate::catalog::Op;
use crate::generate::execute::{Observation, Status};
use crate::generate::sequence::Value;
use crate::model::Type;

const MAX_STATE_CHECKS: usize = 4;

impl Finisher<'_, '_> {
    pub(super) fn add_checks(&mut self, candidates: Vec<Candidate>) -> Result<Vec<Test>> {
        let studies = self.study(candidates)?;
        let mut seen: FxHashMap<_, Vec<&Observation>> = FxHashMap::default();
        studies
            .iter()
            .flat_map(|study| &study.sightings)
            .for_each(|one| seen.entry(one.key()).or_default().push(&one.after));
        let is_unusual = |one: &Sighting| {
            2 * seen[&one.key()].iter().filter(|other| ***other == one.after).count() <= seen[&one.key()].len()
        };
        let chosen: Vec<_> = studies.iter().map(|study| self.choose(study, &studies, &is_unusual)).collect();

        let mut tests = Vec::new();
        for (study, (ending, checks)) in studies.into_iter().zip(chosen) {
            let mut test = Test { run: study.candidate, ending, checks };
            compare_hash_with_twin(&mut test);
            tests.push(test);
        }
        self.confirm(tests)
    }

    fn choose(&self, study: &Study, all: &[Study], is_unusual: &impl Fn(&Sighting) -> bool) -> (Ending, Vec<Check>) {
        let act = study.candidate.sequence.act();
        let tests_the_same =
            |other: &&Study| act_op(other).zip(act_op(study)).is_some_and(|(a, b)| a.is_same_member(b));
        let siblings = all.iter().filter(tests_the_same).collect_vec();
        let check = |one: &Sighting| Check {
            subject: one.observer.value.clone(),
            ty: one.observer.ty.clone(),
            expected: Expected::Is(one.after.clone()),
            is_a_change: one.has_changed,
        };
        let is_telling = |one: &&Sighting| one.after != Observation::NotNull;
        let of_inputs = study.sightings.iter().filter(|one| one.observer.subject != act.var);
        // What the method changes elsewhere is what it should have left alone here.
        let is_its_business = |one: &&Sighting| {
            one.key().is_some()
                && siblings
                    .iter()
                    .flat_map(|other| &other.sightings)
                    .any(|theirs| theirs.has_changed && theirs.key() == one.key())
        };

        if let Some(exception) = &study.alone.exception {
            let ty = self.catalog.nearest_nameable(&Type::named(exception.as_str()));
            let untouched = of_inputs
                .filter(is_telling)
                .filter(is_its_business)
                .filter(|one| !one.has_changed && !one.is_text_form());
            return (Ending::Throws(ty, study.alone.message.clone()), untouched.take(1).map(check).collect());
        }

        let mut literals = Vec::new();
        study.candidate.sequence.statements.iter().for_each(|one| one.value.visit(&mut |value| literals.push(value)));
        let interest = |one: &&Sighting| {
            let is_echo = match &one.after {
                Observation::Literal(seen) => {
                    !is_blank(&one.after) && literals.contains(&&Value::Literal(seen.clone()))
                }
                other => matches!(other, Observation::Same(_)),
            };
            let is_named =
                act_op(study).zip(one.observer.value.op()).is_some_and(|(act, query)| property(act) == property(query));
            Reverse((
                is_named,
                !one.is_text_form() && (is_unusual(one) || is_echo && !one.observer.ty.is_boolean()),
                !is_blank(&one.after),
            ))
        };
        let best = |sightings: Vec<&Sighting>, fallback: usize| {
            let ranked = sightings.into_iter().filter(is_telling).sorted_by_key(interest).collect_vec();
            let strong = ranked
                .iter()
                .take_while(|one| interest(one).0 >= (false, true, false) || one.has_changed && !one.is_text_form());
            let count = strong.count().clamp(fallback, MAX_STATE_CHECKS);
            ranked.into_iter().take(count).map(check).collect_vec()
        };

        let result = study.alone.values.last().and_then(|seen| assertable(self.catalog, seen, &act.ty));
        let on_result = |seen| Check {
            subject: Value::Var(act.var),
            ty: act.ty.clone(),
            expected: Expected::Is(seen),
            is_a_change: false,
        };
        let of_result = study.sightings.iter().filter(|one| one.observer.subject == act.var).collect_vec();
        let mut checks = match result.clone() {
            Some(Observation::NotNull) => best(of_result, 2),
            other => other.map(on_result).into_iter().collect(),
        };
        checks.extend(best(of_inputs.clone().filter(|one| one.has_changed).collect(), 1));
        let is_command =
            act.ty.is_void() || matches!(result, Some(Observation::Same(var)) if act.value.receiver() == Some(var));
        if is_command && !of_inputs.clone().any(|one| one.has_changed) {
            let related = of_inputs.clone().filter(|one| is_its_business(one) || interest(one).0.0);
            checks.extend(best(related.collect(), 1).into_iter().take(2));
        }
        let can_reject = siblings.iter().any(|other| other.candidate.status == Status::Threw);
        if checks.is_empty() && act.ty.is_void() && can_reject && Framework::of(self.run.module) == Framework::Jupiter {
            return (Ending::Accepts, checks);
        }
        if checks.is_empty() && result == Some(Observation::NotNull) {
            checks.push(on_result(Observation::NotNull));
        } else if checks.is_empty() && act.ty.is_void() {
            checks.extend(best(of_inputs.collect(), 1).into_iter().take(1));
        }
        (Ending::Returns, checks)
    }

    /// Runs each test as it will be written, since one getter may change what the next one shows.
    fn confirm(&mut self, tests: Vec<Test>) -> Result<Vec<Test>> {
        let results = self.executor.observe(&tests.iter().map(Test::with_checks).collect_vec())?;
        let mut confirmed = Vec::new();
        for (mut test, observed) in tests.into_iter().zip(results) {
            let values = observed
                .filter(|one| one.is_steady && one.status == Status::Returned)
                .map(|one| one.values)
                .unwrap_or_default();
            let act = test.run.sequence.act().var;
            let mut seen = values.iter().skip(test.run.sequence.len());
            test.checks.retain(|check| match (&check.expected, seen.next()) {
                (Expected::Is(Observation::Same(_)), Some(_)) if check.subject == Value::Var(act) => true,
                (Expected::Is(expected), Some(seen)) => {
                    assertable(self.catalog, seen, &check.ty).as_ref() == Some(expected)
                }
                (Expected::EqualTo(_), seen) => seen.is_some(),
                (_, None) => false,
            });
            if test.ending == Ending::Returns && test.checks.is_empty() {
                self.give_up(&test.run, "has no result or state that stays the same from run to run");
            } else {
                confirmed.push(test);
            }
        }
        Ok(confirmed)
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

/// The number is no promise; that equal objects share it is.
fn compare_hash_with_twin(test: &mut Test) {
    let sequence = &mut test.run.sequence;
    let act = sequence.act().clone();
    if test.ending == Ending::Returns
        && act.value.op().is_some_and(|op| &*op.name == "hashCode" && op.has_receiver() && op.inputs.len() == 1)
    {
        let mut on_twin = act.value;
        on_twin.rename(&sequence.repeat_start(sequence.len() - 1));
        test.checks = vec![Check {
            subject: Value::Var(act.var),
            ty: act.ty,
            expected: Expected::EqualTo(on_twin),
            is_a_change: false,
        }];
    }
}
