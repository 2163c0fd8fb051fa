//! Reads code in a comment: `index < 0 || index >= size()`, `0 <= p <= 1`, `Integer.MAX_VALUE - 1`.

use super::tokens::Token;
use super::words::Words;
use crate::contract::scope::Scope;
use crate::contract::term::{BOOLEAN, STRING, Term};
use crate::contract::{Expr, Relation};
use crate::model::{ClassName, Primitive, Type};

const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub fn relation(token: &Token) -> Option<Relation> {
    Some(match &*token.lower {
        "<" => Relation::Less,
        "<=" => Relation::AtMost,
        "=" | "==" => Relation::Equal,
        "!=" => Relation::Unequal,
        ">=" => Relation::AtLeast,
        ">" => Relation::Greater,
        _ => return None,
    })
}

/// `None` unless all the tokens are one well-typed expression.
pub fn formula(scope: &Scope, tokens: &[Token]) -> Option<Term> {
    let mut parser = Parser { scope, rest: tokens };
    parser.junction(false).filter(|_| parser.rest.is_empty())
}

struct Parser<'a> {
    scope: &'a Scope<'a>,
    rest: &'a [Token],
}

impl<'a> Parser<'a> {
    fn next_if(&mut self, accepts: impl Fn(&Token) -> bool) -> Option<&'a Token> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| accepts(first))?;
        self.rest = rest;
        Some(first)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.next_if(|token| token.lower == symbol).is_some()
    }

    fn junction(&mut self, is_all: bool) -> Option<Term> {
        let operand = |parser: &mut Self| if is_all { parser.comparison() } else { parser.junction(true) };
        let mut left = operand(self)?;
        while self.eat(if is_all { "&&" } else { "||" }) {
            left = Term::new(Expr::join(is_all, [left.truth()?, operand(self)?.truth()?]), BOOLEAN);
        }
        Some(left)
    }

    /// A chain means what it does in mathematics.
    fn comparison(&mut self) -> Option<Term> {
        let mut left = self.bits()?;
        if self.eat("instanceof") {
            let class = self.class()?;
            return Some(Term::new(instance_of(self.scope, &left, class)?, BOOLEAN));
        }
        let mut links = Vec::new();
        while let Some(symbol) = self.next_if(|token| relation(token).is_some()) {
            let right = self.bits()?;
            links.push(left.compare(relation(symbol)?, &right)?);
            left = right;
        }
        Some(if links.is_empty() { left } else { Term::new(Expr::all(links), BOOLEAN) })
    }

    /// One operation at most, as writers and Java disagree on how they bind. `^` is more often a power.
    fn bits(&mut self) -> Option<Term> {
        let left = self.sum()?;
        let is_xor = self.scope.method.name.to_lowercase().contains("xor");
        let is_operator =
            |token: &Token| ["<<", ">>", ">>>", "&", "|"].contains(&&*token.text) || is_xor && token.is("^");
        match self.next_if(is_operator) {
            Some(operator) => left.bitwise(&operator.text, &self.sum()?),
            None => Some(left),
        }
    }

    fn sum(&mut self) -> Option<Term> {
        self.operations("+|-", |parser| parser.operations("*|/|%", Self::unary))
    }

    fn operations(&mut self, operators: &str, operand: fn(&mut Self) -> Option<Term>) -> Option<Term> {
        let mut left = operand(self)?;
        while let Some(operator) = self.next_if(|token| token.is(operators)) {
            let right = operand(self)?;
            // A writer's `1/2` is rarely Java's, and `28-31` is a range.
            if operator.is("/|-") && matches!((&left.expr, &right.expr), (Expr::Integer(_), Expr::Integer(_))) {
                return None;
            }
            left = left.arithmetic(&operator.text, &right)?;
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Term> {
        if self.eat("!") {
            return Some(Term::new(!self.unary()?.truth()?, BOOLEAN));
        }
        if self.eat("-") {
            let value = self.unary()?;
            return match value.expr {
                Expr::Integer(value) => Some(Term::integer(-value)),
                Expr::Real(real) => Some(Term::new(Expr::Real(-real), value.ty)),
                _ => Term::integer(0).arithmetic("-", &value),
            };
        }
        self.eat("+");
        let mut term = self.primary()?;
        loop {
            term = if self.eat(".") {
                self.member(&term)?
            } else if self.next_if(|token| token.is("[") && token.is_glued).is_some() {
                let index = self.sum().filter(|index| index.primitive() <= Some(Primitive::Int) && self.eat("]"))?;
                let Type::Array(element) = term.ty else { return None };
                Term::new(Expr::Element(Box::new(term.expr), Box::new(index.number()?)), *element)
            } else {
                return Some(term);
            };
        }
    }

    fn primary(&mut self) -> Option<Term> {
        if self.eat("(") {
            return self.junction(false).filter(|_| self.eat(")"));
        }
        if self.eat("|") {
            return Term::math("abs", &[self.sum().filter(|_| self.eat("|"))?]);
        }
        let first = self.rest.first()?;
        let is_call = self.rest.get(1).is_some_and(|next| next.is("(") && next.is_glued);
        let parameter = self.scope.parameter(&first.text).filter(|_| !is_call).map(|parameter| parameter.term.clone());
        let simple = parameter.or_else(|| literal(first)).or_else(|| self.scope.constant(None, &first.text));
        if let Some(term) = simple.or_else(|| self.scope.receiver().filter(|_| first.is("this"))) {
            self.rest = &self.rest[1..];
            return Some(term);
        }
        if let Some(class) = self.class() {
            return self.eat(".").then(|| self.static_member(&class))?;
        }
        if is_call && first.is("abs|min|max") {
            return self.static_member(&ClassName::new("java.lang.Math"));
        }
        let is_field = first.is_code || first.is("size|length");
        (is_call || is_field).then(|| self.member(&self.scope.receiver()?))?
    }

    /// The longest run of dotted names that is a class.
    fn class(&mut self) -> Option<ClassName> {
        let is_part = |(index, token): &(usize, &Token)| if index % 2 == 0 { token.is_word() } else { token.is(".") };
        let length = self.rest.iter().enumerate().take_while(is_part).count();
        let (end, class) = (1..=length).rev().find_map(|end| {
            let name: String = self.rest[..end].iter().map(|token| &*token.text).collect();
            Some((end, self.scope.class_named(&name)?))
        })?;
        self.rest = &self.rest[end..];
        Some(class)
    }

    fn static_member(&mut self, class: &ClassName) -> Option<Term> {
        let name = self.next_if(Token::is_word)?;
        match (class.as_str(), self.arguments()?) {
            (_, None) => self.scope.constant(Some(class), &name.text),
            ("java.lang.Math", Some(arguments)) => Term::math(&name.text, &arguments),
            ("java.lang.Double" | "java.lang.Float", Some(arguments)) if name.is("isnan|isinfinite|isfinite") => {
                Some(Term::new(arguments.first()?.real_test(&name.text)?, BOOLEAN))
            }
            _ => None,
        }
    }

    /// Comments mix up `length` and `length()`, and name a field for its getter.
    fn member(&mut self, target: &Term) -> Option<Term> {
        let name = &self.next_if(Token::is_word)?.text;
        let arguments = self.arguments()?.unwrap_or_default();
        let getter = || self.scope.property(target, name).filter(|_| arguments.is_empty());
        self.scope.query(target, name, &arguments).or_else(getter)
    }

    /// The inner `None` where no parenthesis follows.
    fn arguments(&mut self) -> Option<Option<Vec<Term>>> {
        if self.next_if(|token| token.is("(") && token.is_glued).is_none() {
            return Some(None);
        }
        let mut arguments = Vec::new();
        while !self.eat(")") {
            arguments.push(self.junction(false)?);
            self.eat(",");
        }
        Some(Some(arguments))
    }
}

/// The class that all the tokens name.
pub fn class(scope: &Scope, tokens: &[Token]) -> Option<ClassName> {
    let mut parser = Parser { scope, rest: tokens.trimming("object|instance") };
    parser.class().filter(|_| parser.rest.is_empty())
}

/// Only where the test can both pass and fail.
pub fn instance_of(scope: &Scope, term: &Term, class: ClassName) -> Option<Expr> {
    let declared = term.ty.class_name()?;
    let is_narrower = class != *declared && scope.program.is_subclass(&class, declared);
    is_narrower.then(|| Expr::InstanceOf(Box::new(term.expr.clone()), class))
}

fn literal(token: &Token) -> Option<Term> {
    let text = &*token.text;
    let quoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    if let Some(value) = NUMBER_WORDS.iter().position(|word| token.is(word)) {
        return Some(Term::integer(value as i64));
    }
    if let Some(content) = quoted('"') {
        return Some(Term::new(Expr::Text(content.into()), Type::named(STRING)));
    }
    if let Some(character) = quoted('\'').and_then(|content| content.chars().next()).filter(char::is_ascii_graphic) {
        return Some(Term::new(Expr::Char(character), Type::Primitive(Primitive::Char)));
    }
    match &*token.lower {
        "null" => Some(Term::new(Expr::Null, Type::Void)),
        "true" | "false" => Some(Term::new(Expr::Bool(token.is("true")), BOOLEAN)),
        lower if token.is_number() => number(&lower.replace(['_', ','], "")),
        _ => None,
    }
}

fn number(digits: &str) -> Option<Term> {
    if let Some(hex) = digits.strip_prefix("0x") {
        // Whether 0xFFFFFFFF means -1 depends on the writer.
        return i32::from_str_radix(hex.trim_end_matches('l'), 16).ok().map(|value| Term::integer(value.into()));
    }
    digits.trim_end_matches('l').parse().ok().map(Term::integer).or_else(|| {
        let real: f64 = digits.trim_end_matches(['d', 'f']).parse().ok()?;
        real.is_finite().then(|| Term::new(Expr::Real(real), Type::Primitive(Primitive::Double)))
    })
}
