//! Whole conditions: clauses joined by "and" and "or", of which some may not be understood.

use super::Reader;
use super::formula::{formula, relation};
use super::predicate::VERBS;
use super::subject::Subject;
use super::tokens::Token;
use super::words::{HEDGES, NEGATIONS, PREPOSITIONS, Words};
use super::{naming, quality};
use crate::contract::Expr;

pub const IF: &str = "if and only if|iff|if|whenever|when|in case";
const RESTATEMENTS: &str = ", i.e. ,|, i.e.|i.e. ,|i.e.|, that is ,|, that is|that is ,";

impl Reader<'_> {
    /// Unknown parts stay in the result, so that the caller can tell what still follows.
    pub fn condition(&self, words: &[Token]) -> Expr {
        let words = words.trimming(",|;|:");
        let alternatives = words.pieces("; or if|; or|; if|;|, or if|or if|, if|, or when|or when");
        let mut reader = self.clone();
        // "A or if B, and C" may mean either grouping.
        if words.is_empty() || alternatives.len() > 1 && words.have(", and") {
            return Expr::Unknown;
        }
        let last = alternatives.len().saturating_sub(1);
        Expr::any(alternatives.into_iter().enumerate().map(|(index, words)| {
            let conjuncts = words.skipping(IF).pieces(", and if|, and|and if");
            let is_before_or = index < last && conjuncts.len() == 1;
            Expr::all(conjuncts.into_iter().map(|words| reader.chain(words, is_before_or)))
        }))
    }

    /// Takes the longest clause that can be read, again and again. Each one's subject is the next one's "it".
    fn chain(&mut self, mut words: &[Token], is_before_or: bool) -> Expr {
        if let Some((stated, restated)) = words.cuts(RESTATEMENTS).first() {
            let stated = self.chain(stated, false);
            return if stated.is_complete() { stated } else { self.chain(restated.skipping(IF), false) };
        }
        let mut groups = vec![Vec::new()];
        let (mut subject, mut previous): (Option<Subject>, &[Token]) = (None, &[]);
        let (mut has_and, mut has_or, mut is_open) = (false, false, false);
        while !words.is_empty() {
            let known = subject.or_else(|| Subject::implied(self.scope).filter(|_| previous.is_empty()));
            let (end, read) = words.longest_piece(",|or|and|but", |words| {
                let read = |words| self.remarked_clause(known.as_ref(), words);
                read(words).or_else(|| read(words.after("either")?))
            });
            let (test, new_subject) = read.unwrap_or((Expr::Unknown, None));
            let piece = &words[..end];
            let has_verb = piece.iter().any(|word| word.is(VERBS) || relation(word).is_some());
            // What is not understood may limit its neighbours, or belong to them.
            let is_unknown = test == Expr::Unknown;
            if is_unknown && (piece.have(HEDGES) || !has_verb && previous.have(NEGATIONS)) {
                return Expr::Unknown;
            }
            groups.last_mut().expect("there is a group").push(if is_open { Expr::Unknown } else { test });
            is_open = is_unknown && !has_verb && (is_open || piece.have(PREPOSITIONS) && previous.is_empty());
            if let Some([term]) = new_subject.as_ref().and_then(Subject::terms).as_deref() {
                *self = self.about(term);
            } else {
                self.topic = None;
            }
            (subject, previous) = (new_subject, piece);

            // A comma stands for the next "or"; before anything else it opens a remark that may limit all.
            let joint = words[end..].skipping(",");
            let next = joint.cuts("or|and|but").first().map(|(start, _)| joint[start.len()].is("or"));
            match next.or(is_before_or.then_some(true)) {
                _ if joint.is_empty() => {}
                Some(true) => {
                    has_or = true;
                    groups.push(Vec::new());
                }
                Some(false) => has_and = true,
                None if joint.after("since|because|as|which").is_some() => break,
                None => return Expr::Unknown,
            }
            words = joint.skipping("or|and|but").skipping("else");
        }
        let whole = Expr::any(groups.into_iter().map(Expr::all));
        if has_and && has_or && !whole.is_complete() || previous.is_empty() { Expr::Unknown } else { whole }
    }

    /// "is out of range (index < 0 || index >= size())", "is null (the default)".
    fn remarked_clause(&self, previous: Option<&Subject>, words: &[Token]) -> Option<(Expr, Option<Subject>)> {
        self.clause(previous, words).or_else(|| {
            let (stated, remark) = words.remark().or_else(|| words.cuts(":").pop())?;
            if let Some(clause) = self.clause(previous, stated) {
                return (!remark.have(HEDGES) && !remark.have("and|or|not")).then_some(clause);
            }
            let is_restatement = stated.is_empty() || remark.after(RESTATEMENTS).is_some();
            let test = match self.condition(remark.skipping(RESTATEMENTS)) {
                test if is_restatement && test.is_complete() => test,
                _ if stated.before("out of range|out of bounds|invalid|illegal").is_none() => return None,
                // The remark may give the bad values or the good ones.
                outside @ Expr::Any(_) => outside,
                inside @ Expr::All(_) => !inside,
                _ => return None,
            };
            Some((test, None))
        })
    }

    fn clause(&self, previous: Option<&Subject>, words: &[Token]) -> Option<(Expr, Option<Subject>)> {
        let starts_predicate = |at: &usize| words[*at].is(VERBS) || quality::relation(&words[*at..]).is_some();
        let full = words.outer_positions().into_iter().filter(starts_predicate).take(2).find_map(|at| {
            let subject = self.subject(words[..at].trimming("already|currently|still"))?;
            Some((self.predicate(&subject, &words[at..])?, Some(subject)))
        });
        let code = || {
            let failed = words.skipping("the condition").before("is not satisfied|does not hold");
            let test = formula(self.scope, failed.unwrap_or(words))?.truth()?.negated_if(failed.is_some());
            test.parts().iter().any(|part| matches!(part, Expr::Argument(_) | Expr::Receiver)).then_some((test, None))
        };
        // "... or is empty", "... or > 10"
        let elliptic = || {
            let test = self.predicate(previous?, words).or_else(|| previous?.apply(|term| self.qualities(term, words)));
            Some((test?, previous.cloned()))
        };
        full.or_else(code).or_else(elliptic).or_else(|| self.terse_clause(words))
    }

    /// Without a verb: "null input", "index negative".
    fn terse_clause(&self, words: &[Token]) -> Option<(Expr, Option<Subject>)> {
        let words = words.skipping("a|an");
        let adjectives = "null|empty|negative";
        let leading = words.after(adjectives).map(|noun| (noun, &words[..1]));
        let (noun, adjective) = leading.or_else(|| words.before(adjectives).map(|noun| words.split_at(noun.len())))?;
        let term = match noun.before("input") {
            // The input is the first argument, whatever else has its type.
            Some(kind) if self.scope.parameter("input").is_none() => {
                let first = self.scope.parameters.first()?;
                let fits =
                    kind.is_empty() || naming::of_kind(self.scope, kind).iter().any(|one| one.name == first.name);
                fits.then(|| first.term.clone())?
            }
            _ => self.value(noun).filter(|term| matches!(term.expr, Expr::Argument(_)))?,
        };
        Some((self.adjective(&term, adjective)?, Some(Subject::of(&term))))
    }
}
