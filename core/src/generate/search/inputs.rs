//! Chooses a value for one input of a call, from what is known about that input.

use std::rc::Rc;

use super::boundaries::boundaries;
use super::build::Builder;
use super::dice::Dice;
use crate::generate::catalog::{Limit, Op, OpKind, Ty};
use crate::generate::sequence::{Literal, Value};
use crate::model::Type;

const ATTEMPTS: usize = 6;

impl Builder<'_> {
    pub fn input(&mut self, op: &Op, index: usize, depth: u8) -> Value {
        let ty = &op.inputs[index];
        let argument = index.checked_sub(op.first_argument());
        if let Some(made) = op.sources.get(index).and_then(|source| self.made_by(source.as_ref()?, depth)) {
            return made;
        }
        match (argument, op.recipe) {
            (None, _) if index < op.stubbed.len() => self.answer(&op.stubbed[index].parameters, ty, depth),
            (None, _) => {
                let known = if self.rng.chance(0.8) { self.variable(ty) } else { None };
                known.unwrap_or_else(|| self.receiver(ty, depth))
            }
            (Some(0), Some(recipe)) if !recipe.samples.is_empty() => {
                Value::text(self.literals.sample(self.rng, recipe))
            }
            // Options, and more parts of a path.
            (Some(1..), Some(_)) if op.takes_rest_at(index) => {
                ty.element.as_deref().map_or(Value::Null, |element| Value::Array(element.clone(), Vec::new()))
            }
            (Some(argument), _) => match op.limits.get(argument) {
                Some(limit) if depth > 0 || self.rng.chance(0.9) => self.within(limit, op, argument, depth),
                _ => self.argument(op, argument, depth),
            },
        }
    }

    fn made_by(&mut self, source: &Rc<Op>, depth: u8) -> Option<Value> {
        (depth > 0 || self.rng.chance(0.9)).then_some(())?;
        let is_single = matches!(source.kind, OpKind::Mock | OpKind::Scratch);
        let mut earlier =
            self.sequence.statements[..self.at].iter().filter(|one| is_single && one.value.op() == Some(source));
        let known = earlier.next().map(|one| one.var);
        Some(Value::Var(known.unwrap_or_else(|| self.add_call(source, None, depth + 1))))
    }

    fn argument(&mut self, op: &Op, argument: usize, depth: u8) -> Value {
        let ty = &op.inputs[op.first_argument() + argument];
        if let Some(kind) = ty.primitive().filter(|_| op.record.stalled.get() > op.record.returned.get()) {
            // The next stall would ban it.
            return Value::Literal(Literal::of(kind, self.rng.i64(0..2)));
        }
        if op.contract.is_some()
            && self.rng.chance(0.2)
            && let Some(value) = self.rng.pick(&boundaries(op, argument, ty))
        {
            return value.clone();
        }
        let takes_text = ty.is_literal() || ty.is("java.lang.CharSequence") || ty.is("java.lang.Object");
        let examples = (takes_text && self.rng.chance(0.3))
            .then(|| self.literals.examples.for_argument(self.catalog, op, argument));
        let example = examples.flatten().and_then(|examples| Literal::read(self.rng.pick(examples)?, ty.primitive()));
        example.map_or_else(|| self.value(ty, depth), Value::Literal)
    }

    fn within(&mut self, limit: &Limit, op: &Op, argument: usize, depth: u8) -> Value {
        let (length, at) = (self.sequence.len(), self.at);
        for _attempt in 0..ATTEMPTS {
            let formed = limit.format.as_ref().and_then(|(_, format)| self.literals.formats.sample(self.rng, format));
            let value = formed.map_or_else(|| self.argument(op, argument, depth), Value::text);
            let value = moved_into(limit, value);
            if limit.admits(self.sequence.resolve(&value)) {
                return value;
            }
            self.sequence.statements.drain(at..at + self.sequence.len() - length);
            self.at = at;
        }
        Value::Null
    }

    /// What a method of a lambda or an anonymous class does.
    fn answer(&mut self, parameters: &[Ty], result: &Ty, depth: u8) -> Value {
        if result.is_void() {
            return parameters
                .first()
                .filter(|_| self.rng.bool())
                .and_then(|first| self.recording(first))
                .unwrap_or(Value::Null);
        }
        let fitting: Vec<_> =
            (0..parameters.len()).filter(|at| self.catalog.is_assignable(&parameters[*at], result)).collect();
        let is_predicate = result.is_boolean() && parameters.first().is_some_and(Ty::is_reference);
        match self.rng.pick(&fitting) {
            Some(index) if self.rng.bool() => Value::Argument(*index as u8),
            _ if is_predicate && self.rng.bool() => {
                Value::Equals(parameters[0].clone(), vec![self.value(&parameters[0], depth)])
            }
            _ => self.value(result, depth),
        }
    }

    /// `item -> items.add(item)`, which lets a test see what a callback was given.
    fn recording(&mut self, item: &Ty) -> Option<Value> {
        let item = item.primitive().map_or((**item).clone(), |primitive| Type::named(primitive.wrapper()));
        let list = self.catalog.list_of(item)?;
        let add = self.catalog.op_on(&list.result, "add", "Ljava/lang/Object;")?;
        let items = self.add(list.result.clone(), Value::Container(list, Vec::new()));
        Some(Value::Call(add, vec![Value::Var(items), Value::Argument(0)]))
    }
}

/// A number moves to the nearest bound, and a text is cut or padded.
fn moved_into(limit: &Limit, value: Value) -> Value {
    let nearest = |number: f64| number.max(limit.numbers.start().ceil()).min(limit.numbers.end().floor());
    match &value {
        _ if limit.admits(&value) => value,
        Value::Literal(Literal::Text(text)) => {
            let length = text.chars().count().max(*limit.sizes.start()).min(*limit.sizes.end());
            Value::text(
                text.chars()
                    .chain(std::iter::repeat('a'))
                    .take(length.min(super::literals::MAX_TEXT))
                    .collect::<String>(),
            )
        }
        Value::Literal(Literal::Integer(kind, number)) => Value::Literal(Literal::real(*kind, nearest(*number as f64))),
        Value::Literal(Literal::Real(kind, number)) => Value::Literal(Literal::real(*kind, nearest(*number))),
        _ => value,
    }
}
