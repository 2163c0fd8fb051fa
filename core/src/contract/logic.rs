//! Builds conditions in one normal form: flat, with negations only on single tests.

use std::ops::Not;

use super::{Expr, Relation};

impl Not for Expr {
    type Output = Expr;

    /// The opposite of `x < 0` is `x >= 0`, so NaN fulfils neither and raises no alarm.
    fn not(self) -> Expr {
        match self {
            Expr::Unknown => Expr::Unknown,
            Expr::Bool(value) => Expr::Bool(!value),
            Expr::Not(inner) => *inner,
            Expr::Compare(left, relation, right) => Expr::Compare(left, relation.opposite(), right),
            Expr::All(parts) => Expr::any(parts.into_iter().map(Not::not)),
            Expr::Any(parts) => Expr::all(parts.into_iter().map(Not::not)),
            other => Expr::Not(Box::new(other)),
        }
    }
}

impl Expr {
    pub fn all(parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::join(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::join(false, parts)
    }

    pub fn join(is_all: bool, parts: impl IntoIterator<Item = Expr>) -> Expr {
        let mut flat = Vec::new();
        for part in parts {
            let inner = match (part, is_all) {
                (Expr::Bool(value), _) if value != is_all => return Expr::Bool(value),
                (Expr::Bool(_), _) => Vec::new(),
                (Expr::All(inner), true) | (Expr::Any(inner), false) => inner,
                (other, _) => vec![other],
            };
            for one in inner {
                if !flat.contains(&one) {
                    flat.push(one);
                }
            }
        }
        match flat.len() {
            0 => Expr::Bool(is_all),
            1 => flat.remove(0),
            _ if is_all => Expr::All(flat),
            _ => Expr::Any(flat),
        }
    }

    pub fn negated_if(self, is_negated: bool) -> Expr {
        if is_negated { !self } else { self }
    }

    pub fn is_complete(&self) -> bool {
        !self.mentions(&Expr::Unknown)
    }

    /// What is enough for the condition, whatever its unknown parts mean.
    pub fn sufficient(self) -> Option<Expr> {
        Some(self.assuming(false).null_safe(&[])).filter(|known| *known != Expr::Bool(false))
    }

    /// What follows from the condition, whatever its unknown parts mean.
    pub fn necessary(self) -> Option<Expr> {
        Some(self.assuming(true).null_safe(&[])).filter(|known| !matches!(known, Expr::Bool(_)))
    }

    fn assuming(self, unknown: bool) -> Expr {
        match self {
            Expr::All(parts) => Expr::all(parts.into_iter().map(|part| part.assuming(unknown))),
            Expr::Any(parts) => Expr::any(parts.into_iter().map(|part| part.assuming(unknown))),
            test if test.is_complete() => test,
            _ => Expr::Bool(unknown),
        }
    }

    /// A test that would dereference null is false.
    fn null_safe(self, non_null: &[Expr]) -> Expr {
        let (is_all, mut parts) = match self {
            Expr::All(parts) => (true, parts),
            Expr::Any(parts) => (false, parts),
            test => {
                let unchecked = test.dereferenced().into_iter().filter(|value| !non_null.contains(value));
                let checks: Vec<Expr> = unchecked.map(|value| !value.clone().is_null()).collect();
                return Expr::all(checks.into_iter().chain([test]));
            }
        };
        let passing = if is_all { Relation::Unequal } else { Relation::Equal };
        let proves = |part: &Expr| match part {
            Expr::Compare(value, relation, null) if *relation == passing && **null == Expr::Null => {
                Some(*value.clone())
            }
            _ => None,
        };
        parts.sort_by_key(|part| proves(part).is_none());
        let mut non_null = non_null.to_vec();
        let checked = parts.into_iter().map(|part| {
            let proven = proves(&part);
            let part = part.null_safe(&non_null);
            non_null.extend(proven);
            part
        });
        Expr::join(is_all, checked)
    }

    fn dereferenced(&self) -> Vec<&Expr> {
        let values = self.parts().into_iter().filter_map(|part| match part {
            Expr::Unboxed(value) | Expr::Length(value) | Expr::Element(value, _) | Expr::Query(value, ..) => {
                Some(value)
            }
            Expr::AnyItem { container, .. } => Some(container),
            // Null may be cast to anything, so "is not a Shape" does not speak of it.
            Expr::Not(test) => match &**test {
                Expr::InstanceOf(value, _) => Some(value),
                _ => None,
            },
            _ => None,
        });
        let may_be_null = |value: &&Expr| match value {
            Expr::Query(_, name, _) => !matches!(&**name, "trim" | "values" | "keySet"),
            Expr::Argument(_) | Expr::Result | Expr::Element(..) => true,
            _ => false,
        };
        values.map(|value| &**value).filter(may_be_null).collect()
    }
}
