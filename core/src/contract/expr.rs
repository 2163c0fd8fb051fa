//! Conditions over a call's arguments, receiver and result, and the values that they compare.

use std::sync::Arc;

use crate::model::ClassName;

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    /// The part of a sentence that was not understood. No finished contract holds one.
    Unknown,
    Bool(bool),
    Null,
    Integer(i64),
    Real(f64),
    Char(char),
    Text(String),
    Argument(usize),
    Receiver,
    Result,
    /// The element that the nearest `AnyItem` is looking at.
    Item,
    Constant(ClassName, Arc<str>),
    Unboxed(Box<Expr>),
    /// Of an array.
    Length(Box<Expr>),
    Element(Box<Expr>, Box<Expr>),
    /// A call of an instance method that only reads.
    Query(Box<Expr>, Arc<str>, Vec<Expr>),
    /// A call of a pure static method of the JDK.
    Function(ClassName, Arc<str>, Vec<Expr>),
    /// The operator is one of `+ - * / % << >> >>> & | ^`.
    Arithmetic(Box<Expr>, Arc<str>, Box<Expr>),
    Compare(Box<Expr>, Relation, Box<Expr>),
    InstanceOf(Box<Expr>, ClassName),
    AnyItem {
        container: Box<Expr>,
        is_array: bool,
        test: Box<Expr>,
    },
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub fn symbol(self) -> &'static str {
        ["<", "<=", "==", "!=", ">=", ">"][self as usize]
    }

    pub fn opposite(self) -> Relation {
        [Self::AtLeast, Self::Greater, Self::Unequal, Self::Equal, Self::Less, Self::AtMost][self as usize]
    }
}

impl Expr {
    pub fn compare(self, relation: Relation, other: Expr) -> Expr {
        Expr::Compare(Box::new(self), relation, Box::new(other))
    }

    pub fn is_null(self) -> Expr {
        self.compare(Relation::Equal, Expr::Null)
    }

    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Unboxed(one) | Expr::Length(one) | Expr::InstanceOf(one, _) | Expr::Not(one) => vec![one],
            Expr::Element(left, right) | Expr::Arithmetic(left, _, right) | Expr::Compare(left, _, right) => {
                vec![left, right]
            }
            Expr::AnyItem { container, test, .. } => vec![container, test],
            Expr::Query(target, _, arguments) => [&**target].into_iter().chain(arguments).collect(),
            Expr::Function(_, _, all) | Expr::All(all) | Expr::Any(all) => all.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Itself and everything in it, operands before what uses them.
    pub fn parts(&self) -> Vec<&Expr> {
        self.operands().into_iter().flat_map(Expr::parts).chain([self]).collect()
    }

    pub fn mentions(&self, part: &Expr) -> bool {
        self.parts().contains(&part)
    }

    /// Whether evaluating it runs a method of one of the call's objects.
    pub fn asks(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Expr::Query(..) | Expr::AnyItem { is_array: false, .. }))
    }
}
