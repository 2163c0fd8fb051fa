//! What a `@param` tag demands of its value: "must not be null", "the size, at least 1", "a non-empty array".

use itertools::Itertools;

use super::Reader;
use super::elements::ELEMENTS;
use super::formula::{formula, relation};
use super::naming::{self, ARTICLES};
use super::subject::Subject;
use super::tokens::Token;
use super::words::{HEDGES, PREPOSITIONS, Words};
use crate::contract::Expr;
use crate::contract::scope::Scope;
use crate::contract::term::Term;

const MODALS: &str = "must|should|shall|has to|have to|needs to|need to|is required to|required to|is expected to|\
                      is guaranteed to|guaranteed to|is assumed to|assumed to|will";
/// Without "not" they only permit.
const PERMISSIONS: &str = "may|can";
const NULLABLE: &str = "may be null|can be null|or null|null or|if null|if not null|if non null|possibly null|nullable|\
                        null means|null for|null if|null to|null returns|null is|null ok|null permitted|null allowed";
/// After a demand, they open an exception to it.
const EXCEPTIONS: &str = "or|unless|except|if|when|otherwise|but|only|else";
/// Where such a value is explained, it is legal.
const SPECIAL_VALUES: &str = "negative|positive|zero|0|- 1|null|empty|otherwise";

impl Reader<'_> {
    /// `Unknown` if the text demands nothing that is understood.
    pub fn demands(&self, term: &Term, sentences: &[Vec<Token>]) -> Expr {
        let reader = self.about(term);
        let fragments = sentences.iter().flat_map(|sentence| fragments(self.scope, sentence)).collect_vec();
        let (mut stated, mut implied, mut has_special_value) = (Vec::new(), Vec::new(), false);
        for (index, (fragment, starts_sentence)) in fragments.iter().enumerate() {
            let before = index.checked_sub(1).filter(|_| !starts_sentence).map(|before| fragments[before].0);
            let is_conditional = before.is_some_and(|before| before.after("if|when|unless|for|otherwise").is_some())
                || fragments.get(index + 1).is_some_and(|(next, starts)| !starts && next.after(EXCEPTIONS).is_some());
            let demand = reader.demand(term, fragment, index == 0);
            let hint = || reader.hint(term, fragment, index == 0 || index == 1 && fragments[0].0.len() <= 2);
            match (demand.filter(|_| !is_conditional), hint().filter(|_| !is_conditional)) {
                (Some(demand), _) => stated.push(demand),
                (None, Some(hint)) => implied.push(hint),
                (None, None) => has_special_value |= fragment.have(SPECIAL_VALUES) && !fragment.have("0 -|zero -"),
            }
        }
        let all = Expr::all(stated.into_iter().chain(implied.into_iter().filter(|_| !has_special_value)));
        let is_nullable =
            fragments.iter().any(|(fragment, _)| fragment.have(NULLABLE) && !fragment.have("not be|never"));
        match term.is_null() {
            _ if all == Expr::Bool(true) => Expr::Unknown,
            Some(null) if is_nullable && !all.mentions(&Expr::Null) => Expr::any([null, all]),
            _ => all,
        }
    }

    /// With a verb: "it must be empty", "may not be null if the list is not empty", "key is not null".
    fn demand(&self, term: &Term, words: &[Token], is_first: bool) -> Option<Expr> {
        self.scope.step()?;
        if let Some((demand, condition)) = words.cuts("if|when|unless").first() {
            let applies = self.condition(condition).negated_if(words[demand.len()].is("unless"));
            return Some(Expr::any([!applies, self.demand(term, demand, is_first)?]));
        }
        let permissions = words.cuts(PERMISSIONS).into_iter().filter(|(_, rest)| rest.after("not|never").is_some());
        let mut modals = words.cuts(MODALS).into_iter().chain(permissions).collect_vec();
        modals.sort_by_key(|(start, _)| start.len());
        let Some((start, rest)) = modals.first().copied() else {
            let (name, rest) = *words.cuts("is").first()?;
            let is_result = term.expr == Expr::Result && name.skipping("the").are("result|return value|returned value");
            let is_own = is_result || name.skipping("which").is_empty() || self.value(name).as_ref() == Some(term);
            let constant = || self.qualities(term, rest.after("always")?);
            return self.hint(term, rest, false).or_else(constant).filter(|_| is_own && !is_first);
        };
        let subject = self.demanded_of(term, start, is_first)?;
        let is_negated = rest.after("not|never").is_some();
        let rest = rest.skipping("not|never|always");
        let whole = |words: &[Token]| {
            let code =
                || formula(self.scope, words.after("be|satisfy")?)?.truth().filter(|test| test.mentions(&term.expr));
            let each = || subject.apply(|term| Some(self.verb_phrase(term, words)?.negated_if(is_negated)));
            each().or_else(|| Some(code().or_else(|| self.predicate(&subject, words))?.negated_if(is_negated)))
        };
        // What is left out is a further demand, never an alternative.
        let shorter = rest.cuts(if is_negated { "or|nor|and" } else { "and|but" });
        whole(rest).or_else(|| {
            shorter.iter().rev().find_map(|(start, more)| {
                let further = self.demand(term, more, false).unwrap_or(Expr::Unknown);
                Some(Expr::all([whole(start).filter(|_| is_negated || !more.have("or"))?, further]))
            })
        })
    }

    fn demanded_of(&self, term: &Term, words: &[Token], is_first: bool) -> Option<Subject> {
        let words = words.skipping("and|but|so");
        let is_relative =
            words.before("which|that").is_some_and(|noun| noun.is_empty() || !noun.have("of|in|from|with"));
        let subject = if words.is_empty()
            || is_relative
            || words.skipping("the|this").are("value|argument|parameter")
            || words.are("this")
        {
            Subject::of(term)
        } else if words.skipping("the|all|its|each|whose").are(ELEMENTS) {
            Subject::elements(self, term, &words[words.len() - 1..])?
        } else if let Some(property) = self.scope.property(term, &words.skipping("the|whose").lower()) {
            Subject::of(&property)
        } else {
            // A description that runs into its demand: "the name to look for must not be null".
            let runs_on = is_first && !words.have("whose|which|that|where|and|of") && words.have("to");
            let is_about_term = |subject: &Subject| {
                subject.terms().is_none_or(|terms| terms.iter().any(|one| one.expr.mentions(&term.expr)))
            };
            self.subject(words).filter(is_about_term).or_else(|| runs_on.then(|| Subject::of(term)))?
        };
        Some(subject.each())
    }

    /// Without a verb: "not null", "> 0", "from 1 to 12", and in the opening words "the non-null key to look for".
    fn hint(&self, term: &Term, words: &[Token], is_opening: bool) -> Option<Expr> {
        let words = words.skipping("and|but");
        let is_constraint = words
            .have("not|non|never|positive|finite|than|least|most|between|from|range|or more|or greater|[")
            || words.iter().any(|word| relation(word).is_some() && !word.is("=|=="));
        if !is_constraint || words.have("positive") && words.have("negative") {
            return None;
        }
        let code = || formula(self.scope, words)?.truth().filter(|test| test.mentions(&term.expr));
        let forbidden =
            || Some(!term.is_null().filter(|_| words.are("null not permitted|null not allowed|null is not allowed"))?);
        let listed = self.qualities(term, words);
        let measured = || self.qualities(&self.scope.measure(term)?, words.skipping("of|with").after("length|size")?);
        listed
            .or_else(measured)
            .or_else(code)
            .or_else(forbidden)
            .or_else(|| self.attributes(term, words).filter(|_| is_opening))
    }

    /// "a positive number of seconds", "any non-null string", "a value between 0 and 1".
    fn attributes(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        // "The positive root" only says which of the two is meant.
        if term.expr == Expr::Result && words.after("the positive").is_some() {
            return None;
        }
        let words = naming::bare(words.skipping(ARTICLES).skipping("any|new"));
        if words.have(HEDGES) || words.cuts("or").iter().any(|(_, rest)| rest.after("equal").is_none()) {
            return None;
        }
        let noun_end = words.iter().position(|word| word.is(PREPOSITIONS) || !word.is_word()).unwrap_or(words.len());
        if noun_end > 0 && words.after("non|positive|strictly|finite").is_none() {
            let is_one_noun = noun_end <= 2 && !words[noun_end - 1].lower.ends_with('s');
            return self.range(term, &words[noun_end..]).filter(|_| is_one_noun);
        }
        let is_plural =
            words[..noun_end].iter().take(4).any(|word| word.lower.ends_with('s') && !word.lower.ends_with("ss"));
        let mut rest = words;
        let mut tests = Vec::new();
        while let Some(adjective) = rest.skipping("strictly").skipping("non").get(..1) {
            let is_negated = rest.after("non").is_some();
            let test = self.adjective(term, adjective).filter(|_| is_negated || adjective.are("positive|finite"));
            let Some(test) = test else { break };
            tests.push(test.negated_if(is_negated));
            rest = &rest.skipping("strictly").skipping("non")[1..];
        }
        // "The non-null keys" speaks of the elements, and "the positive pattern" of no number.
        let is_of_elements = is_plural && term.is_reference();
        (!tests.is_empty() && !is_of_elements && rest.after("infinity").is_none()).then(|| Expr::all(tests))
    }
}

/// The pieces between punctuation, and the remarks in parentheses. The first of a sentence is marked.
fn fragments<'w>(scope: &Scope, sentence: &'w [Token]) -> Vec<(&'w [Token], bool)> {
    let is_mark = |words: &[Token]| words.skipping("both").are("inclusive|exclusive|included|excluded");
    let is_operand =
        |next: &Token| next.is_glued || next.is_code || next.is_number() || scope.parameter(&next.text).is_some();
    let mut found = Vec::new();
    let (mut start, positions) = (0, sentence.outer_positions());
    for (index, at) in positions.iter().copied().enumerate() {
        let (token, end) = (&sentence[at], positions.get(index + 1).copied().unwrap_or(sentence.len()));
        let is_dash = token.is("-|--|—")
            && !token.is_glued
            && !token.is_code
            && sentence.get(end).is_some_and(|next| !is_operand(next));
        let remark = sentence[at..end].remark().map(|(_, inner)| inner).filter(|_| !token.is_glued);
        let follows_range = sentence[start..at].before("in|range|interval|be").is_some();
        if token.is(",|;|:") && !is_mark(&sentence[end..(end + 1).min(sentence.len())]) || is_dash {
            found.push(&sentence[start..at]);
            start = end;
        } else if let Some(remark) = remark.filter(|remark| !is_mark(remark) && !follows_range) {
            found.push(&sentence[start..at]);
            found.extend(fragments(scope, remark).into_iter().map(|(fragment, _)| fragment));
            start = end;
        }
    }
    found.push(&sentence[start..]);
    found
        .into_iter()
        .filter(|fragment| !fragment.is_empty())
        .enumerate()
        .map(|(index, one)| (one, index == 0))
        .collect()
}
