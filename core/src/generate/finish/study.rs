//! Watches each candidate: how it ends, and what its observers show before and after the act.

use anyhow::Result;
use itertools::Itertools;

use super::expectation::assertable;
use super::observers::{self, Observer};
use super::{Candidate, Finisher, followed_by};
use crate::generate::execute::{Observation, Observed, Status};
use crate::generate::sequence::{Sequence, Statement, Value};

/// A candidate with what its observers show.
pub struct Study {
    pub candidate: Candidate,
    pub alone: Observed,
    pub sightings: Vec<Sighting>,
}

pub struct Sighting {
    pub observer: Observer,
    pub after: Observation,
    /// Never true for the result, which had no earlier state.
    pub has_changed: bool,
}

impl Sighting {
    /// The same across tests.
    pub fn key(&self) -> Option<(String, String)> {
        self.observer.value.op().map(|op| (op.class.name.to_string(), op.name.to_string()))
    }

    pub fn is_text_form(&self) -> bool {
        self.observer.value.op().is_some_and(|op| op.name.starts_with("to") || op.name.starts_with("as"))
    }
}

impl Finisher<'_, '_> {
    pub(super) fn study(&mut self, mut candidates: Vec<Candidate>) -> Result<Vec<Study>> {
        candidates.iter_mut().for_each(|candidate| hoist_arrays(&mut candidate.sequence));
        let alone = self.executor.observe(&candidates.iter().map(|one| one.sequence.clone()).collect_vec())?;
        let mut pending = Vec::new();
        for (candidate, alone) in candidates.into_iter().zip(alone) {
            match alone.filter(|alone| {
                alone.is_steady && alone.status == candidate.status && alone.last + 1 == candidate.sequence.len()
            }) {
                Some(alone) => pending.push(Study { candidate, alone, sightings: Vec::new() }),
                None => {
                    self.give_up(&candidate, "ends differently with another clock, locale, random seed or test order")
                }
            }
        }
        let observers =
            pending.iter().map(|study| observers::of(self.catalog, &study.candidate.sequence)).collect_vec();
        let mut probes = Vec::new();
        for (Study { candidate: Candidate { sequence, status, .. }, .. }, observers) in pending.iter().zip(&observers) {
            let arrange = Sequence { statements: sequence.statements[..sequence.len() - 1].to_vec() };
            let earlier = observers.iter().filter(|one| one.subject != sequence.act().var);
            probes.push(followed_by(&arrange, Status::Returned, earlier.map(|one| (&one.ty, &one.value))));
            probes.push(followed_by(sequence, *status, observers.iter().map(|one| (&one.ty, &one.value))));
        }
        let results = self.observe_harmless(probes)?;
        for ((study, observers), (before, after)) in pending.iter_mut().zip(observers).zip(results.into_iter().tuples())
        {
            let sequence = &study.candidate.sequence;
            let mut before = before.into_iter().skip(sequence.len() - 1);
            for (observer, after) in observers.into_iter().zip(after.into_iter().skip(sequence.len())) {
                let before = if observer.subject == sequence.act().var { None } else { before.next() };
                // Before the act there was no result for a value to be the same as.
                if before.is_some()
                    && after == Observation::Same(sequence.act().var)
                    && !sequence.act().value.op().is_some_and(|op| op.builds_only())
                {
                    continue;
                }
                let has_changed = before.is_some_and(|before| before != after);
                let after = assertable(self.catalog, &after, &observer.ty)
                    .filter(|after| *after != Observation::Same(observer.subject));
                study.sightings.extend(after.map(|after| Sighting { observer, after, has_changed }));
            }
        }
        Ok(pending)
    }

    /// Blanks out an observer that trips a guard or loops, and looks again.
    fn observe_harmless(&mut self, mut probes: Vec<Sequence>) -> Result<Vec<Vec<Observation>>> {
        let mut values = vec![Vec::new(); probes.len()];
        let mut open = (0..probes.len()).filter(|at| !probes[*at].is_empty()).collect_vec();
        for _attempt in 0..4 {
            let results = self.executor.observe(&open.iter().map(|at| probes[*at].clone()).collect_vec())?;
            let failed = open.iter().zip(results).filter_map(|(at, result)| {
                let observed = result?;
                if observed.status == Status::Returned {
                    let blanked = |(seen, statement): (_, &Statement)| {
                        if statement.value == Value::Null { Observation::Unknown } else { seen }
                    };
                    values[*at] = observed.values.into_iter().zip(&probes[*at].statements).map(blanked).collect();
                    return None;
                }
                let culprit = &mut probes[*at].statements[observed.last];
                (culprit.var == super::SCRATCH).then(|| culprit.value = Value::Null).map(|()| *at)
            });
            open = failed.collect();
        }
        Ok(values)
    }
}

/// Gives the act's arrays variables, through which a change to them can be seen.
fn hoist_arrays(sequence: &mut Sequence) {
    let Value::Call(op, inputs) = sequence.act().value.clone() else { return };
    for (index, input) in inputs.into_iter().enumerate().skip(op.first_argument()) {
        if matches!(&input, Value::Array(element, _) if op.inputs[index].is_array_of(element)) {
            let act = sequence.len() - 1;
            let var = sequence.insert(act, op.inputs[index].clone(), input);
            sequence.statements[act + 1].value.parts_mut()[index] = Value::Var(var);
        }
    }
}
