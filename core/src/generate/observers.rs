//! The expressions through which a test could look at what its act did.

use itertools::Itertools;

use super::catalog::{Catalog, OpKind, Ty, applied, is_query};
use super::sequence::{Sequence, Statement, Value, Var};

const MAX_SUBJECTS: usize = 4;
const MAX_OBSERVERS: usize = 160;
const MAX_LOOK_UPS: usize = 6;
const MAX_OF_AN_ARGUMENT: usize = 15;

#[derive(Clone, PartialEq)]
pub struct Observer {
    pub value: Value,
    pub ty: Ty,
    pub subject: Var,
}

impl Observer {
    pub fn of_call(value: Value, subject: Var) -> Option<Observer> {
        let op = value.op().filter(|op| !op.record.is_banned())?;
        Some(Observer { ty: op.result.clone(), value, subject })
    }

    /// The same for the same question in any sequence.
    pub fn kind(&self) -> Option<usize> {
        self.value.op().map(|op| op.id)
    }

    pub fn asks_the_same_as(&self, other: &Observer) -> bool {
        let mut ops = self.value.op().zip(other.value.op()).into_iter();
        ops.any(|(ours, theirs)| ours.is_same_member(theirs)) && self.value.parts() == other.value.parts()
    }

    /// How many calls it chains.
    pub fn depth(&self) -> usize {
        std::iter::successors(Some(&self.value), |call| call.parts().first()).filter_map(Value::op).count()
    }

    /// Whether it shows all of an object at once, which ties a test to more than it is about.
    pub fn is_text_form(&self) -> bool {
        self.value.op().is_some_and(|op| op.name.starts_with("to") || op.name.starts_with("as"))
    }
}

/// For the mocks, the act's result, its receiver and the objects passed to it, directly or wrapped in another.
pub fn of(catalog: &Catalog, sequence: &Sequence) -> Vec<Observer> {
    let act = sequence.act();
    let mut subjects = vec![act.var];
    for statement in sequence.statements.iter().rev() {
        let is_answer = statement.value.op().is_some_and(|op| matches!(op.kind, OpKind::OnMock(_)));
        if subjects.contains(&statement.var) || is_answer {
            statement.value.visit(&mut |value| subjects.extend(value.var()));
        }
    }
    let is_mock = |one: &&Statement| one.value.op().is_some_and(|op| op.kind == OpKind::Mock);
    let subjects = subjects.into_iter().unique().filter_map(|var| sequence.definition(var)).filter(|one| !is_mock(one));
    let objects = subjects.filter(|one| one.ty.is_reference() && !one.ty.is_literal()).take(MAX_SUBJECTS);
    let of_objects = objects.flat_map(|subject| {
        let itself = Value::Var(subject.var);
        let whole = (subject.var != act.var).then(|| Observer {
            value: itself.clone(),
            ty: subject.ty.clone(),
            subject: subject.var,
        });
        let mut calls = look_ups(catalog, subject, &act.value);
        calls.extend(catalog.queries(&subject.ty).iter().map(|query| applied(query, itself.clone())));
        whole.into_iter().chain(calls.into_iter().filter_map(|call| Observer::of_call(call, subject.var)))
    });
    let of_mocks = sequence.statements.iter().filter(is_mock).flat_map(|mock| of_mock(catalog, mock));
    of_mocks.chain(of_objects).take(MAX_OBSERVERS).collect()
}

fn of_mock(catalog: &Catalog, mock: &Statement) -> Vec<Observer> {
    let mut calls = Vec::new();
    for mocked in catalog.mocked(&mock.ty) {
        calls.push(Value::Call(mocked.calls.clone(), vec![Value::Var(mock.var)]));
        for captor in &mocked.captors {
            let argument = Value::Call(captor.clone(), vec![Value::Var(mock.var)]);
            let queries = catalog.queries(&captor.result);
            calls.extend(queries.iter().take(MAX_OF_AN_ARGUMENT).map(|query| applied(query, argument.clone())));
        }
    }
    calls.into_iter().filter_map(|call| Observer::of_call(call, mock.var)).collect()
}

/// After `put(key, value)`, `get(key)`.
fn look_ups(catalog: &Catalog, subject: &Statement, act: &Value) -> Vec<Value> {
    let Value::Call(act_op, inputs) = act else { return Vec::new() };
    let (first, methods) = (act_op.first_argument(), catalog.methods(&subject.ty));
    let is_plain = |value: &Value| matches!(value, Value::Literal(_) | Value::Var(_));
    let calls = methods.iter().map(|(op, _)| op).filter(|op| op.inputs.len() > 1).filter_map(|op| {
        let (arguments, types) = (inputs.get(first..first + op.inputs.len() - 1)?, &act_op.inputs[first..]);
        let fits = types.iter().zip(&op.inputs[1..]).all(|(given, wanted)| catalog.is_assignable(given, wanted));
        (fits && arguments.iter().all(is_plain) && is_query(op) && !op.is_same_member(act_op))
            .then(|| Value::Call(op.clone(), [&[Value::Var(subject.var)], arguments].concat()))
    });
    calls.take(MAX_LOOK_UPS).collect()
}
