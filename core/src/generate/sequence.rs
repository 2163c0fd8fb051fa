//! A candidate test: typed statements that each leave their value in a variable.

use std::rc::Rc;

use super::catalog::{Op, OpKind, Ty};
use crate::model::{Primitive, Type};

/// A variable keeps its number when statements around it come and go.
pub type Var = u8;

#[derive(Debug, Clone)]
pub enum Literal {
    /// Booleans and chars too.
    Integer(Primitive, i64),
    Real(Primitive, f64),
    Text(String),
}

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
    /// As a stub's answer: the argument with this index.
    Argument(u8),
    /// As a stub's answer: whether its first argument equals this one value.
    Equals(Ty, Vec<Value>),
    /// Goes on after an exception. Only for observing.
    Attempt(Box<Value>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub var: Var,
    pub ty: Ty,
    pub value: Value,
}

/// The last statement is the act; those before it arrange.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sequence {
    pub statements: Vec<Statement>,
}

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

/// As `Double.equals` has it: NaN equals itself.
impl PartialEq for Literal {
    fn eq(&self, other: &Literal) -> bool {
        match (self, other) {
            (Literal::Integer(kind, value), Literal::Integer(other_kind, other)) => {
                (kind, value) == (other_kind, other)
            }
            (Literal::Real(kind, value), Literal::Real(other_kind, other)) => {
                kind == other_kind && (value.to_bits() == other.to_bits() || value.is_nan() && other.is_nan())
            }
            (Literal::Text(text), Literal::Text(other)) => text == other,
            _ => false,
        }
    }
}

impl Literal {
    pub fn of(primitive: Primitive, value: i64) -> Literal {
        let integer = |narrowed: i64| Literal::Integer(primitive, narrowed);
        match primitive {
            Primitive::Boolean => integer(value & 1),
            Primitive::Char => integer((value as u16).into()),
            Primitive::Byte => integer((value as i8).into()),
            Primitive::Short => integer((value as i16).into()),
            Primitive::Int => integer((value as i32).into()),
            Primitive::Long => integer(value),
            Primitive::Float | Primitive::Double => Literal::real(primitive, value as f64),
        }
    }

    pub fn real(primitive: Primitive, value: f64) -> Literal {
        match primitive {
            Primitive::Float => Literal::Real(primitive, (value as f32).into()),
            Primitive::Double => Literal::Real(primitive, value),
            _ => Literal::of(primitive, value as i64),
        }
    }

    pub fn ty(&self) -> Type {
        match self {
            Literal::Integer(primitive, _) | Literal::Real(primitive, _) => Type::Primitive(*primitive),
            Literal::Text(_) => Type::named("java.lang.String"),
        }
    }
}

impl Value {
    pub fn text(text: impl Into<String>) -> Value {
        Value::Literal(Literal::Text(text.into()))
    }

    pub fn op(&self) -> Option<&Rc<Op>> {
        if let Value::Call(op, _) = self { Some(op) } else { None }
    }

    pub fn parts(&self) -> &[Value] {
        match self {
            Value::Array(_, parts) | Value::Container(_, parts) | Value::Call(_, parts) | Value::Equals(_, parts) => {
                parts
            }
            Value::Attempt(inner) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Value] {
        match self {
            Value::Array(_, parts) | Value::Container(_, parts) | Value::Call(_, parts) | Value::Equals(_, parts) => {
                parts
            }
            Value::Attempt(inner) => std::slice::from_mut(inner),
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
            (Some(op), Some(Value::Var(var))) if op.kind == OpKind::Instance => Some(*var),
            _ => None,
        }
    }

    fn nth_mut(&mut self, remaining: &mut usize) -> Option<&mut Value> {
        if *remaining == 0 {
            return Some(self);
        }
        *remaining -= 1;
        self.parts_mut().iter_mut().find_map(|part| part.nth_mut(remaining))
    }
}

impl Place<'_> {
    pub fn is_whole_statement(&self) -> bool {
        self.position.index == 0
    }

    /// A text with a format of its own, such as a date or a file's name, which only its samples may replace.
    pub fn is_sample(&self) -> bool {
        self.input_of.is_some_and(|(op, index)| index == 0 && !op.recipe.is_none_or(|recipe| recipe.samples.is_empty()))
    }

    pub fn is_receiver(&self) -> bool {
        self.input_of.is_some_and(|(op, index)| index == 0 && op.has_receiver())
    }
}

impl Sequence {
    pub fn len(&self) -> usize {
        self.statements.len()
    }

    pub fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub fn act(&self) -> &Statement {
        &self.statements[self.len() - 1]
    }

    pub fn definition(&self, var: Var) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.var == var)
    }

    pub fn free_var(&self) -> Var {
        let mut taken = [false; 256];
        self.statements.iter().for_each(|statement| taken[usize::from(statement.var)] = true);
        (0..=Var::MAX).find(|var| !taken[usize::from(*var)]).expect("sequences are far shorter than 256 statements")
    }

    pub fn insert(&mut self, at: usize, ty: Ty, value: Value) -> Var {
        let var = self.free_var();
        self.statements.insert(at, Statement { var, ty, value });
        var
    }

    /// The first statements, as a test whose act is the last of them.
    pub fn start(&self, length: usize) -> Sequence {
        let mut start = Sequence { statements: self.statements[..length].to_vec() };
        start.drop_unrelated();
        start
    }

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

    /// Removes a statement and all that need its value.
    pub fn remove(&mut self, index: usize) {
        let mut gone = vec![self.statements.remove(index).var];
        self.statements.retain(|statement| {
            let orphaned = gone.iter().any(|var| statement.value.uses(*var) > 0);
            gone.extend(orphaned.then_some(statement.var));
            !orphaned
        });
    }

    /// Removes the statements that share no object with the act, and the objects that nothing uses.
    pub fn drop_unrelated(&mut self) {
        let Some(act) = self.statements.last().map(|statement| statement.var) else { return };
        let mut related = [false; 256];
        let mut used = [false; 256];
        related[usize::from(act)] = true;
        used[usize::from(act)] = true;
        for _pass in 0..2 {
            for statement in self.statements.iter().rev() {
                let mut touches = related[usize::from(statement.var)];
                let builds_only = statement.value.op().is_none_or(|op| op.builds_only());
                statement.value.visit(&mut |value| {
                    touches |= !builds_only && matches!(value, Value::Var(var) if related[usize::from(*var)]);
                });
                if touches && (!builds_only || used[usize::from(statement.var)]) {
                    related[usize::from(statement.var)] = true;
                    statement.value.visit(&mut |value| {
                        if let Value::Var(var) = value {
                            (related[usize::from(*var)], used[usize::from(*var)]) = (true, true);
                        }
                    });
                }
            }
        }
        self.statements.retain(|statement| related[usize::from(statement.var)]);
    }

    /// Repeats the statements before `end` right there, with variables of their own. Returns their new numbers.
    pub fn repeat_start(&mut self, end: usize) -> impl Fn(Var) -> Var + use<> {
        let mut twins: [Var; 256] = std::array::from_fn(|var| var as Var);
        for index in 0..end {
            let Statement { var, ty, mut value } = self.statements[index].clone();
            value.rename(&|old| twins[usize::from(old)]);
            twins[usize::from(var)] = self.insert(end + index, ty, value);
        }
        move |old| twins[usize::from(old)]
    }
}
