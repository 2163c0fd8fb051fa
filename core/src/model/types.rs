//! Java's types as values.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A binary name with dots: `java.util.Map$Entry`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClassName(Arc<str>);

impl ClassName {
    pub fn new(binary_name: &str) -> ClassName {
        ClassName(binary_name.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Empty for the default package.
    pub fn package(&self) -> &str {
        self.0.rsplit_once('.').map_or("", |(package, _)| package)
    }

    /// The name without its package: `Map$Entry`.
    pub fn local(&self) -> &str {
        self.0.rsplit_once('.').map_or(&self.0, |(_, local)| local)
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Primitive {
    Boolean,
    Char,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Primitive; 8] =
        [Self::Boolean, Self::Char, Self::Byte, Self::Short, Self::Int, Self::Long, Self::Float, Self::Double];

    pub fn keyword(self) -> &'static str {
        ["boolean", "char", "byte", "short", "int", "long", "float", "double"][self as usize]
    }

    pub fn wrapper(self) -> &'static str {
        [
            "java.lang.Boolean",
            "java.lang.Character",
            "java.lang.Byte",
            "java.lang.Short",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double",
        ][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Void,
    Primitive(Primitive),
    /// A class with its own type arguments; none if it is raw or not generic.
    Class(ClassName, Vec<Type>),
    Array(Box<Type>),
    Variable(Arc<str>),
    /// Only as a type argument.
    Wildcard(Wildcard),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wildcard {
    Any,
    Extends(Box<Type>),
    Super(Box<Type>),
}

impl Type {
    pub fn named(binary_name: &str) -> Type {
        Type::Class(ClassName::new(binary_name), Vec::new())
    }

    pub fn class_name(&self) -> Option<&ClassName> {
        match self {
            Type::Class(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is(&self, binary_name: &str) -> bool {
        self.class_name().is_some_and(|name| name.as_str() == binary_name)
    }
}
