//! The classes that may stand in at a site, and those that would compile there but cannot work.

mod fit;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contract::{Arguments, Contract, Known};
use super::site::{Allocation, Creation, Usage};
use crate::model::{Class, ClassName, Origin, Program};
use fit::Fit;

/// Each hash table with its subclass in the agent's `Shuffled`.
const SHUFFLED: [(&str, &str); 2] = [("java.util.HashMap", "HashedMap"), ("java.util.HashSet", "HashedSet")];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Replacement {
    pub id: String,
    pub class: ClassName,
    /// As the swapped source has it.
    pub name: String,
    pub is_internal: bool,
    pub is_generic: bool,
    pub keeps_arguments: bool,
    pub contract: Contract,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Refusal {
    pub class: ClassName,
    pub reason: String,
}

#[derive(Default)]
pub struct Offer {
    pub replacements: Vec<Replacement>,
    pub refusals: Vec<Refusal>,
}

/// The ids are left empty.
pub fn offer(program: &Program, call: &Allocation, creation: &Creation, usage: &Usage) -> Offer {
    let mut offer = Offer::default();
    let Some(fit) = Fit::at(program, call, usage) else { return offer };
    let known = Known::of(&call.class, fit.interface);
    if *fit.interface != call.class {
        for (original, relative) in known.iter().flat_map(|known| known.relatives().map(move |other| (known, other))) {
            offer.weigh(&fit, creation, original, relative);
        }
        // Another class need not mean a capacity by a number.
        if known.is_none_or(|known| known.arguments(&call.descriptor) == Arguments::Other) {
            let classes = unknown_classes(&fit).into_iter().filter_map(|name| program.class(&name));
            let fitting = classes.filter(|class| fit.admits(class) && fit.takes_the_arguments(class));
            offer.replacements.extend(fitting.map(|class| replacement(program, &class, true, Contract::Unknown)));
        }
    }
    if let Some((_, name)) = SHUFFLED.iter().find(|(table, _)| call.class.as_str() == *table) {
        offer.replacements.push(Replacement {
            class: ClassName::new(&format!("dev.unitgen.agent.runtime.Shuffled${name}")),
            name: format!("Shuffled.{name}"),
            ..replacement(program, &fit.original, true, Contract::Shuffled)
        });
    }
    offer
}

impl Offer {
    fn weigh(&mut self, fit: &Fit, creation: &Creation, original: &Known, relative: &Known) {
        let Some(class) = fit.program.class(&relative.class()).filter(|class| fit.admits(class)) else { return };
        let (given, taken) = (original.arguments(&fit.call.descriptor), relative.arguments(&fit.call.descriptor));
        let compiles = fit.takes_the_arguments(&class);
        let keeps_arguments = compiles && given == taken;
        let drops_a_hint = given == Arguments::Hint && creation.has_idle_arguments && fit.needs_no_arguments(&class);
        let reason = match keeps_arguments || drops_a_hint {
            false if !compiles => return,
            false if given == Arguments::Bound => "the argument is a bound, which it would not keep",
            false => "it would take the capacity for a bound",
            true if relative.is_sorted() && !original.is_sorted() && !has_comparable_keys(fit) => {
                "it needs keys that are Comparable"
            }
            true => {
                let contract = original.contract_of(relative);
                return self.replacements.push(replacement(fit.program, &class, keeps_arguments, contract));
            }
        };
        self.refusals.push(Refusal { class: class.name.clone(), reason: reason.to_owned() });
    }
}

/// The project's own, and for a dependency's supertype those of the jars that the site already uses.
fn unknown_classes(fit: &Fit) -> Vec<ClassName> {
    let origin = |name: &ClassName| fit.program.class(name).map(|class| class.origin);
    let mut classes = fit.program.subtypes(fit.interface);
    match origin(fit.interface) {
        Some(Origin::Project) => classes.push(fit.interface.clone()),
        Some(Origin::Dependency) => {
            let used =
                [fit.interface, &fit.original.name].into_iter().filter(|name| origin(name) == Some(Origin::Dependency));
            classes.extend(used.flat_map(|name| fit.program.classes_beside(name)));
        }
        _ => {}
    }
    classes.into_iter().sorted().dedup().collect()
}

fn has_comparable_keys(fit: &Fit) -> bool {
    let key = fit.usage.declared.arguments().first().map(|key| key.clone().upper_bound());
    let comparable = ClassName::new("java.lang.Comparable");
    key.is_some_and(|key| key.class_name().is_some_and(|key| fit.program.is_subclass(key, &comparable)))
}

fn replacement(program: &Program, class: &Class, keeps_arguments: bool, contract: Contract) -> Replacement {
    Replacement {
        id: String::new(),
        class: class.name.clone(),
        name: qualified(program, &class.name),
        is_internal: class.origin == Origin::Project,
        is_generic: !class.type_parameters.is_empty(),
        keeps_arguments,
        contract,
    }
}

/// As source code names it from anywhere.
pub fn qualified(program: &Program, class: &ClassName) -> String {
    [class.package(), &program.source_name(class)].iter().filter(|part| !part.is_empty()).join(".")
}
