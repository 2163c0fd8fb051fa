//! Values with their erased types, and the operations that Java allows on them.

use super::{Expr, Relation};
use crate::model::{ClassName, Primitive, Type};

pub const INT: Type = Type::Primitive(Primitive::Int);
pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
pub const STRING: &str = "java.lang.String";

#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub expr: Expr,
    /// `Void` for the literal `null`.
    pub ty: Type,
}

impl Term {
    pub fn new(expr: Expr, ty: Type) -> Term {
        Term { expr, ty }
    }

    pub fn integer(value: i64) -> Term {
        let fits = i32::try_from(value).is_ok();
        Term::new(Expr::Integer(value), if fits { INT } else { Type::Primitive(Primitive::Long) })
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.ty, Type::Class(..) | Type::Array(_))
    }

    /// Also for a wrapper.
    pub fn primitive(&self) -> Option<Primitive> {
        match self.ty {
            Type::Primitive(primitive) => Some(primitive),
            _ => Primitive::ALL.into_iter().find(|primitive| self.ty.is(primitive.wrapper())),
        }
    }

    pub fn is_real(&self) -> bool {
        self.primitive() >= Some(Primitive::Float)
    }

    fn unboxed(&self) -> Expr {
        if self.is_reference() { Expr::Unboxed(Box::new(self.expr.clone())) } else { self.expr.clone() }
    }

    pub fn number(&self) -> Option<Expr> {
        (self.primitive()? != Primitive::Boolean).then(|| self.unboxed())
    }

    pub fn truth(&self) -> Option<Expr> {
        (self.primitive()? == Primitive::Boolean).then(|| self.unboxed())
    }

    pub fn is_null(&self) -> Option<Expr> {
        (self.is_reference() && self.expr != Expr::Receiver).then(|| self.expr.clone().is_null())
    }

    pub fn arithmetic(&self, operator: &str, other: &Term) -> Option<Term> {
        let expr = Expr::Arithmetic(Box::new(self.number()?), operator.into(), Box::new(other.number()?));
        Some(Term::new(expr, Type::Primitive(self.primitive().max(other.primitive())?.max(Primitive::Int))))
    }

    /// A shift has the type of its left operand.
    pub fn bitwise(&self, operator: &str, other: &Term) -> Option<Term> {
        let term = self.arithmetic(operator, other).filter(|term| !term.is_real())?;
        let shifted = Type::Primitive(self.primitive()?.max(Primitive::Int));
        Some(if operator.starts_with(['<', '>']) { Term::new(term.expr, shifted) } else { term })
    }

    /// A method of `Math` whose result has the type of its widest argument.
    pub fn math(name: &str, arguments: &[Term]) -> Option<Term> {
        let widest = arguments.iter().filter_map(Term::primitive).max()?.max(Primitive::Int);
        let numbers = arguments.iter().map(Term::number).collect::<Option<Vec<_>>>()?;
        matches!((name, numbers.len()), ("abs", 1) | ("min" | "max", 2)).then(|| {
            Term::new(Expr::Function(ClassName::new("java.lang.Math"), name.into(), numbers), Type::Primitive(widest))
        })
    }

    /// `isNaN`, `isInfinite` or `isFinite`.
    pub fn real_test(&self, name: &str) -> Option<Expr> {
        let class = ClassName::new(self.primitive()?.wrapper());
        self.is_real().then(|| Expr::Function(class, name.into(), vec![self.unboxed()]))
    }

    pub fn compare(&self, relation: Relation, other: &Term) -> Option<Expr> {
        if self.expr == other.expr {
            return None;
        }
        if matches!(relation, Relation::Equal | Relation::Unequal) {
            return Some(self.equals(other)?.negated_if(relation == Relation::Unequal));
        }
        if let (Some(left), Some(right)) = (self.number(), other.number()) {
            return Some(left.compare(relation, right));
        }
        let big = ["java.math.BigInteger", "java.math.BigDecimal"].iter().any(|name| self.ty.is(name));
        let query = |name: &str, arguments| Expr::Query(Box::new(self.expr.clone()), name.into(), arguments);
        let sign = match other.expr {
            Expr::Integer(0) if big => query("signum", Vec::new()),
            _ if big && self.ty == other.ty => query("compareTo", vec![other.expr.clone()]),
            _ => return None,
        };
        Some(sign.compare(relation, Expr::Integer(0)))
    }

    fn equals(&self, other: &Term) -> Option<Expr> {
        let (left, right) = (self.expr.clone(), other.expr.clone());
        let is_object = |term: &Term| term.ty.is("java.lang.Object");
        match (&left, &right) {
            (_, Expr::Null) => self.is_null(),
            (Expr::Null, _) => other.is_null(),
            (_, Expr::Bool(value)) => Some(self.truth()?.negated_if(!value)),
            (_, Expr::Constant(_, name)) if &**name == "NaN" => self.real_test("isNaN"),
            _ if self.is_reference() && other.is_reference() => {
                // What makes two objects "equal" or "the same" is often the very thing that the method defines.
                let is_clear = left == Expr::Result
                    || matches!(right, Expr::Constant(..))
                    || other.ty.is(STRING)
                    || other.primitive().is_some();
                let function = Expr::Function(ClassName::new("java.util.Objects"), "equals".into(), vec![left, right]);
                (is_clear && (self.ty == other.ty || is_object(self))).then_some(function)
            }
            _ if self.truth().is_some() => Some(self.truth()?.compare(Relation::Equal, other.truth()?)),
            _ if self.number().is_some() => Some(self.number()?.compare(Relation::Equal, other.number()?)),
            _ => Some(Expr::all([self.compare(Relation::AtLeast, other)?, self.compare(Relation::AtMost, other)?])),
        }
    }
}
