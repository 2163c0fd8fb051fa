//! The grammar of Javadoc's English. Each rule reads all of its words or none, and builds only well-typed conditions.

mod condition;
mod elements;
mod formula;
mod naming;
mod outcome;
mod predicate;
mod quality;
mod range;
mod requirement;
mod subject;
mod tokens;
mod value;
mod words;

use condition::IF;
pub use tokens::{Token, sentences};
use words::Words;

use super::scope::Scope;
use super::term::Term;
use super::{Case, Expr};

#[derive(Clone)]
struct Reader<'a> {
    scope: &'a Scope<'a>,
    /// What "it" means.
    topic: Option<Term>,
}

impl<'a> Reader<'a> {
    fn new(scope: &'a Scope) -> Reader<'a> {
        Reader { scope, topic: None }
    }

    fn about(&self, term: &Term) -> Reader<'a> {
        Reader { scope: self.scope, topic: Some(term.clone()) }
    }
}

/// When the value that a `@param` tag describes is legal.
pub fn requirement(scope: &Scope, sentences: &[Vec<Token>], parameter: &Term) -> Expr {
    let demands = Reader::new(scope).demands(parameter, sentences);
    scope.step().map_or(Expr::Unknown, |()| demands)
}

/// What a `@return` tag promises.
pub fn outcome(scope: &Scope, sentences: &[Vec<Token>]) -> Vec<Case> {
    let cases = Reader::new(scope).cases(sentences);
    scope.step().map_or(Vec::new(), |()| cases)
}

/// When the exception of a `@throws` tag is due.
pub fn cause(scope: &Scope, sentences: &[Vec<Token>]) -> Expr {
    let Some((first, others)) = sentences.split_first() else { return Expr::Unknown };
    let is_limited = others.iter().any(|other| other.have("unless|except|only|may|might|however|optional|not thrown"));
    if is_limited || first.have("( optional") {
        return Expr::Unknown;
    }
    let reader = Reader::new(scope);
    let words = first.skipping("is thrown|will be thrown|thrown");
    let cause = if words.are("always|always thrown") {
        Expr::Bool(true)
    } else if let Some(exemption) = words.after("unless") {
        !reader.condition(exemption)
    } else {
        reader.condition(words.skipping(IF).skipping(":|;|for|on"))
    };
    let further = others.iter().filter_map(|other| other.skipping("also|or|thrown").after(IF));
    let causes = Expr::any([cause].into_iter().chain(further.map(|words| reader.condition(words))));
    scope.step().map_or(Expr::Unknown, |()| causes)
}
