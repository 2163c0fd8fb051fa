//! What follows a subject: "is not null", "has fewer than 2 elements", "exceeds the limit", "differ in length".

use heck::ToUpperCamelCase;
use itertools::Itertools;

use super::Reader;
use super::elements::ELEMENTS;
use super::naming::ARTICLES;
use super::quality::{self, FILLERS};
use super::subject::{MEASURES, Subject};
use super::tokens::Token;
use super::words::Words;
use crate::contract::term::Term;
use crate::contract::{Expr, Relation};

pub const VERBS: &str = "is|are|was|were|be|been|has|have|had|does|do|did|contains|contain|exceeds|exceed|equals|equal|\
                         differ|differs|match|matches|lies|lie|falls|fall|starts|ends|exists|exist|can|could|would|will";
const BEING: &str = "is|are|was|were|be|been|lies|lie|falls|fall";

impl Reader<'_> {
    pub fn predicate(&self, subject: &Subject, words: &[Token]) -> Option<Expr> {
        self.mutual(subject, words).or_else(|| subject.apply(|term| self.verb_phrase(term, words)))
    }

    pub fn verb_phrase(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        let words = words.skipping(FILLERS);
        if let Some(rest) = words.after("does not|do not|did not") {
            return Some(!self.verb_phrase(term, rest)?);
        }
        if let Some(rest) = words.after(BEING) {
            return self.qualities(term, rest);
        }
        if quality::relation(words).is_some() {
            return self.qualities(term, words);
        }
        if let Some(bound) = words.after("exceeds|exceed") {
            return term.compare(Relation::Greater, &self.about(term).value(bound)?);
        }
        if let Some(rest) = words.after("has|have|had") {
            let is_negated = rest.after("not|never").is_some();
            return match rest.skipping("not|never").skipping(FILLERS).after("been") {
                Some(state) => Some(self.qualities(term, state)?.negated_if(is_negated)),
                None => self.possession(term, rest),
            };
        }
        if let Some(content) = words.after("contains|contain") {
            return self.call(term, "contains", content).or_else(|| self.possession(term, content));
        }
        let affix = |phrases: &str, name: &str| self.call(term, name, words.after(phrases)?);
        (affix("starts with|start with", "startsWith").or_else(|| affix("ends with|end with", "endsWith")))
            .or_else(|| self.scope.test(term, "exists").filter(|_| words.are("exists|exist")))
    }

    fn call(&self, term: &Term, name: &str, argument: &[Token]) -> Option<Expr> {
        // Many collections throw when they are asked for null.
        let argument = self.value(argument).filter(|argument| argument.expr != Expr::Null && argument != term)?;
        self.scope.query(term, name, &[argument])?.truth()
    }

    /// "no elements", "a null element", "length 0", "more than one entry", "children".
    fn possession(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        if let Some(rest) = words.after("no").filter(|rest| quality::relation(rest).is_none()) {
            return Some(!self.possession(term, rest)?);
        }
        let words = words.skipping("any|a|an");
        if let Some(key) = words.after("mapping for|entry for") {
            return self.call(term, "containsKey", key.skipping("this"));
        }
        if words.are(ELEMENTS) {
            return Some(!self.scope.is_empty(term)?);
        }
        // "Zero elements" may be elements that are zero.
        let count =
            words.before(ELEMENTS).filter(|count| !count.have("zero|negative|positive|even|odd") || count.have("than"));
        if let Some(count) = count.and_then(|count| self.qualities(&self.scope.measure(term)?, count)) {
            return Some(count);
        }
        if let Some(adjective) = words.before("value").filter(|_| term.primitive().is_some()) {
            return self.qualities(term, adjective);
        }
        // "negative elements", "entries that are not positive"
        let described = words.skipping("one or more|at least one");
        let attributive = described
            .before(ELEMENTS)
            .or_else(|| described.before("key|keys"))
            .map(|start| described.split_at(start.len()));
        let relative =
            described.cuts("that are|that is|which are|which is").pop().map(|(noun, adjectives)| (adjectives, noun));
        let bare = described.are("null|nulls|nan|nans").then_some((described, &[][..]));
        if let Some((adjectives, noun)) = relative.or(attributive).or(bare) {
            let test = |item: &Term| self.qualities(item, adjectives);
            return Subject::elements(self, term, noun)?
                .apply(test)
                .filter(|_| !adjectives.have("and") && !adjectives.are("zero"));
        }
        let measured =
            words.after("length|size").map(|rest| rest.skipping("of")).or_else(|| words.before("length|size"));
        match measured {
            Some(amount) => self.qualities(&self.scope.measure(term)?, amount.trimming("-")),
            None => self
                .scope
                .test(term, &format!("has{}", words.lower().to_upper_camel_case()))
                .filter(|_| !words.is_empty()),
        }
    }

    /// Of two values: "are equal", "have different lengths", "do not match in size".
    fn mutual(&self, subject: &Subject, words: &[Token]) -> Option<Expr> {
        let terms = subject.terms()?;
        let has_measure = |term: &&Term| self.scope.measure(term).is_some();
        let is_measured = words.have(MEASURES);
        let (left, right) = terms.into_iter().filter(|term| !is_measured || has_measure(term)).collect_tuple()?;
        let rest = words.skipping("is|are|do|does|have|has|be|not|of").skipping(ARTICLES);
        let is_same = rest.after("same|equal|identical|match").is_some();
        let rest = rest.after("same|equal|identical|match|different|differing|differ|unequal")?.skipping("in");
        let relation = if is_same != words.have("not") { Relation::Equal } else { Relation::Unequal };
        match rest {
            [] if words.have("match") => left.number().and(left.compare(relation, right)),
            [] => left.compare(relation, right),
            _ if rest.are(MEASURES) => self.scope.measure(left)?.compare(relation, &self.scope.measure(right)?),
            _ => None,
        }
    }
}
