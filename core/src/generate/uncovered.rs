//! Says why each method that is not fully covered is not.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::catalog::Catalog;
use super::scope::Scope;
use crate::model::spelling;

/// Code that no test takes, with the one reason that holds for all of it.
pub struct Gap {
    /// Each as `name:line,line`.
    pub places: Vec<String>,
    pub reason: String,
}

pub fn explain(
    catalog: &Catalog,
    scope: &Scope,
    covered: &BTreeSet<usize>,
    obstacles: &BTreeMap<usize, String>,
) -> Vec<Gap> {
    let mut lines: BTreeMap<String, BTreeMap<usize, BTreeSet<u32>>> = BTreeMap::new();
    for goal in (0..scope.goals.len()).filter(|goal| scope.counts(*goal) && !covered.contains(goal)) {
        let entry = scope.entry_of[goal];
        let is_entered = covered.contains(&entry);
        // Where no test enters a method, its branches need no reasons of their own.
        if is_entered || goal == entry || !scope.counts(entry) {
            let reason = match obstacles.get(&goal) {
                Some(obstacle) => format!("each test that got there {obstacle}"),
                None if !scope.can_aim_at(goal) => "it runs only while the class is initialised".to_owned(),
                None if goal == entry => why_not_entered(catalog, scope, entry),
                None => "the search found no input that takes the branch".to_owned(),
            };
            lines.entry(reason).or_default().entry(entry).or_default().insert(scope.goals[goal].line);
        }
    }
    let place = |(entry, lines): (usize, BTreeSet<u32>)| {
        let goal = &scope.goals[entry];
        let name = if goal.method == "<init>" { catalog.program.source_name(&goal.class) } else { goal.method.clone() };
        format!("{name}:{}", lines.iter().join(","))
    };
    lines
        .into_iter()
        .map(|(reason, methods)| Gap { reason, places: methods.into_iter().map(place).collect() })
        .collect()
}

fn why_not_entered(catalog: &Catalog, scope: &Scope, entry: usize) -> String {
    let Some(action) = scope.actions.iter().find(|action| action.reaches.first() == Some(&entry)) else {
        return "a test cannot call it, and no call that was tried leads to it".to_owned();
    };
    match action.op.inputs.iter().find(|input| !input.is_void() && catalog.producers(input).is_empty()) {
        Some(input) => format!("no constructor, factory or subtype gives a {}", spelling(input)),
        None if action.op.record.is_banned() => "its calls block".to_owned(),
        None if action.op.record.returned.get() + action.op.record.failed.get() == 0 => {
            "the objects it needs could not be built within the budget".to_owned()
        }
        None => "every call crashed on the arguments that could be built".to_owned(),
    }
}
