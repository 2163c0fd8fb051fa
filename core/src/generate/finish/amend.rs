//! What a test with mocks or a hash code needs once its assertions are chosen.

use itertools::Itertools;

use super::study::{Sighting, Study};
use super::{Arguments, Check, Ending, Expected, Test};
use crate::generate::catalog::OpKind;
use crate::generate::execute::Observation;
use crate::generate::sequence::Value;

pub fn into_test(study: &Study, ending: Ending, checks: Vec<Check>) -> Test {
    let mut test = Test { run: study.candidate.clone(), ending, checks, arguments: arguments(study) };
    drop_unused_answers(&mut test, study);
    compare_hash_with_twin(&mut test);
    test
}

fn arguments(study: &Study) -> Vec<Arguments> {
    let of_one = |one: &Sighting| {
        let Observation::Calls(calls) = &one.after else { return None };
        let values = calls.iter().all_equal_value().ok()?.clone();
        Some(Arguments { mock: one.observer.subject, method: one.observer.value.op()?.clone(), values })
    };
    study.sightings.iter().filter_map(of_one).collect()
}

/// Shrinking removes them, unless its time ran out. Strict stubs would fail on one.
fn drop_unused_answers(test: &mut Test, study: &Study) {
    let is_unused = |answer: &Value| {
        let Some(op) = answer.op().filter(|op| matches!(op.kind, OpKind::OnMock(_))) else { return false };
        study.sightings.iter().any(|one| {
            let is_same = one.observer.value.op().is_some_and(|other| other.is_same_member(op));
            is_same && answer.receiver() == Some(one.observer.subject) && one.after == Observation::Calls(Vec::new())
        })
    };
    test.run.sequence.statements.retain(|statement| !is_unused(&statement.value));
}

/// The number is no promise; that equal objects share it is.
fn compare_hash_with_twin(test: &mut Test) {
    let sequence = &mut test.run.sequence;
    let act = sequence.act().clone();
    if !matches!(test.ending, Ending::Throws(..))
        && act.value.op().is_some_and(|op| &*op.name == "hashCode" && op.has_receiver() && op.inputs.len() == 1)
    {
        let mut on_twin = act.value;
        on_twin.rename(&sequence.repeat_start(sequence.len() - 1));
        let expected = Expected::EqualTo(on_twin);
        (test.ending, test.checks) =
            (Ending::Returns, vec![Check { subject: Value::Var(act.var), ty: act.ty, expected, is_a_change: false }]);
    }
}
