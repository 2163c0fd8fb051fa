//! The expressions of a sequence.

use std::rc::Rc;

use super::{Literal, Var};
use crate::generate::catalog::{Op, OpKind, Ty};
use crate::model::Type;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Literal(Literal),
    Class(Type),
    Var(Var),
    /// With its element type.
    Array(Ty, Vec<Value>),
    /// An `OpKind::Container` with its elements; a map's are keys and values in turn.
    Container(Rc<Op>, Vec<Value>),
    /// With a value for each of the op's inputs.
    Call(Rc<Op>, Vec<Value>),
    /// In a stub's answer: the argument with this index.
    Argument(u8),
    /// As a stub's answer: whether its first argument equals this one value.
    Equals(Ty, Vec<Value>),
    /// A loop, with the type of its counter, the count and a call.
    Repeat(Ty, Vec<Value>),
}

impl Value {
    pub fn text(text: impl Into<String>) -> Value {
        Value::Literal(Literal::Text(text.into()))
    }

    pub fn op(&self) -> Option<&Rc<Op>> {
        if let Value::Call(op, _) = self { Some(op) } else { None }
    }

    pub fn var(&self) -> Option<Var> {
        if let Value::Var(var) = self { Some(*var) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Literal(Literal::Text(text)) = self { Some(text) } else { None }
    }

    /// Of a literal, or of a big number that is made from one.
    pub fn number(&self) -> Option<f64> {
        match self {
            Value::Literal(Literal::Integer(_, number)) => Some(*number as f64),
            Value::Literal(Literal::Real(_, number)) => Some(*number),
            Value::Call(op, inputs) if op.class.name.package() == "java.math" => {
                inputs.first().and_then(|only| only.number().or_else(|| only.as_text()?.parse().ok()))
            }
            _ => None,
        }
    }

    /// Of a text, an array or a container.
    pub fn size(&self) -> Option<usize> {
        match self {
            Value::Call(op, inputs) if &*op.name == "asList" => inputs.first()?.size(),
            _ => self
                .as_text()
                .map(|text| text.chars().count())
                .or(self.parts().len().checked_div(self.element_types().len())),
        }
    }

    /// Whether it is pointless as a statement unless its value is used.
    pub fn builds_only(&self) -> bool {
        !matches!(self, Value::Repeat(..)) && self.op().is_none_or(|op| op.builds_only())
    }

    pub fn parts(&self) -> &[Value] {
        match self {
            Value::Array(_, parts)
            | Value::Container(_, parts)
            | Value::Call(_, parts)
            | Value::Equals(_, parts)
            | Value::Repeat(_, parts) => parts,

            _ => &[],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Value] {
        match self {
            Value::Array(_, parts)
            | Value::Container(_, parts)
            | Value::Call(_, parts)
            | Value::Equals(_, parts)
            | Value::Repeat(_, parts) => parts,

            _ => &mut [],
        }
    }

    /// The types of one element of an array or container: two for a map.
    pub fn element_types(&self) -> &[Ty] {
        match self {
            Value::Array(ty, _) => std::slice::from_ref(ty),
            Value::Container(op, _) => &op.inputs,
            _ => &[],
        }
    }

    /// This array or container with other elements.
    pub fn with_elements(&self, elements: Vec<Value>) -> Value {
        match self {
            Value::Array(ty, _) => Value::Array(ty.clone(), elements),
            Value::Container(op, _) => Value::Container(op.clone(), elements),
            other => other.clone(),
        }
    }

    /// This value, then all within it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Value)) {
        visitor(self);
        self.parts().iter().for_each(|part| part.visit(visitor));
    }

    pub fn uses(&self, var: Var) -> usize {
        usize::from(*self == Value::Var(var)) + self.parts().iter().map(|part| part.uses(var)).sum::<usize>()
    }

    pub fn rename(&mut self, new_name: &impl Fn(Var) -> Var) {
        if let Value::Var(var) = self {
            *var = new_name(*var);
        }
        self.parts_mut().iter_mut().for_each(|part| part.rename(new_name));
    }

    /// The variable that this is a method call on.
    pub fn receiver(&self) -> Option<Var> {
        match (self.op(), self.parts().first()) {
            (Some(op), Some(Value::Var(var))) if op.has_receiver() && op.kind != OpKind::New => Some(*var),
            _ => None,
        }
    }

    pub(super) fn nth_mut(&mut self, remaining: &mut usize) -> Option<&mut Value> {
        if *remaining == 0 {
            return Some(self);
        }
        *remaining -= 1;
        self.parts_mut().iter_mut().find_map(|part| part.nth_mut(remaining))
    }
}
