//! Says why each method that is not fully covered is not, and what would help.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::catalog::{Catalog, Ty};
use super::scope::Scope;
use crate::model::spelling;

/// Code that no test takes or checks, with the one reason that holds for all of it.
#[derive(Clone, Serialize, Deserialize)]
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
        // Where no test enters a method, what is in it needs no reasons of its own.
        if covered.contains(&entry) || goal == entry || !scope.counts(entry) {
            let reason = match obstacles.get(&goal) {
                _ if scope.is_mutant(goal) => "mutants live on, as no test was found that tells them apart".to_owned(),
                Some(obstacle) => format!("not covered, as each test that got there {obstacle}{}", hint_for(obstacle)),
                None if !scope.can_aim_at(goal) => {
                    "not covered, as it runs only while the class is initialised".to_owned()
                }
                None if goal == entry => format!("not covered, as {}", why_not_entered(catalog, scope, entry)),
                None => "not covered, as the search found no input that takes the branch (name one in unitgen.values)"
                    .to_owned(),
            };
            lines.entry(reason).or_default().entry(entry).or_default().insert(scope.goals[goal].line);
        }
    }
    let place = |(entry, lines): (usize, BTreeSet<u32>)| {
        let goal = &scope.goals[entry];
        let name = if goal.method == "<init>" { catalog.program.source_name(&goal.class) } else { goal.method.clone() };
        format!("{name}:{}", lines.iter().join(","))
    };
    let gaps = lines.into_iter().rev();
    gaps.map(|(reason, methods)| Gap { reason, places: methods.into_iter().map(place).collect() }).collect()
}

fn hint_for(obstacle: &str) -> &'static str {
    let reaches_out = ["socket", "process", "a file", "blocks", "neverCall"].iter().any(|word| obstacle.contains(word));
    if reaches_out { " (if a collaborator does that, name its type in unitgen.alwaysMock)" } else { "" }
}

fn why_not_entered(catalog: &Catalog, scope: &Scope, entry: usize) -> String {
    let Some(action) = scope.actions.iter().find(|action| action.reaches.first() == Some(&entry)) else {
        return "a test cannot call it, and no call that was tried leads to it".to_owned();
    };
    let hint = match catalog.supplies.has_mockito {
        true => "name a class that makes them in unitgen.factories, or their types in unitgen.alwaysMock",
        false => "name a class that makes them in unitgen.factories, or add Mockito to the test dependencies",
    };
    let is_missing = |input: &&Ty| !input.is_void() && catalog.producers(input).is_empty();
    match action.op.inputs.iter().find(is_missing) {
        Some(input) => format!("no constructor, factory or subtype gives objects of {} ({hint})", spelling(input)),
        None if action.op.record.is_banned() => format!("its calls block{}", hint_for("blocks")),
        None if action.op.record.returned.get() + action.op.record.failed.get() == 0 => {
            format!("the objects it needs could not be built within the budget ({hint})")
        }
        None => format!("every call crashed on the objects that could be built ({hint})"),
    }
}
