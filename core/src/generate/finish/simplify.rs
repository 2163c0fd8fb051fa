//! The sequences that are one step plainer than a given one, large steps first. Every step leads away from the start.

use itertools::Itertools;

use super::plain;
use crate::generate::catalog::{Catalog, Mocking, Op, OpKind};
use crate::generate::sequence::{Literal, Place, Sequence, Statement, Value};
use crate::model::Primitive;

pub fn simpler<'a>(catalog: &'a Catalog, sequence: &'a Sequence) -> impl Iterator<Item = Sequence> + 'a {
    let removals = (0..sequence.len()).rev().flat_map(|index| without_statement(catalog, sequence, index));
    let replacements = sequence.places().into_iter().flat_map(move |place| {
        // A key that is put and then looked up can only change in both places at once.
        let is_text = matches!(place.value, Value::Literal(Literal::Text(_)));
        let twins =
            sequence.places().into_iter().filter(|other| is_text && other.value == place.value && !other.is_sample());
        let twins = twins.map(|twin| twin.position).collect_vec();
        let values = plainer_values(catalog, sequence, &place);
        let alone = values.clone().into_iter().map(move |value| (vec![place.position], value));
        let is_first_twin = twins.len() > 1 && twins[0] == place.position;
        let together = values.into_iter().filter(move |_| is_first_twin).map(move |value| (twins.clone(), value));
        together.chain(alone).map(|(positions, value)| {
            let mut changed = sequence.clone();
            positions.into_iter().for_each(|position| changed.set(position, value.clone()));
            changed.drop_unrelated();
            changed
        })
    });
    removals
        .filter(|shorter| !shorter.is_empty())
        .chain(replacements)
        .chain(chained(sequence))
        .chain(in_reading_order(sequence))
}

/// `b.x(1); b.build()` to `b.x(1).build()`, for each builder's call whose result is dropped.
fn chained(sequence: &Sequence) -> impl Iterator<Item = Sequence> {
    sequence.statements[..sequence.len() - 1].iter().enumerate().filter_map(|(index, link)| {
        let builder = link
            .value
            .receiver()
            .filter(|_| link.ty.class_name().is_some_and(|name| name.as_str().ends_with("Builder")))?;
        let uses = |var| sequence.statements[index + 1..].iter().map(|later| later.value.uses(var)).sum::<usize>();
        (link.value.op()?.inputs[0] == link.ty && uses(link.var) == 0 && uses(builder) > 0).then_some(())?;
        let mut chained = sequence.clone();
        chained.statements[index + 1..]
            .iter_mut()
            .for_each(|later| later.value.rename(&|var| if var == builder { link.var } else { var }));
        Some(chained)
    })
}

/// The subject and its mocks, then the values, then what the mocks answer.
fn in_reading_order(sequence: &Sequence) -> Option<Sequence> {
    let (act, arrange) = sequence.statements.split_last()?;
    let rank = |one: &Statement| match one.value.op().map(|op| (op.kind, op.sources.is_empty() || !op.builds_only())) {
        Some((OpKind::Mock, _)) => 0,
        Some((_, false)) => 1,
        Some((OpKind::OnMock(_), _)) => 3,
        _ => 2,
    };
    let mut ordered = arrange.iter().sorted_by_key(|one| rank(one)).cloned().collect_vec();
    let is_in_order =
        (0..ordered.len()).all(|at| ordered[at + 1..].iter().all(|later| ordered[at].value.uses(later.var) == 0));
    ordered.push(act.clone());
    (is_in_order && ordered != sequence.statements).then_some(Sequence { statements: ordered })
}

/// With all that depends on it, or with an earlier variable standing in for it.
fn without_statement(catalog: &Catalog, sequence: &Sequence, index: usize) -> Vec<Sequence> {
    let gone = &sequence.statements[index];
    let is_used = sequence.statements.iter().any(|statement| statement.value.uses(gone.var) > 0);
    let earlier =
        sequence.statements[..index].iter().rev().filter(|one| is_used && catalog.is_assignable(&one.ty, &gone.ty));
    let stand_ins = earlier.take(2).map(|one| one.var).chain([gone.var]);
    let shorter = stand_ins.map(|stand_in| {
        let mut shorter = sequence.clone();
        for statement in &mut shorter.statements {
            statement.value.rename(&|var| if var == gone.var { stand_in } else { var });
        }
        shorter.remove(index);
        shorter.drop_unrelated();
        shorter
    });
    shorter.collect()
}

fn plainer_values(catalog: &Catalog, sequence: &Sequence, place: &Place) -> Vec<Value> {
    let plainest = plain::literal(catalog, place.ty, place.input_of);
    let object = || {
        let is_made =
            |op: &Op| matches!(op.kind, OpKind::New | OpKind::Static | OpKind::Constant) && op.sources.is_empty();
        let is_replaceable = *place.value == Value::Null || place.value.op().is_some_and(|op| is_made(op));
        let is_act = place.is_whole_statement() && place.position.statement + 1 == sequence.len();
        (is_replaceable && !is_act)
            .then(|| plain::object(catalog, place.ty))?
            .filter(|object| object.op() != place.value.op())
    };
    let takes_literal = !place.is_fixed() && !place.is_receiver();
    match place.value {
        Value::Literal(literal) if plainest.as_ref() == Some(literal) => Vec::new(),
        Value::Null if place.ty.is_void() => Vec::new(),
        Value::Literal(Literal::Text(text)) if place.is_sample() => {
            let samples = place.recipe().into_iter().flat_map(|recipe| recipe.samples);
            samples.take_while(|sample| *sample != text).map(|sample| Value::text(*sample)).collect()
        }
        Value::Call(..) if place.ty.is_void() && !place.is_fixed() => vec![Value::Null],
        Value::Literal(literal) => plainest.into_iter().chain(smaller(literal)).map(Value::Literal).collect(),
        Value::Array(..) | Value::Container(..) => {
            let groups: Vec<&[Value]> = place.value.parts().chunks(place.value.element_types().len()).collect();
            let shorter = cuts(&groups).into_iter().map(|kept| place.value.with_elements(kept.concat()));
            shorter.chain(as_fixed_list(catalog, place)).collect()
        }
        Value::Repeat(_, parts) => vec![parts[1].clone()],
        Value::Var(var) if takes_literal => {
            let built = sequence.definition(*var).map(|definition| &definition.value);
            let constant = built.filter(|value| value.op().is_some_and(|op| op.kind == OpKind::Constant));
            // A call's result may stand where null is meant.
            let null = (place.ty.is_reference()
                && built.is_some_and(|value| !value.builds_only())
                && sequence.definition(*var).is_some_and(|one| one.ty.is_literal()))
            .then_some(Value::Null);
            plainest.map(Value::Literal).into_iter().chain(constant.cloned()).chain(null).collect()
        }
        Value::Call(op, inputs) if op.kind == OpKind::OnMock(Mocking::Returns) && inputs.len() > 2 => {
            let mocked =
                catalog.mocked(&op.inputs[0]).into_iter().find(|one| one.answers.iter().any(|(other, _)| other == op));
            let only = |answer: &Value| {
                Some(Value::Call(mocked.as_ref()?.answers[0].0.clone(), vec![inputs[0].clone(), answer.clone()]))
            };
            inputs[1..].iter().filter_map(only).collect()
        }
        _ => plainest.filter(|_| takes_literal).map(Value::Literal).or_else(object).into_iter().collect(),
    }
}

fn as_fixed_list(catalog: &Catalog, place: &Place) -> Option<Value> {
    let Value::Container(op, elements) = place.value else { return None };
    (op.class.name.as_str().ends_with("List") && !elements.is_empty()).then_some(())?;
    let as_list = catalog.jdk_op("java.util.Arrays", "asList", "[Ljava/lang/Object;", Some(place.ty))?;
    Some(Value::Call(as_list, vec![Value::Array(op.inputs[0].clone(), elements.clone())]))
}

/// The items without a half, a quarter and so on, down to single ones.
fn cuts<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let widths =
        std::iter::successors(Some(items.len()).filter(|all| *all > 0), |width| (*width > 1).then_some(width / 2));
    let cut = |width: usize| {
        (0..items.len()).step_by(width).map(move |at| [&items[..at], &items[(at + width).min(items.len())..]].concat())
    };
    widths.flat_map(cut).collect()
}

fn smaller(literal: &Literal) -> Vec<Literal> {
    match *literal {
        Literal::Text(ref text) => {
            let chars: Vec<char> = text.chars().collect();
            // An empty text is a case of its own, and is kept only where nothing else does.
            let shorter = cuts(&chars).into_iter().filter(|kept| !kept.is_empty());
            let odd = (0..chars.len()).filter(|at| !chars[*at].is_ascii_alphanumeric());
            let tamer = odd.map(|at| [&chars[..at], &['a'], &chars[at + 1..]].concat());
            let even = |one: &char| {
                [('A'..='Z', 'A'), ('a'..='z', 'a'), ('0'..='9', '1')]
                    .into_iter()
                    .find(|(kind, _)| kind.contains(one))
                    .map_or(*one, |(_, first)| first)
            };
            let evened = Some(chars.iter().map(even).collect_vec()).filter(|evened| *evened != chars);
            shorter
                .chain(tamer)
                .chain(evened)
                .unique()
                .map(|chars| Literal::Text(chars.into_iter().collect()))
                .collect()
        }
        Literal::Integer(Primitive::Boolean, _) => Vec::new(),
        Literal::Integer(Primitive::Char, code) => {
            let tame = "bcA1 ,".bytes().map(i64::from).take_while(|tame| *tame != code);
            tame.map(|tame| Literal::of(Primitive::Char, tame)).collect()
        }
        Literal::Integer(primitive, value) => {
            let steps = std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|step| *step != 0);
            let nearer = [1, 2, 0, -1, 10, 100].into_iter().chain(steps.map(|step| value - step));
            let rank = |one: i64| if one > 0 { one.unsigned_abs() } else { one.unsigned_abs() + 3 };
            nearer.filter(|one| rank(*one) < rank(value)).unique().map(|one| Literal::of(primitive, one)).collect()
        }
        Literal::Real(primitive, value) => {
            let rounded = (0..6).filter_map(|digits| format!("{value:.digits$e}").parse().ok());
            let length = |one: f64| format!("{one:?}").len();
            let plain = [1.0, 2.0, 0.0, 0.5, -1.0, 10.0].into_iter().take_while(|plain| *plain != value);
            let shorter = rounded.filter(|one| length(*one) < length(value) && primitive == Primitive::Double);
            plain.chain(shorter).map(|one| Literal::real(primitive, one)).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Follows the first step that `holds` for, as shrinking does.
    fn shrunk(mut literal: Literal, holds: impl Fn(&Literal) -> bool) -> Literal {
        for _step in 0..10_000 {
            match smaller(&literal).into_iter().find(&holds) {
                Some(next) => literal = next,
                None => return literal,
            }
        }
        panic!("{literal:?} shrinks for ever");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_number_shrinks_to_its_boundary(boundary in 3..100_000i64, excess in 0..1_000_000i64) {
            let is_above = |one: &Literal| matches!(one, Literal::Integer(_, value) if *value >= boundary);
            let start = Literal::of(Primitive::Int, boundary + excess);
            prop_assert_eq!(shrunk(start, is_above), Literal::of(Primitive::Int, boundary));
        }

        #[test]
        fn a_text_shrinks_to_the_part_that_matters(before in "\\PC{0,20}", after in "\\PC{0,20}") {
            let has_marker = |one: &Literal| matches!(one, Literal::Text(text) if text.contains("://"));
            prop_assert_eq!(shrunk(Literal::Text(format!("{before}://{after}")), has_marker), Literal::Text("://".into()));
        }

        #[test]
        fn any_real_shrinks_to_one(bits: u64) {
            let start = Literal::real(Primitive::Double, f64::from_bits(bits));
            prop_assert_eq!(shrunk(start, |_| true), Literal::real(Primitive::Double, 1.0));
        }
    }
}
