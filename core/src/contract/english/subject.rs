//! What a clause speaks of: one value, several, or the elements of a container.

use itertools::Itertools;

use super::Reader;
use super::elements::ELEMENTS;
use super::formula::{formula, relation};
use super::naming::{self, ARTICLES, GIVEN};
use super::predicate::VERBS;
use super::tokens::Token;
use super::words::{HEDGES, PREPOSITIONS, Words};
use crate::contract::Expr;
use crate::contract::scope::Scope;
use crate::contract::term::Term;
use crate::model::Type;

pub const MEASURES: &str = "length|lengths|size|sizes|number of elements|dimension|dimensions";
const SOME: &str = "any one of|any of|either one of|either of|at least one of|one or more of|one of|some of|\
                    at least one|one or more|any|either|some|the either";
const EVERY: &str = "all of|each of|both of|all|each|every|both";

#[derive(Debug, Clone)]
pub struct Subject {
    referents: Vec<Referent>,
    /// Whether the clause must be true of all referents, or of one.
    is_all: bool,
    is_negated: bool,
}

#[derive(Debug, Clone)]
pub enum Referent {
    Value(Term),
    /// One of "any argument": left out where the clause makes no sense for its type.
    Candidate(Term),
    /// An argument, named by a noun that fits the receiver too. Only of null is it clear which is meant.
    Ambiguous(Term),
    Elements(Term),
    Unknown,
}

impl Subject {
    pub fn of(term: &Term) -> Subject {
        Subject { referents: vec![Referent::Value(term.clone())], is_all: false, is_negated: false }
    }

    pub fn elements(reader: &Reader, container: &Term, noun: &[Token]) -> Option<Subject> {
        Some(Subject { referents: reader.elements(container, noun)?, is_all: false, is_negated: false })
    }

    /// What a clause without a subject speaks of: the only argument, else the receiver.
    pub fn implied(scope: &Scope) -> Option<Subject> {
        let referent = match (&scope.parameters[..], scope.receiver()) {
            ([], receiver) => Referent::Value(receiver?),
            ([only], None) => Referent::Value(only.term.clone()),
            ([only], Some(_)) => Referent::Ambiguous(only.term.clone()),
            _ => return None,
        };
        Some(Subject { referents: vec![referent], is_all: false, is_negated: false })
    }

    pub fn each(self) -> Subject {
        Subject { is_all: true, ..self }
    }

    /// `None` if it speaks of anything but whole values.
    pub fn terms(&self) -> Option<Vec<&Term>> {
        let terms = self.referents.iter().map(|referent| match referent {
            Referent::Value(term) | Referent::Candidate(term) => Some(term),
            _ => None,
        });
        terms.collect()
    }

    pub fn apply(&self, clause: impl Fn(&Term) -> Option<Expr>) -> Option<Expr> {
        let clause = |term: &Term| Some(clause(term)?.negated_if(self.is_negated));
        let tests = self.referents.iter().filter_map(|referent| match referent {
            Referent::Candidate(term) => clause(term).map(Some),
            Referent::Value(term) => Some(clause(term)),
            Referent::Ambiguous(term) => Some(clause(term).filter(|test| test.mentions(&Expr::Null))),
            Referent::Elements(container) => Some(self.apply_to_elements(container, &clause)),
            Referent::Unknown => Some(Some(Expr::Unknown)),
        });
        let tests = tests.collect::<Option<Vec<_>>>()?;
        tests.iter().any(|test| *test != Expr::Unknown).then(|| Expr::join(self.is_all, tests))
    }

    fn apply_to_elements(&self, container: &Term, clause: &impl Fn(&Term) -> Option<Expr>) -> Option<Expr> {
        let (is_array, ty) = match &container.ty {
            Type::Array(element) => (true, *element.clone()),
            _ => (false, Type::named("java.lang.Object")),
        };
        let test = clause(&Term::new(Expr::Item, ty))?.negated_if(self.is_all);
        // The items of a nested container would share one name.
        let is_flat = !test.parts().iter().any(|part| matches!(part, Expr::AnyItem { .. }));
        let any = Expr::AnyItem { container: Box::new(container.expr.clone()), is_array, test: Box::new(test) };
        is_flat.then(|| any.negated_if(self.is_all))
    }
}

impl Reader<'_> {
    /// "either collection or the comparator", "both a and b", "any element of the array".
    pub fn subject(&self, words: &[Token]) -> Option<Subject> {
        self.scope.step()?;
        if words.outer_positions().iter().any(|at| relation(&words[*at]).is_some()) {
            return None;
        }
        let is_negated = words.after("neither|none of|no").is_some();
        let is_all = is_negated || (words.after(EVERY).is_some() || words.have("and")) && !words.have("or");
        let list = || self.listed(words.skipping("neither|both|any of|one of|either of|all of"));
        Some(Subject { referents: self.referents(words).or_else(list)?, is_all, is_negated })
    }

    fn listed(&self, mut words: &[Token]) -> Option<Vec<Referent>> {
        let head = words.last().filter(|_| words.have("or|nor") != words.have("and") && words.len() > 2)?;
        let (mut referents, mut previous): (Vec<Referent>, &[Token]) = (Vec::new(), &[]);
        while !words.is_empty() {
            let reader = match referents.last() {
                Some(Referent::Value(term) | Referent::Ambiguous(term)) => self.about(term),
                _ => self.clone(),
            };
            let read = |name: &[Token]| {
                // "The start or end index" names the start index.
                let with_head = || reader.referents(&[name, std::slice::from_ref(head)].concat());
                let single = || reader.referents(name.after("either")?);
                let is_list = name.len() == words.len() && previous.is_empty();
                (!is_list).then(|| reader.referents(name).or_else(single).or_else(with_head))?
            };
            let (end, found) = words.longest_piece(",|or|and|nor", read);
            let name = &words[..end];
            // In "the length of a or b" the list is not one of subjects.
            let is_unclear = previous.have("of|in") && name.len() == 1;
            let is_noun =
                name.len() <= 4 && name.iter().all(|word| word.is_word() && !word.is(VERBS) && !word.is(HEDGES));
            let unknown = || (is_noun && !name.have(PREPOSITIONS)).then(|| vec![Referent::Unknown]);
            referents.extend(found.or_else(unknown).filter(|_| !is_unclear)?);
            (previous, words) = (name, words[end..].skipping(",|or|and|nor"));
        }
        Some(referents)
    }

    fn referents(&self, words: &[Token]) -> Option<Vec<Referent>> {
        let quantified = words.after(SOME).or_else(|| words.after(EVERY)).or_else(|| words.after("none of|no"));
        if quantified.is_none()
            && let Some(referent) = self.referent(words)
        {
            return Some(vec![referent]);
        }
        if let Some(measures) = self.measures(words) {
            return Some(measures);
        }
        let quantified =
            quantified.or_else(|| words.after("a|an").filter(|noun| noun.are("argument|parameter|element")));
        let noun = quantified.unwrap_or(words);
        if let Some(noun) = noun.after("its|their") {
            return self.elements(self.topic.as_ref()?, noun);
        }
        for (noun, containers) in noun.cuts("contained in|in|of|within") {
            let noun = noun.skipping(ARTICLES);
            let containers = self.subject(containers).filter(|_| quantified.is_some() || noun.are(ELEMENTS));
            let elements = |subject: Subject| {
                subject.terms()?.iter().map(|container| self.elements(container, noun)).collect::<Option<Vec<_>>>()
            };
            if let Some(elements) = containers.and_then(elements) {
                return Some(elements.concat());
            }
        }
        let is_plural = noun.last()?.lower.ends_with('s');
        let is_pair = noun.are("they") && self.scope.parameters.len() == 2;
        let kind = if is_pair { self.scope.parameters.iter().collect() } else { naming::of_kind(self.scope, noun) };
        if kind.len() > 1 && (quantified.is_some() || is_plural || is_pair) {
            return Some(kind.iter().map(|parameter| Referent::Candidate(parameter.term.clone())).collect());
        }
        quantified?;
        self.elements_of_named_container(noun).or_else(|| Some(vec![Referent::Value(kind.first()?.term.clone())]))
    }

    /// "the lengths of a and b", "the array sizes", "their lengths".
    fn measures(&self, words: &[Token]) -> Option<Vec<Referent>> {
        let words = words.skipping("the");
        let owners = words.after(MEASURES).and_then(|rest| rest.after("of")).or_else(|| words.before(MEASURES))?;
        let owners = match owners.trimming("'").skipping("their") {
            [] if words.before("lengths|sizes").is_some() => {
                self.scope.parameters.iter().map(|one| one.term.clone()).collect()
            }
            noun => match naming::of_kind(self.scope, noun) {
                kind if kind.len() > 1
                    && words.last().into_iter().chain(noun.last()).any(|word| word.lower.ends_with('s')) =>
                {
                    kind.iter().map(|one| one.term.clone()).collect()
                }
                _ => self.subject(noun)?.terms()?.into_iter().cloned().collect_vec(),
            },
        };
        let measures = owners.iter().filter_map(|owner| self.scope.measure(owner)).map(Referent::Value).collect_vec();
        (measures.len() > 1).then_some(measures)
    }

    fn referent(&self, words: &[Token]) -> Option<Referent> {
        self.scope.step()?;
        let (parameters, is_by_name) = naming::parameters(self.scope, words);
        match parameters[..] {
            [one] if !is_by_name && !words.have(GIVEN) && naming::receiver(self.scope, words).is_some() => {
                Some(Referent::Ambiguous(one.term.clone()))
            }
            [one] => Some(Referent::Value(one.term.clone())),
            [] => self.derived_value(words).or_else(|| formula(self.scope, words)).map(Referent::Value),
            _ => None,
        }
    }

    /// The one value that the words name.
    pub fn value(&self, words: &[Token]) -> Option<Term> {
        formula(self.scope, words).or_else(|| match self.referent(words)? {
            Referent::Value(term) => Some(term),
            _ => None,
        })
    }
}
