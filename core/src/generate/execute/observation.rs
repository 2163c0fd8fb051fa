//! Values as a worker saw them.

use anyhow::{Context, Result};

use super::encode::tag;
use crate::generate::sequence::{Literal, Var};
use crate::model::{ClassName, Primitive, Type};
use crate::worker::Decoder;

/// What every run agreed on about a value.
#[derive(Debug, Clone, PartialEq)]
pub enum Observation {
    Null,
    Literal(Literal),
    Class(Type),
    Enum(ClassName, String),
    Same(Var),
    Array(Vec<Observation>),
    List(Vec<Observation>),
    Set(Vec<Observation>),
    /// Each entry is a list of key and value.
    Map(Vec<Observation>),
    /// With its content, if it has any.
    Optional(Vec<Observation>),
    Record(ClassName, Vec<Observation>),
    /// A JDK value that its class makes again from this text.
    Parsed(ClassName, String),
    /// Of one method of a mock, each with its arguments.
    Calls(Vec<Vec<Observation>>),
    Sized(usize),
    /// A JDK value by its `toString`.
    Printed(String),
    /// Text in which each line feed stands for the platform's line separator.
    Lines(String),
    Instance(ClassName),
    NotNull,
    Unknown,
}

impl Observation {
    /// The observations within it.
    pub fn parts(&self) -> Vec<&Observation> {
        match self {
            Observation::Array(parts)
            | Observation::List(parts)
            | Observation::Set(parts)
            | Observation::Map(parts)
            | Observation::Optional(parts)
            | Observation::Record(_, parts) => parts.iter().collect(),
            Observation::Calls(calls) => calls.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    pub fn mentions(&self, var: Var) -> usize {
        usize::from(*self == Observation::Same(var)) + self.parts().iter().map(|part| part.mentions(var)).sum::<usize>()
    }

    pub(super) fn read(reply: &mut Decoder) -> Result<Observation> {
        Observation::read_tagged(reply.u8()?, reply)
    }

    pub(super) fn read_tagged(tag: u8, reply: &mut Decoder) -> Result<Observation> {
        Ok(match tag {
            tag::NULL => Observation::Null,
            number @ ..tag::STRING => Observation::Literal(match Primitive::ALL[usize::from(number) - 1] {
                real @ (Primitive::Float | Primitive::Double) => Literal::Real(real, reply.f64()?),
                integer => Literal::Integer(integer, reply.i64()?),
            }),
            tag::STRING => Observation::Literal(Literal::Text(reply.string()?)),
            tag::CLASS => Observation::Class(class_named(&reply.string()?)),
            tag::ENUM | tag::PARSED => {
                let both = reply.string()?;
                let (class, text) = both.split_once('#').context("a worker sent a value without its class")?;
                let make = if tag == tag::ENUM { Observation::Enum } else { Observation::Parsed };
                make(ClassName::new(class), text.to_owned())
            }
            tag::VARIABLE => Observation::Same(reply.count()? as Var),
            tag::ARRAY => Observation::Array(reply.list(Observation::read)?),
            tag::LIST => Observation::List(reply.list(Observation::read)?),
            tag::SET => Observation::Set(reply.list(Observation::read)?),
            tag::MAP => Observation::Map(reply.list(Observation::read)?),
            tag::OPTIONAL => Observation::Optional(reply.list(Observation::read)?),
            tag::RECORD => Observation::Record(ClassName::new(&reply.string()?), reply.list(Observation::read)?),
            tag::CALLS => {
                Observation::Calls(reply.list(|reply| reply.u8().and_then(|_| reply.list(Observation::read)))?)
            }
            tag::SIZED => Observation::Sized(reply.count()?),
            tag::PRINTED => Observation::Printed(reply.string()?),
            tag::LINES => Observation::Lines(reply.string()?),
            tag::OBJECT => match reply.string()?.as_str() {
                "" => Observation::NotNull,
                class => Observation::Instance(ClassName::new(class)),
            },
            _ => reply.count().map(|_| Observation::Unknown)?,
        })
    }
}

/// From `Class.getName()`. An array comes out as a class that does not exist, and so is never named in a test.
fn class_named(name: &str) -> Type {
    match Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == name) {
        Some(primitive) => Type::Primitive(primitive),
        None if name == "void" => Type::Void,
        None => Type::named(name),
    }
}
