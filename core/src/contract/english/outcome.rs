//! What a `@return` tag promises: "true if it is empty", "the name, or null if the key is null", "never null".

use itertools::Itertools;

use super::Reader;
use super::condition::IF;
use super::formula::formula;
use super::naming::{self, ARTICLES};
use super::tokens::Token;
use super::words::{HEDGES, Words};
use crate::contract::term::{BOOLEAN, Term};
use crate::contract::{Case, Expr, Relation};
use crate::model::Type;

const OTHERWISE: &str = "otherwise|else|if not|if it is not|if it does not|in all other cases";
const JOINTS: &str = ",|;|:|(|or|and|otherwise|else";
/// The most tokens that a value such as "a value less than zero" takes.
const LONGEST_VALUE: usize = 9;

/// One "X if C" of a sentence.
struct Branch<'a> {
    property: Expr,
    /// `None` for "otherwise".
    condition: Option<&'a [Token]>,
    /// By "if and only if".
    is_two_way: bool,
}

impl Reader<'_> {
    pub fn cases(&self, sentences: &[Vec<Token>]) -> Vec<Case> {
        let Some(first) = sentences.first().map(|first| first.skipping("returns|return")) else { return Vec::new() };
        let always = |property: Expr| {
            Some(Case { guard: Expr::Bool(true), property: property.necessary()?, is_otherwise: false })
        };
        let plain = first.skipping("always").trimming("always|,|( always )");
        if let Some(property) = self.promised(plain, false).filter(|_| sentences.len() == 1) {
            return always(property).into_iter().collect();
        }
        let (default, mut branches) = self.branches(first);
        if let (Some(condition), Some(property)) = (first.after("whether or not|whether"), self.scope.result().truth())
        {
            branches = vec![Branch { property, condition: Some(condition.trimming("or not")), is_two_way: true }];
        }
        let further =
            sentences[1..].iter().flat_map(|sentence| self.branches(sentence.skipping("returns|return|will be")).1);
        let branches = branches.into_iter().chain(further).collect_vec();
        let is_all_read = sentences.len() == 1 || branches.last().is_some_and(|last| last.condition.is_none());
        let cases = self.exclusive(&branches, default, is_all_read);
        if cases.is_empty() && branches.is_empty() && !first.have(IF) {
            return always(self.demands(&self.scope.result(), sentences)).into_iter().collect();
        }
        cases
    }

    /// The value that stands before all branches, if it is understood, and the branches.
    fn branches<'w>(&self, words: &'w [Token]) -> (Option<Expr>, Vec<Branch<'w>>) {
        // Each value starts at a joint and ends at its "if" or "otherwise"; a condition runs up to the next value.
        let mut found: Vec<(usize, Expr, Option<usize>)> = Vec::new();
        let starts = (0..words.len()).filter(|at| *at == 0 || words[at - 1].is(JOINTS));
        for start in starts {
            let value = (start + 1..=words.len().min(start + LONGEST_VALUE)).rev().find_map(|end| {
                let rest = words[end..].skipping(",");
                let follows_otherwise = words[..start].trimming(",").before("otherwise|else").is_some();
                let condition = match rest.after(OTHERWISE) {
                    Some([]) => None,
                    _ if follows_otherwise && rest.is_empty() => None,
                    _ => Some(words.len() - words[end..].after(IF).or_else(|| words[end..].after("for"))?.len()),
                };
                let value = words[start..end].skipping("returns|return|is");
                let is_named = condition.is_some() && !words[end].is("for");
                Some((self.promised(value, is_named || condition.is_none())?, condition))
            });
            found.extend(value.map(|(property, condition)| (start, property, condition)));
        }
        let ends = found.iter().skip(1).map(|(start, ..)| *start).chain([words.len()]).collect_vec();
        let lead = found.first().map(|(start, ..)| words[..*start].trimming(JOINTS));
        let default =
            lead.filter(|lead| !lead.is_empty()).map(|lead| self.promised(lead, false).unwrap_or(Expr::Unknown));
        let branch = |((_, property, condition), end): ((usize, Expr, Option<usize>), usize)| {
            let is_two_way = condition.is_some_and(|from| words[..from].before("only if|iff").is_some());
            let condition = condition.map(|from| {
                let condition = words[from.min(end)..end].trimming(JOINTS);
                let closing = condition.outer_positions().into_iter().find(|at| condition[*at].is(")"));
                let condition = closing.map_or(condition, |closing| &condition[..closing]);
                // What follows these belongs to a value that was not understood.
                let own = condition.cuts(";").first().map_or(condition, |(own, _)| own);
                if own.have("otherwise|else|, if") { &[] } else { own }
            });
            Branch { property, condition, is_two_way }
        };
        (default, found.into_iter().zip(ends).map(branch).collect())
    }

    fn exclusive(&self, branches: &[Branch], default: Option<Expr>, is_all_read: bool) -> Vec<Case> {
        let mut reader = self.clone();
        let mut stated: Vec<(Expr, Expr)> = Vec::new();
        let mut otherwise = default;
        for Branch { property, condition, .. } in branches {
            let Some(words) = condition else {
                otherwise = Some(property.clone());
                continue;
            };
            // "`name` if it is not null"
            let named = self.scope.parameters.iter().find(|parameter| property.mentions(&parameter.term.expr));
            reader = named.map_or(reader.clone(), |parameter| reader.about(&parameter.term));
            let guard = reader.condition(words);
            stated.push((
                if self.may_speak_of_afterwards(&guard, property, words) { Expr::Unknown } else { guard },
                property.clone(),
            ));
        }
        // By convention "true if" also means "false if not".
        let is_verdict = branches.len() == 1 && self.scope.result().ty == BOOLEAN && otherwise.is_none() && is_all_read;
        if let Some(first) = branches.first()
            && (first.is_two_way || is_verdict)
        {
            otherwise = Some(!first.property.clone());
        }

        let mut cases: Vec<Case> = Vec::new();
        for (guard, property) in &stated {
            let Some(guard) = guard.clone().sufficient() else { continue };
            let is_otherwise =
                matches!(&cases[..], [only] if (!only.guard.clone()).sufficient().as_ref() == Some(&guard));
            cases.extend(property.clone().necessary().map(|property| Case { guard, property, is_otherwise }));
        }
        let rest = Expr::all(stated.into_iter().map(|(guard, _)| !guard));
        let is_open = cases.last().is_some_and(|last| !last.is_otherwise) && rest.is_complete();
        if let (true, Some(guard), Some(property)) = (is_open, rest.sufficient(), otherwise.and_then(Expr::necessary)) {
            cases.push(Case { guard, property, is_otherwise: true });
        }
        cases
    }

    /// Of a method that changes things, "true if the door is open" may tell what it achieved.
    fn may_speak_of_afterwards(&self, guard: &Expr, property: &Expr, words: &[Token]) -> bool {
        let is_verdict = self.scope.result().truth().is_some() && property.mentions(&Expr::Result);
        let is_about_receiver = guard.mentions(&Expr::Receiver);
        is_verdict
            && is_about_receiver
            && !self.scope.only_reads(self.scope.class, self.scope.method)
            && !words.have("already|empty")
    }

    /// What the result is like if the words name it. A noun is taken for an argument only in a branch of its own.
    fn promised(&self, words: &[Token], is_branch: bool) -> Option<Expr> {
        let result = self.scope.result();
        let itself = words.before("itself|unchanged");
        let words = itself.unwrap_or(words).trimming(",");
        if words.have(HEDGES) {
            return None;
        }
        if let Some(receiver) = naming::receiver(self.scope, words).filter(|_| words.after("this").is_some()) {
            // "This date" may be a copy, but hardly "this" or "this builder".
            let is_same = words.skipping("this").is_empty() || words.have("builder|instance|object");
            let can_be = self.scope.program.is_assignable(&receiver.ty, &result.ty) && result.is_reference();
            return (is_same && can_be).then(|| Expr::Result.compare(Relation::Equal, Expr::Receiver));
        }
        if let ([only], true) = (&self.scope.parameters[..], words.are("its argument|the argument")) {
            return self.equal_to(&result, &only.term, true);
        }
        let described = words.skipping(ARTICLES).skipping("new|immutable|unmodifiable");
        if let Some(noun) = described.after("empty").filter(|noun| noun.len() <= 2 && noun.iter().all(Token::is_word)) {
            return self.scope.is_empty(&result).filter(|_| !noun.have("or|and|for"));
        }
        if let Some((_, content)) = words.cuts("containing only|containing").first() {
            let is_element = |term: &Term| matches!(term.expr, Expr::Argument(index) if matches!(self.scope.method.parameters[index], Type::Variable(_)));
            return self.scope.query(&result, "contains", &[self.value(content).filter(is_element)?])?.truth();
        }
        if words.are("nan|negative|positive|non null")
            || described.after("negative|positive|non negative|value|number|integer").is_some()
        {
            let test = self.qualities(&result, words).filter(|_| is_branch);
            if test.is_some() {
                return test;
            }
        }
        // "NOT_FOUND (-1)"
        let value = formula(
            self.scope,
            words
                .remark()
                .filter(|(_, remark)| remark.last().is_some_and(Token::is_number))
                .map_or(words, |(name, _)| name)
                .skipping("the value"),
        )?;
        self.equal_to(&result, &value, is_branch || itself.is_some() || words.iter().all(|word| word.is_code))
    }

    fn equal_to(&self, result: &Term, value: &Term, is_marked: bool) -> Option<Expr> {
        let is_literal = value.expr.parts().len() == 1 && !matches!(value.expr, Expr::Argument(_));
        let is_sure = match value.expr {
            // A bare "value" is more often a description than a name. The same type variable leaves no doubt.
            Expr::Argument(index) => {
                let declared = &self.scope.method.parameters[index];
                is_marked && !matches!(declared, Type::Array(_))
                    || matches!(declared, Type::Variable(_)) && *declared == self.scope.method.returns
            }
            _ => {
                !value.expr.asks()
                    || value.truth().is_some() && self.scope.only_reads(self.scope.class, self.scope.method)
            }
        };
        // Reals that are computed in another order differ in their last digits.
        let is_exact = !result.is_real() && !value.is_real() || is_literal;
        match value.truth() {
            _ if !is_sure || !is_exact => None,
            Some(test) if !is_literal && !matches!(value.expr, Expr::Argument(_)) => {
                let result = result.truth()?;
                Some(Expr::any([Expr::all([result.clone(), test.clone()]), Expr::all([!result, !test])]))
            }
            _ => result.compare(Relation::Equal, value),
        }
    }
}
