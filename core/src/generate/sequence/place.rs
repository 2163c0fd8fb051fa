//! Finds and replaces the values inside a sequence.

use std::rc::Rc;

use super::{Sequence, Statement, Value};
use crate::generate::catalog::{Op, OpKind, Recipe, Ty};

/// Where a value stands: its statement, and how many values come before it there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Position {
    pub statement: usize,
    index: usize,
}

/// A value with what its place asks of it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub position: Position,
    pub value: &'a Value,
    pub ty: &'a Ty,
    /// The call that it is an input of, and which input.
    pub input_of: Option<(&'a Rc<Op>, usize)>,
}

impl Place<'_> {
    pub fn is_whole_statement(&self) -> bool {
        self.position.index == 0
    }

    /// A text with a format of its own, such as a date or a file's name, which only its samples may replace.
    pub fn is_sample(&self) -> bool {
        self.recipe().is_some()
    }

    /// The recipe that it is the sample of.
    pub fn recipe(&self) -> Option<&'static Recipe> {
        let (op, index) = self.input_of?;
        op.recipe.filter(|recipe| index == op.first_argument() && !recipe.samples.is_empty())
    }

    /// Whether no other value would make sense there.
    pub fn is_fixed(&self) -> bool {
        match self.input_of {
            Some((op, index)) if matches!(op.kind, OpKind::OnMock(_)) => index == 0,
            Some((op, _)) => {
                op.kind == OpKind::Injected || op.kind != OpKind::Stub && matches!(self.value, Value::Argument(_))
            }
            None => self.is_whole_statement() || self.ty.is_void(),
        }
    }

    pub fn is_receiver(&self) -> bool {
        self.input_of.is_some_and(|(op, index)| index == 0 && op.has_receiver())
    }
}

impl Sequence {
    /// Every value, outer ones first.
    pub fn places(&self) -> Vec<Place<'_>> {
        fn walk<'a>(place: Place<'a>, all: &mut Vec<Place<'a>>, first: usize) {
            let position = Position { index: all.len() - first, ..place.position };
            all.push(Place { position, ..place });
            for (index, value) in place.value.parts().iter().enumerate() {
                let (ty, input_of) = match place.value {
                    Value::Call(op, _) => (&op.inputs[index], Some((op, index))),
                    Value::Container(op, _) => (&op.inputs[index % op.inputs.len()], None),
                    Value::Array(ty, _) | Value::Equals(ty, _) => (ty, None),
                    Value::Repeat(counter, _) if index == 0 => (counter, None),
                    _ => (place.ty, None),
                };
                walk(Place { position, value, ty, input_of }, all, first);
            }
        }
        let mut all = Vec::with_capacity(32);
        for (statement, Statement { ty, value, .. }) in self.statements.iter().enumerate() {
            let first = all.len();
            walk(Place { position: Position { statement, index: 0 }, value, ty, input_of: None }, &mut all, first);
        }
        all
    }

    pub fn set(&mut self, position: Position, value: Value) {
        let place = self.statements[position.statement].value.nth_mut(&mut { position.index });
        *place.expect("the position came from this sequence") = value;
    }
}
