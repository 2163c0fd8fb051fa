//! Ranges: "between 1 and 12", "in [0, size)", "outside the range 0 to 59 (inclusive)".

use super::Reader;
use super::formula::formula;
use super::tokens::Token;
use super::words::Words;
use crate::contract::term::Term;
use crate::contract::{Expr, Relation};

const NOUNS: &str = "the|a|valid|legal|allowed|permitted|closed|range|interval|bounds|of|:";

impl Reader<'_> {
    pub fn range(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        let outside = words.after("outside of|outside|out of");
        let rest = outside.or_else(|| words.after("in between|in|within|inside")).unwrap_or(words);
        // "the valid range of this list: [0, size)"
        let rest =
            rest.cuts(":").last().filter(|(noun, _)| noun.have("range|interval")).map_or(rest, |(_, range)| range);
        let code = formula(self.scope, rest.skipping(NOUNS)).and_then(|code| code.truth());
        if let Some(within) =
            code.filter(|code| words.have("range") && matches!(code, Expr::All(_)) && code.mentions(&term.expr))
        {
            return Some(within.negated_if(outside.is_some()));
        }
        let is_introduced = rest.len() < words.len() || words.after("between|from|[").is_some();
        let [low, high] = is_introduced
            .then(|| bounds(rest.skipping(NOUNS).trimming("range|interval"), words.have("in between")))??;
        let reader = self.about(term);
        let above = if low.1 { Relation::AtLeast } else { Relation::Greater };
        let below = if high.1 { Relation::AtMost } else { Relation::Less };
        let within =
            [(above, low.0), (below, high.0)].map(|(relation, bound)| term.compare(relation, &reader.value(bound)?));
        // Only a bracket shows where a bound that is not understood ends.
        let is_understood =
            within[0].is_some() && (within[1].is_some() || rest.before(")|]").is_some() && rest.have("["));
        is_understood.then(|| Expr::all(within.map(|test| test.unwrap_or(Expr::Unknown))).negated_if(outside.is_some()))
    }
}

/// The words for each end, and whether it belongs to the range. It does, unless they say otherwise.
fn bounds(words: &[Token], is_between: bool) -> Option<[(&[Token], bool); 2]> {
    if let [open, inner @ .., close] = words
        && open.is("[|(")
        && close.is("]|)")
        && let [(low, high)] = inner.cuts(",|..|...|;")[..]
    {
        return Some([(low, open.is("[")), (high, close.is("]"))]);
    }
    let between = words.after("between").or(is_between.then_some(words));
    let joints = if between.is_some() { "and" } else { "up to|to|through|..|...|-" };
    let rest = between.unwrap_or(words.skipping("from"));
    let (low, high) = rest.cuts(joints).into_iter().find(|(low, _)| !low.is_empty())?;
    let ((low, low_mark), (high, high_mark)) = (marked(low), marked(high));
    // One mark at the end speaks of both ends of "between", but "from 0 to n (exclusive)" includes 0.
    let shared = high_mark.filter(|_| between.is_some());
    Some([(low, low_mark.or(shared).unwrap_or(true)), (high, high_mark.unwrap_or(true))])
}

fn marked(bound: &[Token]) -> (&[Token], Option<bool>) {
    let bound = bound.trimming(",");
    let (rest, mark) = bound.remark().unwrap_or(bound.split_at(bound.len().saturating_sub(1)));
    let rest = rest.trimming("both|,");
    match mark.skipping("both") {
        mark if mark.are("inclusive|included|inclusively") => (rest, Some(true)),
        mark if mark.are("exclusive|excluded|exclusively") => (rest, Some(false)),
        _ => (bound, None),
    }
}
