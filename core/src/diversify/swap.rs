//! One replacement at one site, and what the tests' answer to it means.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contract::{Contract, Guarantee};
use super::replacement::Replacement;
use super::site::Site;

pub struct Swap<'s> {
    pub site: &'s Site,
    pub replacement: &'s Replacement,
    /// `None` until it has been tried.
    pub outcome: Option<Outcome>,
}

/// Tests are named by class and method.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// How many tests.
    pub reached_by: usize,
    /// Each with how it fails.
    pub newly_failing: BTreeMap<String, String>,
    pub still_failing: Vec<String>,
    pub now_passing: Vec<String>,
    pub has_crashed: bool,
}

/// From the most to the least worth a look.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    HiddenAssumption,
    UntestedGuarantee,
    NotToldApart,
    Crashed,
    NotReached,
    NeededGuarantee,
    ToldApart,
    Harmless,
    NotRun,
}

pub fn all(sites: &[Site]) -> impl Iterator<Item = Swap<'_>> {
    sites
        .iter()
        .flat_map(|site| site.replacements.iter().map(move |replacement| Swap { site, replacement, outcome: None }))
}

impl Swap<'_> {
    pub fn verdict(&self) -> Verdict {
        let Some(outcome) = &self.outcome else { return Verdict::NotRun };
        match (&self.replacement.contract, outcome.newly_failing.is_empty()) {
            _ if outcome.has_crashed => Verdict::Crashed,
            _ if outcome.reached_by == 0 => Verdict::NotReached,
            _ if self.meets_a_cast() => Verdict::HiddenAssumption,
            (Contract::Kept | Contract::Shuffled, false) => Verdict::HiddenAssumption,
            (Contract::Kept | Contract::Shuffled, true) => Verdict::Harmless,
            (Contract::Weakened(lost), false) => {
                let explains = |lost: &Guarantee| lost.symptom().is_none_or(|thrown| self.fails_with(thrown));
                if lost.iter().any(explains) { Verdict::NeededGuarantee } else { Verdict::HiddenAssumption }
            }
            (Contract::Weakened(_), true) => Verdict::UntestedGuarantee,
            (Contract::Unknown, false) => Verdict::ToldApart,
            (Contract::Unknown, true) => Verdict::NotToldApart,
        }
    }

    /// The verdict's reason, as a clause.
    pub fn why(&self) -> String {
        let (from, to) = (self.site.class.local(), self.replacement.class.local());
        let lost = match &self.replacement.contract {
            Contract::Weakened(lost) => lost.iter().map(|guarantee| guarantee.words()).join(", "),
            _ => String::new(),
        };
        match (self.verdict(), &self.replacement.contract) {
            (Verdict::HiddenAssumption, _) if self.meets_a_cast() => {
                format!("a hidden cast needs more than {}", self.site.interface.local())
            }
            (Verdict::HiddenAssumption, Contract::Shuffled) => {
                format!("something depends on the hash order of this {from}")
            }
            (Verdict::HiddenAssumption, Contract::Weakened(_)) => {
                format!(
                    "tests fail, and not for what {to} gives up ({lost}), so something relies on more than the contract"
                )
            }
            (Verdict::HiddenAssumption, _) if from.starts_with("Hash") => {
                format!("{to} keeps the contract, so something depends on the hash order or the class of this {from}")
            }
            (Verdict::HiddenAssumption, _) => format!("{to} keeps the contract, so something relies on more than that"),
            (Verdict::UntestedGuarantee, _) => format!("no test needs what {to} gives up: {lost}"),
            (Verdict::NeededGuarantee, _) => format!("tests need something that {to} gives up: {lost}"),
            (Verdict::NotToldApart, _) => format!("no test tells {to} from {from}"),
            (Verdict::ToldApart, _) => format!("tests tell {to} from {from}"),
            (Verdict::Harmless, Contract::Shuffled) => "no test depends on the hash order".to_owned(),
            (Verdict::Harmless, _) => format!("{to} keeps the contract, and no test notices"),
            (Verdict::NotReached, _) => "no test makes this object".to_owned(),
            (Verdict::Crashed, _) => "the JVM died on every try".to_owned(),
            (Verdict::NotRun, Contract::Weakened(_)) => format!("gives up {lost}"),
            (Verdict::NotRun, Contract::Unknown) => "its contract is unknown".to_owned(),
            (Verdict::NotRun, _) => "keeps the contract".to_owned(),
        }
    }

    /// The JVM names the class of the object that it could not cast.
    fn meets_a_cast(&self) -> bool {
        self.fails_with(&format!("{} cannot be cast", self.replacement.class))
    }

    fn fails_with(&self, text: &str) -> bool {
        self.outcome.iter().flat_map(|outcome| outcome.newly_failing.values()).any(|failure| failure.contains(text))
    }
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Verdict::HiddenAssumption => "hidden assumption",
            Verdict::UntestedGuarantee => "untested guarantee",
            Verdict::NotToldApart => "not told apart",
            Verdict::Crashed => "crashed",
            Verdict::NotReached => "not reached",
            Verdict::NeededGuarantee => "needed guarantee",
            Verdict::ToldApart => "told apart",
            Verdict::Harmless => "harmless",
            Verdict::NotRun => "not run",
        }
    }
}
