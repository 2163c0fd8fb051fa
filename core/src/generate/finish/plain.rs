//! What a person writes where the value does not matter.

use std::rc::Rc;

use heck::ToSnakeCase;

use crate::generate::catalog::{Catalog, Op, OpKind, Producer, Ty};
use crate::generate::sequence::{Literal, Value};
use crate::model::{Primitive, Type};

const MAX_DEPTH: u8 = 2;

/// The call that a value is an input of, and which input.
type Input<'a> = Option<(&'a Rc<Op>, usize)>;

/// The parameter's name, or a small number that differs from its neighbours, so that an assertion can tell them apart.
pub fn literal(catalog: &Catalog, ty: &Ty, input: Input) -> Option<Literal> {
    let parameter = input.and_then(|(op, index)| Some((op, index.checked_sub(op.first_argument())?)));
    if let Some(sample) = parameter.filter(|(_, index)| *index == 0).and_then(|(op, _)| op.recipe?.samples.first()) {
        return Some(Literal::Text((*sample).to_owned()));
    }
    if let Some(primitive) = ty.primitive() {
        let rank = parameter.map_or(0, |(_, index)| index as i64);
        return match primitive {
            Primitive::Boolean => Some(Literal::of(primitive, 1)),
            Primitive::Char => Some(Literal::of(primitive, i64::from(b'a') + rank % 26)),
            _ => Some(Literal::of(primitive, 1 + rank)),
        };
    }
    let name = parameter.and_then(|(op, index)| match op.kind {
        OpKind::Assign | OpKind::OnMock(_) => Some(op.name.clone()),
        _ => catalog.parameter_names(op).get(index).cloned(),
    });
    let word =
        name.and_then(|name| name.to_snake_case().rsplit('_').next().map(str::to_owned)).filter(|word| word.is_ascii());
    let is_address = parameter.and_then(|(op, index)| op.limits.get(index)).is_some_and(|limit| limit.is_email());
    let text = if is_address { "user@example.com".to_owned() } else { word.unwrap_or_else(|| "a".to_owned()) };
    catalog.is_assignable(&catalog.ty(&Type::named("java.lang.String")), ty).then_some(Literal::Text(text))
}

/// One expression, by the simplest constructor, factory or constant.
pub fn object(catalog: &Catalog, ty: &Ty) -> Option<Value> {
    value(catalog, ty, None, 0).filter(|value| value.op().is_some())
}

fn value(catalog: &Catalog, ty: &Ty, input: Input, depth: u8) -> Option<Value> {
    if let Some(literal) = literal(catalog, ty, input) {
        return Some(Value::Literal(literal));
    }
    if let Some(element) = ty.element.as_deref() {
        return Some(Value::Array(element.clone(), Vec::new()));
    }
    let producers = catalog.producers(ty);
    let ops =
        producers.iter().filter_map(|(producer, _)| if let Producer::Op(op) = producer { Some(op) } else { None });
    let is_simple = |op: &&Rc<Op>| {
        let is_made = matches!(op.kind, OpKind::New | OpKind::Static | OpKind::Constant);
        is_made && op.sources.is_empty() && op.required_calls.is_empty() && op.record.success_rate() > 0.05
    };
    let effort = |op: &&Rc<Op>| match op.recipe {
        Some(_) => 0,
        None => {
            usize::from(op.size()) + op.inputs.iter().map(|input| if input.is_literal() { 2 } else { 9 }).sum::<usize>()
        }
    };
    let op = ops.filter(is_simple).min_by_key(effort).filter(|_| depth <= MAX_DEPTH)?;
    let inputs = op.inputs.iter().enumerate().map(|(index, ty)| value(catalog, ty, Some((op, index)), depth + 1));
    Some(Value::Call(op.clone(), inputs.collect::<Option<_>>()?))
}
