//! The values that Java source can state outright.

use crate::model::{Primitive, Type};

#[derive(Debug, Clone)]
pub enum Literal {
    /// Booleans and chars too.
    Integer(Primitive, i64),
    Real(Primitive, f64),
    Text(String),
}

/// As `Double.equals` has it: NaN equals itself.
impl PartialEq for Literal {
    fn eq(&self, other: &Literal) -> bool {
        match (self, other) {
            (Literal::Integer(kind, value), Literal::Integer(other_kind, other)) => {
                (kind, value) == (other_kind, other)
            }
            (Literal::Real(kind, value), Literal::Real(other_kind, other)) => {
                kind == other_kind && (value.to_bits() == other.to_bits() || value.is_nan() && other.is_nan())
            }
            (Literal::Text(text), Literal::Text(other)) => text == other,
            _ => false,
        }
    }
}

impl Literal {
    pub fn of(primitive: Primitive, value: i64) -> Literal {
        let integer = |narrowed: i64| Literal::Integer(primitive, narrowed);
        match primitive {
            Primitive::Boolean => integer(value & 1),
            Primitive::Char => integer((value as u16).into()),
            Primitive::Byte => integer((value as i8).into()),
            Primitive::Short => integer((value as i16).into()),
            Primitive::Int => integer((value as i32).into()),
            Primitive::Long => integer(value),
            Primitive::Float | Primitive::Double => Literal::real(primitive, value as f64),
        }
    }

    pub fn real(primitive: Primitive, value: f64) -> Literal {
        match primitive {
            Primitive::Float => Literal::Real(primitive, (value as f32).into()),
            Primitive::Double => Literal::Real(primitive, value),
            _ => Literal::of(primitive, value as i64),
        }
    }

    /// A number of the given kind, or else the text itself.
    pub fn read(text: &str, kind: Option<Primitive>) -> Option<Literal> {
        let Some(kind) = kind else { return Some(Literal::Text(text.to_owned())) };
        text.parse()
            .map(|whole| Literal::of(kind, whole))
            .or_else(|_| text.parse().map(|real| Literal::real(kind, real)))
            .ok()
    }

    pub fn ty(&self) -> Type {
        match self {
            Literal::Integer(primitive, _) | Literal::Real(primitive, _) => Type::Primitive(*primitive),
            Literal::Text(_) => Type::named("java.lang.String"),
        }
    }
}
