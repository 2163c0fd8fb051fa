//! Types with every type variable filled in.

use std::ops::Deref;
use std::rc::Rc;

use crate::model::{Primitive, Type};

/// A type without variables, shared and numbered so that questions about it are answered once.
#[derive(Debug, Clone)]
pub struct Ty {
    pub(super) id: u32,
    pub(super) java: Rc<Type>,
    /// Of an array.
    pub element: Option<Rc<Ty>>,
}

impl Ty {
    /// The primitive that this is or wraps.
    pub fn primitive(&self) -> Option<Primitive> {
        match &**self {
            Type::Primitive(primitive) => Some(*primitive),
            other => Primitive::ALL.into_iter().find(|primitive| other.is(primitive.wrapper())),
        }
    }

    pub fn is_reference(&self) -> bool {
        !matches!(**self, Type::Primitive(_) | Type::Void)
    }

    pub fn is_boolean(&self) -> bool {
        self.primitive() == Some(Primitive::Boolean)
    }

    pub fn is_array_of(&self, element: &Type) -> bool {
        matches!(&**self, Type::Array(own) if **own == *element)
    }

    pub fn is_void(&self) -> bool {
        **self == Type::Void
    }

    /// Whether a literal can stand for any value of it.
    pub fn is_literal(&self) -> bool {
        self.primitive().is_some() || self.is("java.lang.String")
    }
}

impl Deref for Ty {
    type Target = Type;

    fn deref(&self) -> &Type {
        &self.java
    }
}

impl PartialEq for Ty {
    fn eq(&self, other: &Ty) -> bool {
        self.id == other.id
    }
}
