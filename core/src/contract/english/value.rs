//! Values that are named by way of others: "its length", "the size of this list", "the sum of a and b".

use super::elements::ELEMENTS;
use super::naming::{self, ARTICLES};
use super::tokens::Token;
use super::words::Words;
use super::{Reader, formula};
use crate::contract::Expr;
use crate::contract::term::{STRING, Term};
use crate::model::Type;

impl Reader<'_> {
    pub fn derived_value(&self, words: &[Token]) -> Option<Term> {
        if words.are("it") {
            return self.topic.clone();
        }
        if words.skipping(ARTICLES).are("empty string") {
            return Some(Term::new(Expr::Text(String::new()), Type::named(STRING)));
        }
        (self.calculation(words).or_else(|| self.property(words)))
            .or_else(|| naming::receiver(self.scope, words))
            .or_else(|| self.own_property(words))
            .or_else(|| formula::formula(self.scope, words.after("the value|the constant|the")?))
    }

    fn calculation(&self, words: &[Token]) -> Option<Term> {
        let bare = words.skipping("the");
        if let Some(operands) = bare.after("sum of|product of") {
            let (left, right) = *operands.cuts("and").first()?;
            return self.value(left)?.arithmetic(if bare[0].is("sum") { "+" } else { "*" }, &self.value(right)?);
        }
        if let Some(operand) = bare.after("absolute value of") {
            return Term::math("abs", &[self.value(operand)?]);
        }
        let (left, right) = *words.cuts("plus|minus|+|-").last()?;
        let symbol = &words[left.len()];
        // A hyphen joins words, or the ends of a range.
        if symbol.is("-") && symbol.is_glued && (right.first()?.is_word() || left.last()?.is_number()) {
            return None;
        }
        let right = self.value(right)?;
        self.value(left)?.arithmetic(if symbol.is("plus|+") { "+" } else { "-" }, &right)
    }

    fn property(&self, words: &[Token]) -> Option<Term> {
        let of = |owner: &Term, name: &[Token]| {
            let name = name.skipping("the").skipping("current");
            if name.after("number of").is_some_and(|counted| counted.are(ELEMENTS)) {
                return self.scope.measure(owner);
            }
            if name.are("value") && owner.primitive().is_some() {
                return Some(owner.clone());
            }
            self.getter(owner, name)
        };
        if let Some(name) = words.after("its") {
            return of(self.topic.as_ref()?, name);
        }
        let owned =
            words.cuts("'s").into_iter().chain(words.cuts("of|in").into_iter().map(|(name, owner)| (owner, name)));
        let compound = words.before("length|size").map(|owner| words.split_at(owner.len()));
        owned.chain(compound).find_map(|(owner, name)| of(&self.value(owner)?, name))
    }

    /// "The balance" is the receiver's, unless it might be what the call is given or gives.
    fn own_property(&self, words: &[Token]) -> Option<Term> {
        let name = words.after("the")?.skipping("current");
        let noun = &name.last()?.lower;
        let is_about_call = self.scope.method.name.to_lowercase().contains(noun)
            || self.scope.parameters.iter().any(|parameter| {
                parameter.name.to_lowercase().contains(noun) || parameter.description.lower().contains(noun)
            });
        self.getter(&self.scope.receiver()?, name).filter(|_| !is_about_call || words.have("current"))
    }

    fn getter(&self, owner: &Term, name: &[Token]) -> Option<Term> {
        let spelled = match name {
            [word] if word.is_code => word.text.clone(),
            _ => name.lower(),
        };
        let short = spelled.replace("maximum", "max").replace("minimum", "min");
        let is_name = !name.is_empty() && name.iter().all(Token::is_word);
        is_name.then(|| self.scope.property(owner, &spelled).or_else(|| self.scope.property(owner, &short)))?
    }
}
