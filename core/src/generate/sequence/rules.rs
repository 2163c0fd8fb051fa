//! What a sequence's values say about it: whether they keep the rules, and whether they are ordinary.

use std::rc::Rc;

use super::{Literal, Sequence, Value};
use crate::generate::catalog::{Op, OpKind};
use crate::model::Primitive;

/// Larger numbers are stress, not use.
const LARGEST_ORDINARY: f64 = 1e4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Lawful,
    /// The act is given what an annotation forbids. That is a test only if the code refuses it.
    Forbidden,
    /// No test could or should be written of it.
    Unsound,
}

impl Sequence {
    pub fn standing(&self) -> Standing {
        let (mut worst, mut injections) = (Standing::Lawful, 0);
        for (index, statement) in self.statements.iter().enumerate() {
            statement.value.visit(&mut |value| {
                let Value::Call(op, inputs) = value else { return };
                injections += usize::from(op.kind == OpKind::Injected);
                let mut limited = op.limits.iter().zip(inputs.iter().skip(op.first_argument()));
                let is_act = index + 1 == self.len() && std::ptr::eq(value, &statement.value);
                if !self.is_sound(op, inputs, is_act) || injections > 1 {
                    worst = Standing::Unsound;
                } else if limited.any(|(limit, input)| !limit.admits(self.resolve(input))) {
                    worst = worst.max(if is_act { Standing::Forbidden } else { Standing::Unsound });
                }
            });
        }
        worst
    }

    fn is_sound(&self, op: &Op, inputs: &[Value], is_act: bool) -> bool {
        let calls = |wanted: &dyn Fn(&Op) -> bool| {
            self.statements.iter().filter(|one| one.value.op().is_some_and(|op| wanted(op))).count()
        };
        let is_called = |name| {
            calls(&|other| other.name == name && other.class.name == op.class.name)
                >= calls(&|other| other.is_same_member(op))
        };
        let is_mock = |input| self.resolve(input).op().is_some_and(|op| op.kind == OpKind::Mock);
        let is_wired = |(input, source): (&Value, &Option<Rc<Op>>)| {
            source.as_ref().is_none_or(|mock| mock.kind != OpKind::Mock || self.resolve(input).op() == Some(mock))
        };
        let is_on_mock = op.has_receiver() && is_mock(&inputs[0]);
        let fits = is_on_mock == op.mocked.is_some() && (is_act || inputs.iter().zip(&op.sources).all(is_wired));
        fits && op.required_calls.iter().cloned().all(is_called)
    }

    /// Whether a caller who means well could pass all of it, so that a crash is the code's fault.
    pub fn is_plausible(&self) -> bool {
        !self.holds(|value| match value {
            Value::Null => true,
            Value::Literal(Literal::Integer(_, number)) => !(0.0..=LARGEST_ORDINARY).contains(&(*number as f64)),
            Value::Literal(Literal::Real(_, number)) => !(0.0..=LARGEST_ORDINARY).contains(number),
            Value::Call(op, _) => op.is_hazardous,
            _ => false,
        })
    }

    pub fn is_free_of_indexes(&self) -> bool {
        !self.holds(|value| matches!(value, Value::Literal(Literal::Integer(Primitive::Int | Primitive::Long, _))))
    }

    pub fn has_mocks(&self) -> bool {
        self.holds(|value| value.op().is_some_and(|op| op.kind == OpKind::Mock))
    }

    fn holds(&self, is_wanted: impl Fn(&Value) -> bool) -> bool {
        let mut found = false;
        self.statements.iter().for_each(|one| one.value.visit(&mut |value| found |= is_wanted(value)));
        found
    }
}
