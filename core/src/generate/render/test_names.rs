//! Names each test for its method, what it shows, and as much of its circumstances as tells it from its siblings.

use std::collections::BTreeSet;

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use itertools::Itertools;

use super::circumstances::{Circumstance, circumstances, class_words, edge_case, is_keyword};
use super::variables::after_type;
use crate::generate::catalog::{Catalog, Op};
use crate::generate::execute::{Observation, Status};
use crate::generate::finish::{Check, Ending, Expected, Test};
use crate::generate::sequence::{Literal, Value};
use crate::model::Primitive;

const MAX_CIRCUMSTANCES: usize = 3;

/// A group of several tests is named for what they have in common.
pub fn test_names(catalog: &Catalog, groups: &[&[&Test]], mut taken: BTreeSet<String>) -> Vec<String> {
    let shared = |tests: &&[&Test]| {
        let mut all = tests.iter().map(|test| circumstances(catalog, &test.run.sequence));
        let first = all.next().unwrap_or_default();
        all.fold(first, |shared, own| {
            shared.into_iter().filter(|one| own.iter().any(|other| other.words == one.words)).collect()
        })
    };
    let circumstances = groups.iter().map(shared).collect_vec();
    let stem_of = |(tests, own): (&&[&Test], &Vec<Circumstance>)| {
        let stems =
            tests.iter().map(|test| stem(catalog, test, own.iter().filter(|one| one.is_edge_case).count() == 1, false));
        stems.dedup().exactly_one().unwrap_or_else(|_| stem(catalog, tests[0], true, true))
    };
    let stems = groups.iter().zip(&circumstances).map(stem_of).collect_vec();
    let mut names = Vec::new();
    for (index, (stem, own)) in stems.iter().zip(&circumstances).enumerate() {
        let has =
            |other: usize, one: &Circumstance| circumstances[other].iter().any(|theirs| theirs.words == one.words);
        let mut rivals = (0..groups.len()).filter(|other| *other != index && stems[*other] == *stem).collect_vec();
        let mut said = own.iter().filter(|one| one.is_edge_case).take(1).collect_vec();
        let is_taken = |said: &[&Circumstance]| taken.contains(&sentence(stem, said));
        loop {
            rivals.retain(|other| said.iter().all(|one| has(*other, one)));
            let unsaid = own.iter().filter(|one| said.iter().all(|earlier| !earlier.words.ends_with(&one.words)));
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
    for (index, one) in said.iter().sorted_by_key(|one| (one.link == "when", one.link == "after")).enumerate() {
        name += &match link {
            "" if index == 0 && ["after", "when"].contains(&one.link) => {
                format!("Call{}", one.link.to_upper_camel_case())
            }
            "" if index == 0 => String::new(),
            _ if index > 0
                && (link == one.link || ![link, one.link].iter().any(|link| ["after", "when"].contains(link))) =>
            {
                "And".to_owned()
            }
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
    let mut words = words.filter(|word| !["a", "an", "the"].contains(&&*word.to_lowercase())).take(7).collect_vec();
    while words.last().is_some_and(|word| {
        ["in", "for", "of", "to", "at", "is", "be", "or", "and", "not", "must", "cannot", "due"].contains(word)
    }) {
        words.pop();
    }
    (words.len() > 1).then(|| words.join("_"))
}

fn stem(catalog: &Catalog, test: &Test, has_edge_case: bool, is_general: bool) -> String {
    let act = test.run.sequence.act();
    let Some(op) = act.value.op() else { return "creates".to_owned() };
    let owner = if op.class.name != catalog.target.name && catalog.is_in_family(&op.class.name) {
        catalog.program.simple_name(&op.class.name)
    } else {
        String::new()
    };
    let method = if op.builds_only() { "constructor" } else { &op.name };
    let outcome = match &test.ending {
        Ending::Fails(rule) if !test.checks.is_empty() => return rule.to_lower_camel_case(),
        Ending::Fails(rule) => (*rule).to_owned(),
        Ending::Returns if is_general && !act.ty.is_void() && !op.builds_only() => "returns_expected_result".to_owned(),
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
    let state = test.checks.iter().filter(|check| !is_result(check)).min_by_key(|check| !check.is_a_change);
    let result = test.checks.iter().find(is_result).map(|check| &check.expected);
    let is_fluent = matches!(result, Some(Expected::Is(Observation::Same(var))) if act.value.receiver() == Some(*var));
    let returned = match (result, state) {
        (
            None,
            Some(Check { subject: Value::Call(mocked, _), expected: Expected::Is(Observation::Calls(calls)), .. }),
        ) if act.ty.is_void() => {
            return format!("{}_{}", if calls.is_empty() { "does_not_call" } else { "calls" }, mocked.name);
        }
        (_, Some(state)) if op.builds_only() => return format!("sets_{}", property(state)),
        (_, Some(state)) if act.ty.is_void() || is_fluent => {
            return format!("{}_{}", if state.is_a_change { "updates" } else { "keeps" }, property(state));
        }
        _ if op.builds_only() => return "creates_instance".to_owned(),
        (Some(Expected::EqualTo(_)), _) => return "is_same_for_equal_objects".to_owned(),
        _ if is_fluent => "itself".to_owned(),
        (Some(Expected::Is(seen)), _) => describe(catalog, seen).unwrap_or_else(|| after_type(catalog, &act.ty)),
        (None | Some(Expected::Satisfies(_)), _) => {
            let constant = |check: &Check| match &check.expected {
                Expected::Is(Observation::Enum(_, name)) if check.subject.receiver() == Some(act.var) => {
                    Some(format!("{name}_"))
                }
                _ => None,
            };
            test.checks.iter().find_map(constant).unwrap_or_default() + &after_type(catalog, &act.ty)
        }
    };
    format!("returns_{returned}")
}

fn describe(catalog: &Catalog, seen: &Observation) -> Option<String> {
    Some(match seen {
        Observation::Null => "null".to_owned(),
        Observation::Literal(Literal::Integer(Primitive::Boolean, truth)) => (*truth != 0).to_string(),
        Observation::Literal(Literal::Integer(Primitive::Int | Primitive::Long, number @ 1..1000)) => {
            number.to_string()
        }
        Observation::Literal(Literal::Text(word)) if (3..=12).contains(&word.len()) && is_keyword(catalog, word) => {
            word.to_lowercase()
        }
        Observation::Literal(value) => edge_case(value)?.to_owned(),
        Observation::Sized(0) => "empty".to_owned(),
        Observation::Optional(content) if content.is_empty() => "empty".to_owned(),
        Observation::Enum(_, name) => name.clone(),
        Observation::Instance(class) | Observation::Record(class, _) => class.local().rsplit('$').next()?.to_owned(),
        Observation::Class(ty) => class_words(ty),
        Observation::Same(_) => "same_instance".to_owned(),
        _ => return None,
    })
}
