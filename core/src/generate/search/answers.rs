//! Tells mocks what to answer, for the calls that they were seen to get.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::build::Builder;
use super::dice::Dice;
use crate::generate::catalog::{Catalog, Mocked, Op, OpKind};
use crate::generate::execute::MockCall;
use crate::generate::sequence::{Sequence, Statement, Var};

/// A call on a mock, in a sequence.
#[derive(Clone)]
pub struct Asked {
    mock: Rc<Op>,
    method: Rc<Mocked>,
    /// The variable of the statement that led to it.
    during: Var,
}

/// By op, the calls on mocks that it was seen to lead to.
#[derive(Default)]
pub struct Needs(FxHashMap<usize, Vec<Asked>>);

impl Needs {
    pub fn learn(&mut self, catalog: &Catalog, sequence: &Sequence, calls: &[MockCall]) -> Vec<Asked> {
        let learn_one = |call: &MockCall| {
            let mock = sequence.statements.iter().find_map(|one| one.value.op().filter(|op| op.id == call.mock))?;
            let method = catalog.learn_call(&mock.result, &call.method, &call.token)?;
            let statement = sequence.statements.get(call.statement)?;
            let asked = Asked { mock: mock.clone(), method, during: statement.var };
            let known = self.0.entry(statement.value.op()?.id).or_default();
            if !known.iter().any(|one| one.mock == asked.mock && Rc::ptr_eq(&one.method, &asked.method)) {
                known.push(asked.clone());
            }
            Some(asked)
        };
        calls.iter().filter_map(learn_one).collect()
    }

    /// Answers most of what the act that was just added may ask.
    pub fn supply(&self, builder: &mut Builder, act: &Op) {
        for asked in self.0.get(&act.id).into_iter().flatten() {
            if asked.method.answers.first().is_some_and(|(_, weight)| builder.rng.chance(0.08 * weight)) {
                answer(builder, asked, builder.sequence.len() - 1);
            }
        }
    }
}

/// `service.ship(1L)` to `when(orders.find(any())).thenReturn(order); service.ship(1L)`.
pub fn answer_one(builder: &mut Builder, calls: &[Asked]) -> Option<()> {
    let statements = &builder.sequence.statements;
    let asked = builder.rng.weighted(calls, |asked| match statements.iter().any(|one| is_answer_to(one, asked)) {
        true => 1.0,
        false => asked.method.answers.iter().map(|(_, weight)| weight).sum::<f32>().min(4.0),
    })?;
    builder.sequence.statements.retain(|one| !is_answer_to(one, asked));
    let at = builder.sequence.statements.iter().position(|one| one.var == asked.during)?;
    answer(builder, asked, at)
}

fn is_answer_to(statement: &Statement, asked: &Asked) -> bool {
    let is_same = |op: &Rc<Op>| op.is_same_member(&asked.method.calls) && op.inputs[0] == asked.mock.result;
    statement.value.op().is_some_and(|op| matches!(op.kind, OpKind::OnMock(_)) && is_same(op))
}

fn answer(builder: &mut Builder, asked: &Asked, at: usize) -> Option<()> {
    builder.has_room()?;
    let mock = builder.sequence.statements[..at].iter().find(|one| one.value.op() == Some(&asked.mock))?.var;
    let (op, _) = builder.rng.weighted(&asked.method.answers, |(_, weight)| *weight)?;
    builder.at = at;
    builder.add_call(op, Some(mock), 1);
    Some(())
}
