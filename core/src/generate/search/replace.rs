//! Input-to-state replacement: where the code compared something from the input with a value, put that value there.

use fastrand::Rng;

use super::build::MAX_ELEMENTS;
use super::dice::Dice;
use super::formats::Formats;
use super::literals::MAX_TEXT;
use crate::generate::execute::Operand;
use crate::generate::sequence::{Literal, Place, Sequence, Value};
use crate::model::{Primitive, Type, Wildcard};

/// Applies one of the comparisons to one of the places that it fits.
pub fn apply(rng: &mut Rng, formats: &Formats, sequence: &mut Sequence, operands: &[(Operand, Operand)]) -> Option<()> {
    let places = sequence.places();
    let (position, value) = (0..6).find_map(|_attempt| {
        let (left, right) = rng.pick(operands)?;
        let formed =
            if let Operand::Format(format) = right { Some(Operand::Text(formats.sample(rng, format)?)) } else { None };
        let (seen, wanted) = match &formed {
            Some(formed) => (left, formed),
            None if rng.chance(0.7) => (left, right),
            None => (right, left),
        };
        let start = rng.usize(..places.len());
        let mut rotated = places[start..].iter().chain(&places[..start]);
        let is_blind = rng.chance(0.15) || seen == wanted;
        rotated.find_map(|place| Some((place.position, replacement(rng, place, seen, wanted, is_blind)?)))
    })?;
    sequence.set(position, value);
    Some(())
}

/// A blind replacement does not need to find `seen`, which the code may have transformed beyond recognition.
fn replacement(rng: &mut Rng, place: &Place, seen: &Operand, wanted: &Operand, is_blind: bool) -> Option<Value> {
    let nudge = [0, 0, 0, 1, -1][rng.usize(..5)];
    let changed = match (place.value, seen, wanted) {
        (Value::Literal(Literal::Integer(Primitive::Boolean, _)), ..) => return None,
        (Value::Literal(Literal::Text(text)), ..) if place.is_sample() => Value::text(match (seen, wanted) {
            (Operand::Text(seen), Operand::Text(wanted)) if seen == text => wanted.clone(),
            (Operand::Real(seen), Operand::Real(wanted)) if place.recipe()?.is_decimal() && wanted.abs() < 1e12 => {
                let value: f64 = text.parse().ok().filter(|value| is_blind || value == seen || rng.chance(0.3))?;
                let moved = [*wanted, value + wanted - seen, value * wanted / seen]
                    [if value == *seen { 0 } else { rng.usize(..3) }];
                let cents = ((moved + nudge as f64 * [1.0, 0.01][rng.usize(..2)]) * 100.0).round();
                cents.is_finite().then(|| (cents / 100.0).to_string())?
            }
            _ => return None,
        }),
        (Value::Literal(Literal::Integer(kind, value)), Operand::Integer(seen), Operand::Integer(wanted)) => {
            // The difference also reaches a value to which the code added an offset.
            (is_blind || value == seen).then_some(())?;
            let shifted = value.wrapping_add(wanted.wrapping_sub(*seen));
            Value::Literal(Literal::of(*kind, if rng.bool() { *wanted } else { shifted }.wrapping_add(nudge)))
        }
        (
            Value::Literal(Literal::Integer(kind @ (Primitive::Char | Primitive::Byte), value)),
            Operand::Text(seen),
            Operand::Text(wanted),
        ) => {
            (is_blind || seen.chars().any(|one| one as i64 == *value)).then_some(())?;
            Value::Literal(Literal::of(*kind, *rng.pick(&wanted.chars().collect::<Vec<_>>())? as i64))
        }
        (Value::Literal(Literal::Real(kind, value)), Operand::Real(seen), Operand::Real(wanted)) => {
            (is_blind || value.abs() == seen.abs()).then_some(())?;
            Value::Literal(Literal::real(*kind, wanted + nudge as f64))
        }
        (Value::Literal(Literal::Text(text)), ..) => Value::text(in_text(rng, text, seen, wanted, is_blind, nudge)?),
        (Value::Class(_), _, Operand::Class(wanted)) if takes_any_class(place.ty) && is_jdk(wanted) => {
            Value::Class(wanted.clone())
        }
        (Value::Array(..) | Value::Container(..), Operand::Integer(seen), Operand::Integer(wanted)) => {
            let (width, elements) = (place.value.element_types().len(), place.value.parts());
            let length =
                usize::try_from(wanted.checked_add(nudge)?).ok().filter(|length| *length <= MAX_ELEMENTS / width)?;
            (*seen == (elements.len() / width) as i64 && !elements.is_empty()).then_some(())?;
            place.value.with_elements(elements.iter().cycle().take(length * width).cloned().collect())
        }
        _ => return None,
    };
    (changed != *place.value).then_some(changed)
}

fn takes_any_class(ty: &Type) -> bool {
    matches!(ty, Type::Class(_, arguments) if arguments.iter().all(|one| *one == Type::Wildcard(Wildcard::Any)))
}

/// A class that any test can name.
fn is_jdk(ty: &Type) -> bool {
    ty.class_name().is_none_or(|name| name.as_str().starts_with("java.") && !name.as_str().contains('$'))
}

fn in_text(rng: &mut Rng, text: &str, seen: &Operand, wanted: &Operand, is_blind: bool, nudge: i64) -> Option<String> {
    let changed = match (seen, wanted) {
        (Operand::Text(seen), Operand::Text(wanted)) => match replace_one(rng, text, seen, wanted) {
            Some(replaced) if rng.bool() => replaced,
            found if found.is_none() && !is_blind => return None,
            // `seen` may be a text that is searched for `wanted`.
            _ => insert(rng, text, wanted),
        },
        (Operand::Integer(seen), Operand::Integer(wanted)) => {
            let wanted = wanted.checked_add(nudge)?;
            let as_text = |code: i64| char::from_u32(code.try_into().ok()?).map(String::from);
            let as_char = as_text(*seen).zip(as_text(wanted)).and_then(|(old, new)| replace_one(rng, text, &old, &new));
            let as_number = || replace_one(rng, text, &seen.to_string(), &wanted.to_string());
            let length = usize::try_from(wanted)
                .ok()
                .filter(|length| *length <= MAX_TEXT && text.chars().count() as i64 == *seen);
            let as_length = || length.map(|length| text.chars().chain(std::iter::repeat('a')).take(length).collect());
            // At the end of its input a reader sees -1 or 0 in place of a character.
            let appended =
                as_text(wanted).filter(|_| wanted > 8 && (*seen <= 0 || is_blind)).map(|new| format!("{text}{new}"));
            // 80 is also the code of a letter, but where its digits stand in the text, they are what was meant.
            let is_spelled_out = *seen > 9 && text.contains(&seen.to_string());
            as_char.filter(|_| !is_spelled_out).or_else(as_length).or_else(as_number).or(appended)?
        }
        (Operand::Real(seen), Operand::Real(wanted)) if text.parse() == Ok(*seen) => {
            (wanted + nudge as f64).to_string()
        }
        _ => return None,
    };
    (changed.len() <= MAX_TEXT).then_some(changed)
}

/// Ignores case, which code often folds before it compares.
fn replace_one(rng: &mut Rng, text: &str, old: &str, new: &str) -> Option<String> {
    if old.is_empty() {
        return text.is_empty().then(|| new.to_owned());
    }
    let starts: Vec<usize> =
        text.to_ascii_lowercase().match_indices(&old.to_ascii_lowercase()).map(|(at, _)| at).collect();
    let start = *rng.pick(&starts)?;
    Some(format!("{}{new}{}", &text[..start], &text[start + old.len()..]))
}

fn insert(rng: &mut Rng, text: &str, part: &str) -> String {
    let at = match rng.u8(..5) {
        0 => return part.to_owned(),
        1 => 0,
        2 => text.len(),
        _ => text.floor_char_boundary(rng.usize(..=text.len())),
    };
    format!("{}{part}{}", &text[..at], &text[at..])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::{ProptestConfig, any, proptest};
    use proptest::test_runner::RngSeed;

    use super::*;

    fn outcomes(text: &str, seen: Operand, wanted: Operand) -> BTreeSet<String> {
        (0..60).filter_map(|seed| in_text(&mut Rng::with_seed(seed), text, &seen, &wanted, false, 0)).collect()
    }

    fn texts(seen: &str, wanted: &str) -> (Operand, Operand) {
        (Operand::Text(seen.into()), Operand::Text(wanted.into()))
    }

    #[test]
    fn the_compared_value_takes_the_place_of_what_was_seen() {
        let integers = |seen, wanted| (Operand::Integer(seen), Operand::Integer(wanted));
        for (text, (seen, wanted), expected) in [
            ("x=abc", texts("ABC", "gold"), "x=gold"),
            ("abc", texts("abc", "://"), "abc://"),
            ("a,b", integers(',' as i64, ';' as i64), "a;b"),
            ("ab", integers(2, 5), "abaaa"),
            ("port 80", integers(80, 8443), "port 8443"),
            ("ab", integers(-1, '"' as i64), "ab\""),
        ] {
            assert!(outcomes(text, seen, wanted).contains(expected), "{text} should become {expected}");
        }
    }

    #[test]
    fn a_comparison_of_something_else_changes_nothing() {
        let (seen, wanted) = texts("other", "gold");
        assert_eq!(outcomes("abc", seen, wanted), BTreeSet::new());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_stays_within_the_limit(text in "\\PC{0,30}", seen in "\\PC{0,2}", wanted in "\\PC{0,40}", codes in any::<(i64, i64)>()) {
            let (seen, wanted) = texts(&seen, &wanted);
            let by_code = outcomes(&text, Operand::Integer(codes.0), Operand::Integer(codes.1));
            assert!(outcomes(&text, seen, wanted).iter().chain(&by_code).all(|changed| changed.len() <= MAX_TEXT));
        }
    }
}
