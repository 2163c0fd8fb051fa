//! What a value is said to be: "null", "a positive number", "at most the size", "an instance of Shape", "open".

use heck::ToUpperCamelCase;

use super::naming::ARTICLES;
use super::tokens::Token;
use super::words::Words;
use super::{Reader, formula};
use crate::contract::Expr;
use crate::contract::Relation::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use crate::contract::term::{STRING, Term};
use crate::model::ClassName;

pub const FILLERS: &str = "already|currently|still|yet|strictly|also|exactly|itself|always|either|both|actually";
const KINDS: &str =
    "number|numbers|integer|integers|int|value|values|string|array|list|collection|set|map|reference|object";
const SIGNS: [(&str, Relation); 3] = [("negative", Less), ("positive", Greater), ("zero", Equal)];
const COMPARATIVES: [(&str, Relation); 2] =
    [("less|smaller|lesser|lower|fewer|shorter", Less), ("greater|larger|bigger|higher|more|longer", Greater)];
const RELATIONS: [(&str, Relation); 6] = [
    ("at least|at or above", AtLeast),
    ("at most|up to|at or below", AtMost),
    ("below|under", Less),
    ("above|over|beyond", Greater),
    ("equal to|equals to|equals|equal|the same as|identical to", Equal),
    ("different from|different than|unequal to|other than", Unequal),
];

impl Reader<'_> {
    /// A list such as "null, empty or blank". A leading "not" covers the list, unless another one follows.
    pub fn qualities(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        let words = words.skipping(FILLERS);
        if let Some(rest) = words.after("neither") {
            return Some(!self.list(term, rest)?);
        }
        match words.after("not|never") {
            Some(rest) if !rest.have("not|never|is") && (!rest.have("and") || rest.have("between")) => {
                Some(!self.list(term, rest)?)
            }
            _ => self.list(term, words),
        }
    }

    fn list(&self, term: &Term, mut words: &[Token]) -> Option<Expr> {
        let (mut tests, mut has_and, mut has_or) = (Vec::new(), false, false);
        while !words.is_empty() {
            let (end, test) = words.longest_piece(",|or|and|nor|but", |words| self.quality(term, words));
            tests.push(test?);
            let joint = words[end..].skipping(",");
            has_and |= joint.after("and|but").is_some();
            has_or |= joint.after("or|nor").is_some();
            words = joint.skipping("or|and|nor|but");
        }
        (tests.len() == 1 || has_and != has_or).then(|| Expr::join(has_and, tests))
    }

    fn quality(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        self.scope.step()?;
        let words = words.skipping(FILLERS).trimming("already|yet");
        if let Some(rest) = words.after("not|non|never") {
            return Some(!self.quality(term, rest)?);
        }
        (self.adjective(term, words).or_else(|| self.comparison(term, words)))
            .or_else(|| self.range(term, words))
            .or_else(|| self.kind(term, words))
            .or_else(|| self.state(term, words))
            .or_else(|| {
                let value =
                    self.value(words).filter(|value| !matches!(value.expr, Expr::Argument(_)) || words.len() == 1);
                term.compare(Equal, &value?)
            })
    }

    pub fn adjective(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        if let Some((_, relation)) = SIGNS.iter().find(|(sign, _)| words.are(sign)) {
            return term.compare(*relation, &Term::integer(0));
        }
        let remainder = || term.arithmetic("%", &Term::integer(2)).filter(|_| !term.is_real());
        match &*words.lower() {
            "null" | "nulls" => term.is_null(),
            "empty" | "zero - sized" | "zero - length" | "zero length" | "of zero length" | "of length zero"
            | "of length 0" => self.scope.is_empty(term),
            "blank" if term.ty.is(STRING) => {
                let trimmed = Expr::Query(Box::new(term.expr.clone()), "trim".into(), Vec::new());
                self.scope.is_empty(&Term::new(trimmed, term.ty.clone()))
            }
            "nan" | "a nan" | "nans" => term.real_test("isNaN"),
            "infinite" | "infinity" => term.real_test("isInfinite"),
            "finite" => term.real_test("isFinite"),
            "a power of two" | "a power of 2" => {
                let bits = Expr::Function(
                    ClassName::new("java.lang.Long"),
                    "bitCount".into(),
                    vec![remainder().and(term.number())?],
                );
                Some(Expr::all([term.compare(Greater, &Term::integer(0))?, bits.compare(Equal, Expr::Integer(1))]))
            }
            "even" => remainder()?.compare(Equal, &Term::integer(0)),
            "odd" => remainder()?.compare(Unequal, &Term::integer(0)),
            _ => None,
        }
    }

    /// "less than or equal to n", "at least 1", "zero or more", ">= 0".
    pub fn comparison(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        if let Some(divisor) = words.after("a multiple of|divisible by") {
            let remainder = term.arithmetic("%", &self.value(divisor)?).filter(|remainder| !remainder.is_real());
            return remainder?.compare(Equal, &Term::integer(0));
        }
        if let Some(choices) = words.skipping("equal to").after("one of") {
            let equalities =
                choices.pieces(",|or|and").into_iter().map(|choice| term.compare(Equal, &self.value(choice)?));
            return equalities.collect::<Option<Vec<_>>>().filter(|all| all.len() > 1).map(Expr::any);
        }
        let (relation, bound) = relation(words)?;
        let bound = self.about(term).value(bound)?;
        let measure = |term: &Term| self.scope.measure(term).or_else(|| Some(term.clone()));
        if words.have("shorter|longer") {
            measure(term)?.compare(relation, &measure(&bound)?)
        } else {
            term.compare(relation, &bound)
        }
    }

    /// "an instance of Shape", "a Shape", "a non-empty array".
    fn kind(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        let class = words.after("an instance of|instance of|instanceof|of type|of class|a|an");
        let test = class.and_then(|class| formula::instance_of(self.scope, term, formula::class(self.scope, class)?));
        let dynamic = || {
            self.scope
                .query(&self.value(words.after("an instance of")?)?, "isInstance", std::slice::from_ref(term))?
                .truth()
        };
        test.or_else(dynamic).or_else(|| {
            let described = words.skipping(ARTICLES);
            let kind = described.last().filter(|noun| !(noun.is("integer|integers|int") && term.is_real()));
            match described.before(KINDS) {
                Some(adjectives) => kind.and_then(|_| self.list(term, adjectives)),
                None => {
                    self.comparison(term, described.after(KINDS)?).or_else(|| self.range(term, described.after(KINDS)?))
                }
            }
        })
    }

    /// "open" for `isOpen()`, "read-only" for `isReadOnly()`.
    fn state(&self, term: &Term, words: &[Token]) -> Option<Expr> {
        if words.len() > 3 || !words.iter().all(|word| word.is_word() || word.is("-")) {
            return None;
        }
        let name = words.skipping(ARTICLES).lower().to_upper_camel_case();
        let test = |name: &str| self.scope.test(term, &format!("is{name}")).filter(|_| !name.is_empty());
        test(&name).or_else(|| self.scope.test(term, &words.lower())).or_else(|| match &*name {
            "Opened" => test("Open"),
            "Closed" => Some(!test("Open")?),
            "Open" => Some(!test("Closed")?),
            "Disabled" => Some(!test("Enabled")?),
            _ => None,
        })
    }
}

/// The relation that the words state, and the words for its bound.
pub fn relation(words: &[Token]) -> Option<(Relation, &[Token])> {
    if let Some(relation) = formula::relation(words.first()?) {
        return Some((relation, &words[1..]));
    }
    if let Some(rest) = words.after("no") {
        return relation(rest).map(|(relation, bound)| (relation.opposite(), bound));
    }
    let comparative = COMPARATIVES.iter().find_map(|(adjectives, strict)| {
        let loose = if *strict == Less { AtMost } else { AtLeast };
        let or_equal = "than or equal to|than or equals to|than or equal|or equal to|or equal than|or equals|or equal";
        let leading = words.after("equal to or|equal or").and_then(|rest| rest.after(adjectives)?.after("than"));
        let trailing = || words.before(adjectives)?.before("or");
        let inclusive = leading.or_else(|| words.after(adjectives)?.after(or_equal)).or_else(trailing);
        inclusive.map(|bound| (loose, bound)).or_else(|| Some((*strict, words.after(adjectives)?.after("than|then")?)))
    });
    comparative.or_else(|| RELATIONS.iter().find_map(|(phrases, relation)| Some((*relation, words.after(phrases)?))))
}
