//! Builds well-typed random values and calls into a sequence.

use std::rc::Rc;

use fastrand::Rng;

use super::dice::Dice;
use super::literals::Literals;
use crate::generate::catalog::{Catalog, Op, OpKind, Producer, Ty};
use crate::generate::sequence::{Literal, Sequence, Statement, Value, Var};
use crate::model::{Origin, Primitive, Type};

pub const MAX_STATEMENTS: usize = 40;
pub const MAX_ELEMENTS: usize = 80;
const MAX_DEPTH: u8 = 5;
/// Past so many, the properties of an object are set ever more rarely.
const MAX_PROPERTIES: f32 = 12.0;

pub struct Builder<'a> {
    pub catalog: &'a Catalog<'a>,
    pub literals: &'a Literals,
    pub rng: &'a mut Rng,
    pub sequence: &'a mut Sequence,
    /// New statements go here, and only those before it can be used.
    pub at: usize,
    /// Whether to use the sequence's own literals again wherever they fit.
    pub echoes: bool,
}

/// An op that keeps throwing is chosen less, and one that stalls the worker never.
pub fn promise(op: &Op) -> f32 {
    if op.record.is_banned() { 0.0 } else { 0.1 + op.record.success_rate() }
}

impl Builder<'_> {
    pub fn add(&mut self, ty: Ty, value: Value) -> Var {
        self.at += 1;
        self.sequence.insert(self.at - 1, ty, value)
    }

    pub fn has_room(&self) -> Option<()> {
        (self.sequence.len() < MAX_STATEMENTS).then_some(())
    }

    /// Adds a call as a statement of its own.
    pub fn add_call(&mut self, op: &Rc<Op>, receiver: Option<Var>, depth: u8) -> Var {
        let call = self.call(op, receiver, depth);
        self.add(op.result.clone(), call)
    }

    /// Adds a call of some method on the variable.
    pub fn add_call_on(&mut self, var: Var, depth: u8) -> Option<Var> {
        let is_real = |one: &&Statement| one.value.op().is_none_or(|op| op.kind != OpKind::Mock);
        let ty = self.sequence.definition(var).filter(is_real)?.ty.clone();
        let methods = self.catalog.methods(&ty);
        let is_last = self.at == self.sequence.len() && depth == 0;
        let (op, _) = self.rng.weighted(&methods, |(op, weight)| {
            let changes_state = op.result.is_void() || op.result == ty;
            weight
                * promise(op)
                * if is_last || changes_state {
                    1.0
                } else if op.inputs.len() > 1 {
                    0.4
                } else {
                    0.15
                }
        })?;
        Some(self.add_call(op, Some(var), depth))
    }

    pub fn call(&mut self, op: &Rc<Op>, receiver: Option<Var>, depth: u8) -> Value {
        let inputs = (0..op.inputs.len()).map(|index| match receiver {
            Some(var) if index == 0 => Value::Var(var),
            _ => self.input(op, index, depth),
        });
        Value::Call(op.clone(), inputs.collect())
    }

    pub fn value(&mut self, ty: &Ty, depth: u8) -> Value {
        if ty.is_reference() && self.rng.chance(if depth == 0 { 0.04 } else { 0.015 }) {
            return Value::Null;
        }
        let is_open = ty.is("java.lang.Object");
        let known = match (ty.is_literal(), self.rng.f32()) {
            (true, ..0.05) | (false, ..0.3) => self.variable(ty),
            (_, 0.25..) if self.echoes && (is_open || ty.is_literal()) => self.literal_in_use(ty),
            (_, 0.7..) if ty.is_reference() && (is_open || ty.is_literal()) => self.literal_in_use(ty),
            (true, 0.9..) => self.literal_in_use(ty),
            _ => None,
        };
        known.unwrap_or_else(|| self.fresh(ty, depth))
    }

    pub fn variable(&mut self, ty: &Ty) -> Option<Value> {
        let fitting = self.sequence.statements[..self.at].iter().filter(|one| self.catalog.is_assignable(&one.ty, ty));
        let vars: Vec<Var> = fitting.map(|statement| statement.var).collect();
        // The latest value of a fluent chain holds all the earlier ones' work.
        if self.rng.bool() { vars.last() } else { self.rng.pick(&vars) }.map(|var| Value::Var(*var))
    }

    /// A key that was put is the one worth getting.
    pub fn literal_in_use(&mut self, ty: &Ty) -> Option<Value> {
        let is_open = ty.is("java.lang.Object");
        let mut found = Vec::new();
        for statement in &self.sequence.statements {
            statement.value.visit(&mut |value| match value {
                Value::Literal(Literal::Text(_)) if is_open || ty.is("java.lang.String") => found.push(value),
                Value::Literal(Literal::Integer(kind, _) | Literal::Real(kind, _)) if ty.primitive() == Some(*kind) => {
                    found.push(value)
                }
                _ => {}
            });
        }
        self.rng.pick(&found).map(|value| (*value).clone())
    }

    /// A receiver is always a variable or a constant, so that later calls and assertions can reach it.
    pub fn receiver(&mut self, ty: &Ty, depth: u8) -> Value {
        match self.fresh(ty, depth) {
            value @ (Value::Var(_) | Value::Null) => value,
            value if value.op().is_some_and(|op| op.kind == OpKind::Constant) => value,
            value => Value::Var(self.add(ty.clone(), value)),
        }
    }

    pub fn fresh(&mut self, ty: &Ty, depth: u8) -> Value {
        let producers = self.catalog.producers(ty);
        let is_full = depth > MAX_DEPTH || self.sequence.len() >= MAX_STATEMENTS;
        let producer = self.rng.weighted(&producers, |(producer, weight)| match producer {
            Producer::Primitive(_) | Producer::Text | Producer::Class(_) => *weight,
            _ if is_full => 0.0,
            Producer::Op(op) if op.kind != OpKind::Container => {
                let objects = op.inputs.iter().filter(|input| !input.is_literal()).count();
                let is_circular = op.inputs.contains(ty);
                weight * promise(op)
                    / (1.0 + f32::from(depth) * (objects as f32 + 4.0 * f32::from(u8::from(is_circular))))
            }
            _ => *weight,
        });
        producer.map_or(Value::Null, |(producer, _)| self.produce(producer, depth + 1))
    }

    fn produce(&mut self, producer: &Producer, depth: u8) -> Value {
        match producer {
            Producer::Primitive(primitive) => Value::Literal(self.literals.primitive(self.rng, *primitive)),
            Producer::Text => Value::text(self.literals.text(self.rng)),
            Producer::Class(ty) => Value::Class(ty.clone()),
            Producer::Narrower(ty) => self.fresh(ty, depth - 1),
            Producer::Array(element) => {
                let array = Value::Array(element.clone(), self.array_elements(element, depth));
                // In a variable, what the act writes into it can be seen.
                if depth > 1 || element.is_reference() {
                    return array;
                }
                Value::Var(self.add(self.catalog.ty(&Type::Array(Box::new((**element).clone()))), array))
            }
            Producer::Op(op) if op.recipe.is_some_and(|recipe| !recipe.is_sink) => self.call(op, None, depth),
            Producer::Op(op) if op.kind == OpKind::Constant => Value::Call(op.clone(), Vec::new()),
            Producer::Op(op) if op.kind == OpKind::Container => {
                let elements = self.elements(&op.inputs, depth);
                Value::Var(self.add(op.result.clone(), Value::Container(op.clone(), elements)))
            }
            Producer::Op(op) => {
                let mut var = self.add_call(op, None, depth);
                if op.kind != OpKind::Mock {
                    var = self.populate(var, op, depth);
                }
                while op.kind != OpKind::Stub
                    && depth <= 2
                    && self.sequence.len() < MAX_STATEMENTS
                    && self.rng.chance(0.25)
                {
                    let result = self.add_call_on(var, depth).and_then(|result| self.sequence.definition(result));
                    var = result.filter(|result| result.ty == op.result).map_or(var, |result| result.var);
                }
                Value::Var(var)
            }
        }
    }

    /// Wires a bean, and sets the properties of an empty object or a builder: none, some or all. Gives what holds them.
    fn populate(&mut self, mut var: Var, maker: &Op, depth: u8) -> Var {
        let (catalog, ty) = (self.catalog, &maker.result);
        let is_data = maker.inputs.is_empty() && !ty.class_name().is_some_and(|name| catalog.is_in_family(name));
        let share = if is_data { [0.0, 0.5, 1.0, 1.0][self.rng.usize(..4)] } else { 0.0 };
        let methods = catalog.methods(ty);
        let is_builder = ty.class_name().is_some_and(|name| name.as_str().ends_with("Builder"));
        let is_setter =
            |op: &Op| op.kind == OpKind::Assign || op.name.starts_with("set") || is_builder && op.result == *ty;
        let setters = methods
            .iter()
            .map(|(op, _)| op)
            .filter(|op| op.inputs.len() == 2 && is_setter(op) && op.class.origin == Origin::Project);
        for (rank, op) in setters.enumerate() {
            let is_needed = op.is_wiring || is_data && op.limits.first().is_some_and(|limit| limit.is_required);
            if self.has_room().is_some()
                && self.rng.chance(if is_needed {
                    0.97
                } else {
                    share * promise(op) * (MAX_PROPERTIES / (rank + 1) as f32).min(1.0).powi(2)
                })
            {
                let result = self.add_call(op, Some(var), depth);
                var = if op.result == *ty { result } else { var };
            }
        }
        var
    }

    fn array_elements(&mut self, element: &Ty, depth: u8) -> Vec<Value> {
        match **element {
            Type::Primitive(primitive @ (Primitive::Byte | Primitive::Char)) if self.rng.chance(0.6) => {
                let text = self.literals.text(self.rng);
                text.chars().take(MAX_ELEMENTS).map(|one| Value::Literal(Literal::of(primitive, one as i64))).collect()
            }
            _ => self.elements(std::slice::from_ref(element), depth),
        }
    }

    fn elements(&mut self, types: &[Ty], depth: u8) -> Vec<Value> {
        let count = [0, 1, 1, 1, 2, 2, 2, 3, 3, 5][self.rng.usize(..if types[0].is_literal() { 10 } else { 7 })];
        (0..count).flat_map(|_| types).map(|ty| self.value(ty, depth)).collect()
    }
}
