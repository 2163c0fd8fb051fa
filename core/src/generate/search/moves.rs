//! The small changes by which the search walks from one sequence to the next.

use std::sync::Arc;

use super::build::{Builder, MAX_ELEMENTS, MAX_STATEMENTS, promise};
use super::dice::Dice;
use crate::generate::catalog::OpKind;
use crate::generate::sequence::{Place, Position, Sequence, Statement, Value, Var};
use crate::model::{Class, Origin, Primitive, Type};

/// Gives None if the sequence has nothing that it applies to.
type Move = fn(&mut Builder) -> Option<()>;

const MOVES: &[(Move, f32)] = &[
    (tweak_literal, 30.0),
    (replace_value, 22.0),
    (resize, 8.0),
    (insert_call, 16.0),
    (append_call, 6.0),
    (swap_method, 5.0),
    (remove_statement, 3.0),
    (repeat_statement, 3.0),
    (pass_twin, 2.0),
];

pub fn make_one(builder: &mut Builder) {
    for _attempt in 0..4 {
        if builder.rng.weighted(MOVES, |(_, weight)| *weight).is_some_and(|(change, _)| change(builder).is_some()) {
            return;
        }
    }
}

/// The act's own inputs decide most branches, so they are chosen more often.
fn choose<T>(
    builder: &mut Builder,
    fits: impl Fn(&Place) -> bool,
    take: impl FnOnce(&Place) -> T,
) -> Option<(Position, T)> {
    let places = builder.sequence.places();
    let act = builder.sequence.len().checked_sub(1)?;
    let place = builder.rng.weighted(&places, |place| match (fits(place), place.input_of) {
        (false, _) => 0.0,
        (true, None) => 0.5,
        (true, Some(_)) if place.position.statement == act => 2.0,
        _ => 1.0,
    })?;
    builder.at = place.position.statement;
    Some((place.position, take(place)))
}

/// Statements may have been added before the one that was chosen.
fn set(builder: &mut Builder, mut position: Position, value: Value) -> Option<()> {
    position.statement = builder.at;
    builder.sequence.set(position, value);
    Some(())
}

/// `f("ab")` to `f("a,b")`.
fn tweak_literal(builder: &mut Builder) -> Option<()> {
    let is_literal = |place: &Place| matches!(place.value, Value::Literal(_)) && !place.is_sample();
    let (position, Value::Literal(literal)) = choose(builder, is_literal, |place| place.value.clone())? else {
        return None;
    };
    let tweaked = builder.literals.tweak(builder.rng, &literal);
    set(builder, position, Value::Literal(tweaked))
}

/// `f(a)` to `f(null)`, `f(b)` or `f(new B())`.
fn replace_value(builder: &mut Builder) -> Option<()> {
    let take =
        |place: &Place| (place.ty.clone(), place.input_of.map(|(op, index)| (op.clone(), index)), place.is_receiver());
    let (position, (ty, input_of, is_receiver)) = choose(builder, |place| !place.is_fixed(), take)?;
    let value = match input_of {
        _ if ty.is_reference() && !is_receiver && builder.rng.chance(0.12) => Value::Null,
        Some((op, index)) => builder.input(&op, index, 0),
        None => builder.value(&ty, 1),
    };
    set(builder, position, value)
}

/// `{1, 2}` to `{1, 7, 2}`, `{2}` or `{1, 2, 1, 2}`.
fn resize(builder: &mut Builder) -> Option<()> {
    let (position, whole) =
        choose(builder, |place| !place.value.element_types().is_empty(), |place| place.value.clone())?;
    let (types, mut elements) = (whole.element_types(), whole.parts().to_vec());
    let at = builder.rng.usize(..=elements.len() / types.len()) * types.len();
    match builder.rng.u8(..10) {
        ..3 if at < elements.len() => drop(elements.drain(at..at + types.len())),
        3 => elements.extend_from_within(..),
        4 => elements.truncate(at),
        _ => drop(elements.splice(at..at, types.iter().map(|ty| builder.value(ty, 1)).collect::<Vec<_>>())),
    }
    elements.truncate(MAX_ELEMENTS);
    set(builder, position, whole.with_elements(elements))
}

/// `a.run()` to `a.setMode(2); a.run()`, or to `a.withMode(2).run()`.
fn insert_call(builder: &mut Builder) -> Option<()> {
    let catalog = builder.catalog;
    let is_object = |place: &Place| {
        let is_constant = place.value.op().is_some_and(|op| op.kind == OpKind::Constant) && !place.is_whole_statement();
        (is_constant || matches!(place.value, Value::Var(_)))
            && !place.ty.is_literal()
            && !place.is_fixed()
            && !catalog.methods(place.ty).is_empty()
    };
    builder.has_room()?;
    let (position, (ty, value)) = choose(builder, is_object, |place| (place.ty.clone(), place.value.clone()))?;
    let var = match value {
        Value::Var(var) => var,
        constant => builder.add(constant.op()?.result.clone(), constant),
    };
    let result = builder.add_call_on(var, 1)?;
    let is_fluent = catalog.is_assignable(&builder.sequence.definition(result)?.ty, &ty) && builder.rng.chance(0.8);
    set(builder, position, Value::Var(if is_fluent { result } else { var }))
}

/// `it = a.iterator()` to `it = a.iterator(); it.next()`.
fn append_call(builder: &mut Builder) -> Option<()> {
    builder.has_room()?;
    builder.at = builder.sequence.len();
    let act = builder.sequence.statements.last()?;
    let (result, receiver) = (act.var, act.value.receiver());
    let any = builder.rng.pick(&builder.sequence.statements)?.var;
    let first: Var = if builder.rng.bool() { result } else { receiver.unwrap_or(any) };
    let catalog = builder.catalog;
    let is_elsewhere = |class: Arc<Class>| class.origin != Origin::Jdk && !catalog.concerns_family(&class);
    let is_astray = catalog.class_of(&builder.sequence.definition(first)?.ty).is_some_and(is_elsewhere);
    (!is_astray || builder.rng.chance(if builder.echoes { 0.7 } else { 0.2 })).then_some(())?;
    builder.add_call_on(first, 0).or_else(|| builder.add_call_on(receiver.unwrap_or(any), 0)).map(drop)
}

/// `a.put(k, v)` to `a.remove(k)`: another method on the same receiver, with as many of the same arguments as fit.
fn swap_method(builder: &mut Builder) -> Option<()> {
    let last = builder.sequence.len().checked_sub(1)?;
    let index = if builder.rng.bool() { last } else { builder.rng.usize(..=last) };
    let old = builder.sequence.statements[index].clone();
    let (old_op, receiver) = (old.value.op().filter(|op| op.mocked.is_none())?, old.value.receiver()?);
    let is_used = builder.sequence.statements.iter().any(|statement| statement.value.uses(old.var) > 0);
    let methods = builder.catalog.methods(&builder.sequence.definition(receiver)?.ty);
    let (op, _) = builder.rng.weighted(&methods, |(op, weight)| match is_used && op.result != old.ty {
        true => 0.0,
        false => {
            weight
                * promise(op)
                * if op.name == old_op.name || op.inputs.len() == old_op.inputs.len() { 3.0 } else { 1.0 }
        }
    })?;
    builder.at = index;
    let inputs = (0..op.inputs.len()).map(|at| match (old_op.inputs.get(at), old.value.parts().get(at)) {
        (Some(ty), Some(kept)) if at == 0 || builder.catalog.is_assignable(ty, &op.inputs[at]) => kept.clone(),
        _ => builder.input(op, at, 0),
    });
    let value = Value::Call(op.clone(), inputs.collect());
    let statement = &mut builder.sequence.statements[builder.at];
    (statement.ty, statement.value) = (op.result.clone(), value);
    Some(())
}

fn remove_statement(builder: &mut Builder) -> Option<()> {
    let statements = &builder.sequence.statements;
    let index = builder.rng.usize(..statements.len());
    let is_unused = statements.iter().all(|statement| statement.value.uses(statements[index].var) == 0);
    (is_unused && statements.len() > 1).then(|| builder.sequence.remove(index))
}

/// `a.add(1)` to `a.add(1); a.add(1)`, or to a loop before it.
fn repeat_statement(builder: &mut Builder) -> Option<()> {
    builder.has_room()?;
    let index = builder.rng.usize(..builder.sequence.len());
    let statement = builder.sequence.statements[index].clone();
    statement.value.op().filter(|op| op.kind == OpKind::Instance)?;
    builder.at = index;
    if builder.rng.chance(0.2) {
        let count = Value::Literal(builder.literals.primitive(builder.rng, Primitive::Int));
        let [counter, nothing] = [Type::Primitive(Primitive::Int), Type::Void].map(|ty| builder.catalog.ty(&ty));
        builder.add(nothing, Value::Repeat(counter, vec![count, statement.value]));
    } else {
        builder.add(statement.ty, statement.value);
    }
    Some(())
}

/// `a.equals(x)` to `a.equals(b)`, where `b` is built just as `a` was.
fn pass_twin(builder: &mut Builder) -> Option<()> {
    let act = builder.sequence.len() - 1;
    let call = &builder.sequence.statements[act].value;
    let (op, receiver) = (call.op()?.clone(), call.receiver()?);
    let ty = &builder.sequence.definition(receiver)?.ty;
    let index = (1..op.inputs.len()).find(|at| builder.catalog.is_assignable(ty, &op.inputs[*at]))?;
    (2 * act < MAX_STATEMENTS).then_some(())?;
    let twin = builder.sequence.repeat_start(act)(receiver);
    builder.sequence.statements[2 * act].value.parts_mut()[index] = Value::Var(twin);
    Some(())
}

/// Asks about what the act did, with the values that the sequence already has.
pub fn bring_to_light(builder: &mut Builder) {
    builder.echoes = true;
    for _call in 0..[1, 1, 2, 3][builder.rng.usize(..4)] {
        append_call(builder);
    }
}

/// `f(a)` to `f(b)`, where another sequence has found out how to build `b`.
pub fn graft(builder: &mut Builder, donor: &Sequence) -> Option<()> {
    let is_object = |place: &Place| !place.is_fixed() && place.ty.is_reference() && !place.ty.is_literal();
    let (position, ty) = choose(builder, is_object, |place| place.ty.clone()).filter(|_| !donor.has_mocks())?;
    let fitting = donor.statements.iter().rposition(|one| builder.catalog.is_assignable(&one.ty, &ty))?;
    let Statement { var, ty, .. } = donor.statements[fitting].clone();
    let mut part = Sequence { statements: donor.statements[..(fitting + 1).max(donor.len() - 1)].to_vec() };
    part.insert(part.len(), ty, Value::Var(var));
    part.drop_unrelated();
    part.statements.pop();
    (builder.sequence.len() + part.len() <= MAX_STATEMENTS).then_some(())?;
    let mut renamed = [0; 256];
    for Statement { var, ty, mut value } in part.statements {
        value.rename(&|old| renamed[usize::from(old)]);
        renamed[usize::from(var)] = builder.add(ty, value);
    }
    set(builder, position, Value::Var(renamed[usize::from(var)]))
}
