//! Names each test for its method, what it shows, and as much of its circumstances as tells it from its siblings.

use std::collections::BTreeSet;

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use itertools::Itertools;

use super::variables::after_type;
use crate::generate::catalog::{Catalog, Op, OpKind};
use crate::generate::execute::{Observation, Status};
use crate::generate::finish::{Check, Ending, Expected, Test};
use crate::generate::sequence::{Literal, Sequence, Value};
use crate::model::{ClassKind, Constant, Primitive, Type, spelling};

const MAX_CIRCUMSTANCES: usize = 3;

struct Circumstance {
    /// `for`, `with` or `after`.
    link: &'static str,
    words: String,
    /// Whether it is worth saying even where the name is unique without it.
    is_edge_case: bool,
}

pub fn test_names(catalog: &Catalog, tests: &[Test], mut taken: BTreeSet<String>) -> Vec<String> {
    let circumstances = tests.iter().map(|test| circumstances(catalog, &test.run.sequence)).collect_vec();
    let stems = tests
        .iter()
        .zip(&circumstances)
        .map(|(test, own)| stem(catalog, test, own.iter().any(|one| one.is_edge_case)))
        .collect_vec();
    let mut names = Vec::new();
    for (index, (stem, own)) in stems.iter().zip(&circumstances).enumerate() {
        let has =
            |other: usize, one: &Circumstance| circumstances[other].iter().any(|theirs| theirs.words == one.words);
        let mut rivals = (0..tests.len()).filter(|other| *other != index && stems[*other] == *stem).collect_vec();
        let mut said = own.iter().filter(|one| one.is_edge_case).take(1).collect_vec();
        let is_taken = |said: &[&Circumstance]| taken.contains(&sentence(stem, said));
        loop {
            rivals.retain(|other| said.iter().all(|one| has(*other, one)));
            let unsaid = own.iter().filter(|one| said.iter().all(|earlier| earlier.words != one.words));
            let sharers = |one: &&Circumstance| rivals.iter().filter(|other| has(**other, one)).count();
            match unsaid.min_by_key(sharers) {
                Some(best) if said.len() < MAX_CIRCUMSTANCES && (sharers(&best) < rivals.len() || is_taken(&said)) => {
                    said.push(best)
                }
                _ => break,
            }
        }
        let name = sentence(stem, &said);
        let mut numbered = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}Case{number}")));
        names.extend(numbered.find(|choice| taken.insert(choice.clone())));
    }
    names
}

fn sentence(stem: &str, said: &[&Circumstance]) -> String {
    let mut name = stem.to_owned();
    let mut link = if stem.ends_with("Rejects") || stem.ends_with("Accepts") { "" } else { "none" };
    for (index, one) in said.iter().sorted_by_key(|one| one.link == "after").enumerate() {
        name += &match link {
            "" if index == 0 && one.link == "after" => "CallAfter".to_owned(),
            "" if index == 0 => String::new(),
            _ if index > 0 && (link == "after") == (one.link == "after") => "And".to_owned(),
            _ => one.link.to_upper_camel_case(),
        };
        name += &one.words.to_upper_camel_case();
        link = one.link;
    }
    if link.is_empty() { name + "Input" } else { name }
}

/// The first words of a message, up to where it turns to details.
fn gist(message: &str) -> Option<String> {
    let opening = message.split([':', ',', '.', '(', '[', '"', '\'']).next()?.split_whitespace();
    let words = opening.filter(|word| word.bytes().all(|one| one.is_ascii_alphabetic() || one == b'_'));
    let mut words = words.filter(|word| !["a", "an", "the"].contains(&&*word.to_lowercase())).take(5).collect_vec();
    while words.last().is_some_and(|word| ["in", "for", "of", "to", "at", "is", "be", "or", "and"].contains(word)) {
        words.pop();
    }
    (words.len() > 1).then(|| words.join("_"))
}

fn stem(catalog: &Catalog, test: &Test, has_edge_case: bool) -> String {
    let act = test.run.sequence.act();
    let Some(op) = act.value.op() else { return "creates".to_owned() };
    let owner = if op.class.name != catalog.target.name && catalog.is_in_family(&op.class.name) {
        simple_name(catalog, op)
    } else {
        String::new()
    };
    let method = if op.builds_only() { "constructor" } else { &op.name };
    let outcome = match &test.ending {
        Ending::Accepts => "accepts".to_owned(),
        Ending::Throws(_, Some(message)) if !has_edge_case && gist(message).is_some() => {
            format!("reports_{}", gist(message).unwrap_or_default())
        }
        Ending::Throws(ty, _) => {
            let is_rejection = ty.is("java.lang.IllegalArgumentException")
                || ty.is("java.lang.NullPointerException") && test.run.status == Status::Threw;
            let name =
                ty.class_name().map(|name| name.local().rsplit('$').next().unwrap_or_default()).unwrap_or_default();
            if is_rejection && act.value.parts().len() > op.first_argument() {
                "rejects".to_owned()
            } else {
                format!("throws_{}", name.trim_end_matches("Exception"))
            }
        }
        Ending::Returns => effect(catalog, test, op),
    };
    format!("{owner}_{method}_{outcome}").to_lower_camel_case()
}

fn simple_name(catalog: &Catalog, op: &Op) -> String {
    catalog.program.source_name(&op.class.name).rsplit('.').next().unwrap_or_default().to_owned()
}

fn effect(catalog: &Catalog, test: &Test, op: &Op) -> String {
    let act = test.run.sequence.act();
    let property = |check: &Check| match check.subject.op() {
        Some(query) => ["get", "is", "has", "to"]
            .iter()
            .find_map(|verb| query.name.strip_prefix(verb))
            .filter(|rest| !rest.is_empty())
            .unwrap_or(&query.name)
            .to_owned(),
        None => after_type(catalog, &check.ty),
    };
    let is_result = |check: &&Check| check.subject == Value::Var(act.var);
    let state = test.checks.iter().find(|check| !is_result(check));
    let result = test.checks.iter().find(is_result).map(|check| &check.expected);
    let is_fluent = matches!(result, Some(Expected::Is(Observation::Same(var))) if act.value.receiver() == Some(*var));
    let returned = match (result, state) {
        (_, Some(state)) if op.builds_only() => return format!("sets_{}", property(state)),
        (_, Some(state)) if act.ty.is_void() || is_fluent => {
            return format!("{}_{}", if state.is_a_change { "updates" } else { "keeps" }, property(state));
        }
        _ if op.builds_only() => return "creates_instance".to_owned(),
        (Some(Expected::EqualTo(_)), _) => return "is_same_for_equal_objects".to_owned(),
        _ if is_fluent => "itself".to_owned(),
        (Some(Expected::Is(seen)), _) => describe(seen).unwrap_or_else(|| after_type(catalog, &act.ty)),
        (None, _) => after_type(catalog, &act.ty),
    };
    format!("returns_{returned}")
}

fn describe(seen: &Observation) -> Option<String> {
    Some(match seen {
        Observation::Null => "null".to_owned(),
        Observation::Literal(Literal::Integer(Primitive::Boolean, truth)) => (*truth != 0).to_string(),
        Observation::Literal(value) => edge_case(value)?.to_owned(),
        Observation::Sized(0) => "empty".to_owned(),
        Observation::Optional(inner) if **inner == Observation::Null => "empty".to_owned(),
        Observation::Enum(_, name) => name.clone(),
        Observation::Class(ty) => class_words(ty),
        Observation::Same(_) => "same_instance".to_owned(),
        _ => return None,
    })
}

fn class_words(ty: &Type) -> String {
    let simple = spelling(ty).rsplit(['.', '$']).next().unwrap_or_default().replace("[]", "_array");
    if ty.class_name().is_some() { format!("{simple}_class") } else { format!("{simple}_type") }
}

fn edge_case(value: &Literal) -> Option<&'static str> {
    let number = match value {
        Literal::Text(text) => {
            return text.trim().is_empty().then_some(if text.is_empty() { "empty" } else { "blank" });
        }
        Literal::Integer(Primitive::Boolean | Primitive::Char, _) => return None,
        Literal::Integer(_, value) => *value as f64,
        Literal::Real(_, value) => *value,
    };
    match number {
        0.0 => Some("zero"),
        ..0.0 => Some("negative"),
        _ if number.is_nan() => Some("nan"),
        2e9.. => Some("huge"),
        _ => None,
    }
}

/// From the most telling to the least: the act's arguments, the calls before it, and their arguments.
fn circumstances(catalog: &Catalog, sequence: &Sequence) -> Vec<Circumstance> {
    let mut all = Vec::new();
    for (index, statement) in sequence.statements.iter().enumerate().rev() {
        let Value::Call(op, inputs) = &statement.value else { continue };
        let (is_act, names) = (index + 1 == sequence.len(), catalog.parameter_names(op));
        if !is_act
            && op.kind == OpKind::Instance
            && (op.result.is_void() || op.result == op.inputs[0] || inputs.len() > 1)
        {
            all.push(Circumstance { link: "after", words: op.name.to_string(), is_edge_case: false });
        }
        let arguments = inputs.iter().zip(&op.inputs).skip(op.first_argument()).enumerate();
        let named = arguments
            .map(|(at, (value, ty))| {
                (names.get(at).map_or_else(|| after_type(catalog, ty), |name| name.to_string()), value)
            })
            .collect_vec();
        for (name, value) in &named {
            let value = if let Value::Var(var) = value {
                sequence.definition(*var).map_or(*value, |one| &one.value)
            } else {
                value
            };
            all.extend(argument(catalog, name, value).map(|(words, is_edge)| Circumstance {
                link: "for",
                words,
                is_edge_case: is_edge && is_act,
            }));
        }
        let plain = named.into_iter().filter(|_| is_act).map(|(words, _)| Circumstance {
            link: "with",
            words,
            is_edge_case: false,
        });
        all.extend(plain.collect_vec().into_iter().rev());
    }
    all
}

/// With whether it is an edge case.
fn argument(catalog: &Catalog, name: &str, value: &Value) -> Option<(String, bool)> {
    let edge = |word: &str| Some((format!("{word}_{name}"), true));
    match value {
        Value::Null => edge("null"),
        Value::Literal(literal) if edge_case(literal).is_some() => edge(edge_case(literal)?),
        Value::Array(_, parts) | Value::Container(_, parts) if parts.is_empty() => edge("empty"),
        Value::Array(_, parts) | Value::Container(_, parts) if parts.contains(&Value::Null) => edge("null_in"),
        Value::Literal(Literal::Integer(Primitive::Boolean, truth)) => Some((format!("{name}_{}", *truth != 0), false)),
        Value::Literal(Literal::Integer(Primitive::Char, _)) => None,
        Value::Literal(Literal::Integer(_, number)) if *number > 6 => Some((format!("{name}_{number}"), false)),
        Value::Literal(Literal::Text(text))
            if text.len() <= 12 && text.bytes().all(|one| one.is_ascii_alphanumeric()) =>
        {
            let is_keyword = catalog.family.iter().any(|class| class.constants.contains(&Constant::Text(text.clone())));
            (is_keyword && !name.to_lowercase().ends_with(text.as_str())).then(|| (text.to_lowercase(), false))
        }
        Value::Class(ty) => Some((class_words(ty), false)),
        Value::Call(op, _) if op.kind == OpKind::Constant => {
            Some((op.name.to_string(), op.class.kind == ClassKind::Enum))
        }
        _ => None,
    }
}
