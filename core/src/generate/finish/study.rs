//! Watches each candidate: how it ends, what its observers show before and after the act, and what each would kill.

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;

use super::expectation::assertable;
use super::{Candidate, Finisher, looks};
use crate::generate::catalog::OpKind;
use crate::generate::execute::{Hunt, Observation, Observed, Probe};
use crate::generate::observers::{self, Observer};
use crate::generate::sequence::{Sequence, Value};

const MAX_HARMFUL_LOOKS: usize = 4;

/// A candidate with what its observers show.
pub struct Study {
    pub candidate: Candidate,
    pub seen: Observed,
    pub sightings: Vec<Sighting>,
}

pub struct Sighting {
    pub observer: Observer,
    pub after: Observation,
    /// Never true for the result, which had no earlier state.
    pub has_changed: bool,
    pub kills: BTreeSet<usize>,
}

impl Sighting {
    /// The same across tests.
    pub fn key(&self) -> Option<String> {
        let chain =
            std::iter::successors(Some(&self.observer.value), |call| call.parts().first()).filter_map(Value::op);
        self.observer.value.op().map(|_| chain.map(|op| format!("{op:?}")).join(" "))
    }
}

impl Finisher<'_, '_> {
    pub(super) fn study(&mut self, mut candidates: Vec<Candidate>) -> Result<Vec<Study>> {
        candidates.iter_mut().for_each(|candidate| hoist_arrays(&mut candidate.sequence));
        let observers_of = |one: &Candidate| {
            let mut usual = observers::of(self.catalog, &one.sequence);
            usual.retain(|observer| !one.follow_ups.iter().any(|own| own.asks_the_same_as(observer)));
            [one.follow_ups.clone(), usual].concat()
        };
        let observers = candidates.iter().map(observers_of).collect_vec();
        let mut probes = Vec::new();
        for (Candidate { sequence, covered, .. }, observers) in candidates.iter().zip(&observers) {
            let arrange = Sequence { statements: sequence.statements[..sequence.len() - 1].to_vec() };
            let earlier =
                observers.iter().map(|one| one.value.clone()).filter(|look| look.uses(sequence.act().var) == 0);
            let goals = covered.iter().copied().filter(|goal| self.scope.is_mutant(*goal)).collect();
            probes.push(Probe { looks: earlier.collect(), ..Probe::of(arrange) });
            probes.push(Probe { sequence: sequence.clone(), looks: looks(observers), goals });
        }
        let results = self.observe_harmless(probes)?.into_iter().tuples();
        let mut studies = Vec::new();
        for ((candidate, observers), (before, after)) in candidates.into_iter().zip(observers).zip(results) {
            let is_sound = |seen: &Observed| {
                seen.is_steady && seen.status == candidate.status && seen.last + 1 == candidate.sequence.len()
            };
            match after.filter(is_sound) {
                Some(seen) => {
                    let sightings = self.sightings(&candidate.sequence, observers, before, &seen);
                    studies.push(Study { candidate, seen, sightings });
                }
                None => {
                    self.give_up(&candidate, "ends differently with another clock, locale, random seed or test order")
                }
            }
        }
        Ok(studies)
    }

    fn sightings(
        &self,
        sequence: &Sequence,
        observers: Vec<Observer>,
        before: Option<Observed>,
        seen: &Observed,
    ) -> Vec<Sighting> {
        let act = sequence.act();
        let mut before = before.into_iter().flat_map(|before| before.looks);
        let sighting = |(index, (observer, after)): (usize, (Observer, &Observation))| {
            let before = if observer.value.uses(act.var) > 0 { None } else { before.next() };
            let kills: BTreeSet<_> =
                seen.kills.iter().filter(|kill| kill.by_looks.contains(&index)).map(|kill| kill.goal).collect();
            // Before the act there was no result for a value to be the same as.
            let is_result = *after == Observation::Same(act.var) && !act.value.op().is_some_and(|op| op.builds_only());
            let has_changed = !is_result && before.is_some_and(|before| before != *after);
            (!is_result || !kills.is_empty()).then_some(())?;
            let is_itself = |after: &Observation| *after == Observation::Same(observer.subject) && kills.is_empty();
            let after = assertable(self.catalog, after, &observer.ty).filter(|after| !is_itself(after))?;
            Some(Sighting { observer, after, has_changed, kills })
        };
        observers.into_iter().zip(&seen.looks).enumerate().filter_map(sighting).collect()
    }

    /// Blanks out a look that trips a guard or loops, and looks again.
    fn observe_harmless(&mut self, mut probes: Vec<Probe>) -> Result<Vec<Option<Observed>>> {
        let mut results = probes.iter().map(|_| None).collect_vec();
        let mut open = (0..probes.len()).filter(|at| !probes[*at].sequence.is_empty()).collect_vec();
        for attempt in 0..=MAX_HARMFUL_LOOKS {
            let observed =
                self.executor.observe(&open.iter().map(|at| probes[*at].clone()).collect_vec(), Hunt::Every)?;
            let failed = open.iter().zip(observed).filter_map(|(at, observed)| {
                let (mut observed, looks) = (observed?, &mut probes[*at].looks);
                if let Some(harmful) = observed.harmful_look {
                    let end = if attempt + 1 < MAX_HARMFUL_LOOKS { harmful + 1 } else { looks.len() };
                    looks[harmful..end].fill(Value::Null);
                    return Some(*at);
                }
                let blanked = observed.looks.iter_mut().zip(looks).filter(|(_, look)| **look == Value::Null);
                blanked.for_each(|(seen, _)| *seen = Observation::Unknown);
                results[*at] = Some(observed);
                None
            });
            open = failed.collect();
        }
        Ok(results)
    }
}

/// Gives the act's arrays variables, through which a change to them can be seen.
fn hoist_arrays(sequence: &mut Sequence) {
    let Value::Call(op, inputs) = sequence.act().value.clone() else { return };
    for (index, input) in inputs.into_iter().enumerate().skip(op.first_argument()) {
        if op.kind != OpKind::Stub
            && matches!(&input, Value::Array(element, _) if op.inputs[index].is_array_of(element))
        {
            let act = sequence.len() - 1;
            let var = sequence.insert(act, op.inputs[index].clone(), input);
            sequence.statements[act + 1].value.parts_mut()[index] = Value::Var(var);
        }
    }
}
