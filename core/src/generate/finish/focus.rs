//! Turns a last call that only shows what the call before it did into an assertion about that call.

use super::Candidate;
use crate::generate::execute::Status;
use crate::generate::observers::Observer;
use crate::generate::scope::Scope;
use crate::generate::sequence::{Sequence, Value};

/// Candidates that then do the same become one.
pub fn on_what_is_tested(scope: &Scope, candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut distinct: Vec<Candidate> = Vec::new();
    for mut candidate in candidates {
        if let Some((sequence, follow_up)) = split(scope, &candidate) {
            (candidate.sequence, candidate.follow_ups) = (sequence, vec![follow_up]);
        }
        match distinct.iter_mut().find(|one| one.sequence == candidate.sequence) {
            Some(same) => {
                same.covered.append(&mut candidate.covered);
                candidate.follow_ups.retain(|new| !same.follow_ups.iter().any(|known| known.asks_the_same_as(new)));
                same.follow_ups.append(&mut candidate.follow_ups);
            }
            None => distinct.push(candidate),
        }
    }
    distinct
}

fn split(scope: &Scope, candidate: &Candidate) -> Option<(Sequence, Observer)> {
    let (last, earlier) = candidate.sequence.statements.split_last()?;
    let tests = |call: &Value| {
        let mut kills = candidate.covered.iter().filter(|goal| scope.is_mutant(**goal));
        kills.any(|goal| scope.reaches(call).contains(&scope.entry_of[*goal]))
    };
    (candidate.status == Status::Returned && !last.ty.is_void() && !tests(&last.value)).then_some(())?;
    let (subject, act) = (last.value.receiver()?, earlier.iter().rposition(|one| tests(&one.value))?);

    // What builds the last call's arguments can come before the act, unless it needs the act's result.
    let mut statements = earlier.to_vec();
    let is_movable = |value: &Value| {
        value.op().is_none_or(|op| op.builds_only()) && value.uses(earlier[act].var) + value.uses(subject) == 0
    };
    earlier[act + 1..].iter().all(|one| is_movable(&one.value)).then_some(())?;
    statements[act..].rotate_left(1);
    let sequence = Sequence { statements };
    let is_plain = last.ty.is_literal() || last.ty.element.is_some() || last.ty.is("java.lang.Object");
    (is_plain && scope.admits(&sequence)).then_some((sequence, Observer::of_call(last.value.clone(), subject)?))
}
