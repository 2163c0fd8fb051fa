//! What a worker says about the sequences it ran.

use anyhow::{Context, Result};

use super::encode::tag;
use crate::generate::sequence::{Literal, Var};
use crate::model::{ClassName, Primitive, Type};
use crate::worker::Decoder;

/// From best to worst, as in the agent's `Outcome`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Returned,
    Threw,
    /// Threw what the JVM raises on a missing check.
    Crashed,
    IllFormed,
    OverBudget,
    Blocked,
    OverTime,
}

impl Status {
    pub fn is_usable(self) -> bool {
        self <= Status::Crashed
    }

    /// With the index of the last statement that was started.
    fn read(reply: &mut Decoder) -> Result<(Status, usize)> {
        use Status::*;
        let all = [Returned, Threw, Crashed, IllFormed, OverBudget, Blocked, OverTime];
        Ok((*all.get(usize::from(reply.u8()?)).context("a worker sent an unknown status")?, reply.u8()?.into()))
    }
}

pub struct Explored {
    pub status: Status,
    pub last: usize,
    pub record: Option<Record>,
    /// Goals that this rejected sequence reached, with what it did wrong.
    pub obstacles: Vec<(usize, String)>,
}

/// A sequence that did better than any before it.
pub struct Record {
    pub cost: i32,
    pub ticks: i64,
    /// The goals for which it is now the best, with its distance; zero where it takes them.
    pub leads: Vec<(usize, f64)>,
    pub is_novel_in_target: bool,
    pub is_novel: bool,
    pub operands: Vec<(Operand, Operand)>,
}

/// One side of a comparison.
#[derive(Debug, Clone, PartialEq)]
pub enum Operand {
    Integer(i64),
    Real(f64),
    Text(String),
    Class(Type),
}

pub struct Replayed {
    pub status: Status,
    pub last: usize,
    pub cost: i32,
    pub touches_statics: bool,
    pub exception: String,
    pub covered: Vec<usize>,
}

pub struct Observed {
    pub status: Status,
    pub last: usize,
    /// Whether every run ended the same way.
    pub is_steady: bool,
    pub exception: Option<ClassName>,
    /// Only if the project wrote it and every run agrees.
    pub message: Option<String>,
    /// For each statement.
    pub values: Vec<Observation>,
}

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
    Optional(Box<Observation>),
    Sized(usize),
    /// A JDK value by its `toString`.
    Printed(String),
    /// Text in which each line feed stands for the platform's line separator.
    Lines(String),
    NotNull,
    Unknown,
}

/// Items that each follow a `true`.
fn flagged<T>(reply: &mut Decoder, item: impl Fn(&mut Decoder) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while reply.bool()? {
        items.push(item(reply)?);
    }
    Ok(items)
}

impl Explored {
    pub(super) fn read(reply: &mut Decoder) -> Result<Explored> {
        let (status, last) = Status::read(reply)?;
        let record = if reply.bool()? { Some(Record::read(reply)?) } else { None };
        let obstacles = if status >= Status::OverBudget {
            flagged(reply, |reply| Ok((reply.count()?, reply.string()?)))?
        } else {
            Vec::new()
        };
        Ok(Explored { status, last, record, obstacles })
    }
}

impl Record {
    fn read(reply: &mut Decoder) -> Result<Record> {
        Ok(Record {
            cost: reply.i32()?,
            ticks: reply.i64()?,
            leads: flagged(reply, |reply| Ok((reply.count()?, reply.f64()?)))?,
            is_novel_in_target: reply.bool()?,
            is_novel: reply.bool()?,
            operands: reply.list(|reply| Ok((Operand::read(reply)?, Operand::read(reply)?)))?,
        })
    }
}

impl Operand {
    fn read(reply: &mut Decoder) -> Result<Operand> {
        match Observation::read(reply)? {
            Observation::Literal(Literal::Integer(_, value)) => Ok(Operand::Integer(value)),
            Observation::Literal(Literal::Real(_, value)) => Ok(Operand::Real(value)),
            Observation::Literal(Literal::Text(text)) => Ok(Operand::Text(text)),
            Observation::Class(ty) => Ok(Operand::Class(ty)),
            other => anyhow::bail!("a worker sent {other:?} as an operand"),
        }
    }
}

impl Replayed {
    pub(super) fn read(reply: &mut Decoder) -> Result<Replayed> {
        let (status, last) = Status::read(reply)?;
        Ok(Replayed {
            status,
            last,
            cost: reply.i32()?,
            touches_statics: reply.bool()?,
            exception: reply.string()?,
            covered: reply.list(Decoder::count)?,
        })
    }
}

impl Observed {
    pub(super) fn read(reply: &mut Decoder) -> Result<Observed> {
        let (status, last) = Status::read(reply)?;
        Ok(Observed {
            status,
            last,
            is_steady: reply.bool()?,
            exception: Some(reply.string()?).filter(|name| !name.is_empty()).map(|name| ClassName::new(&name)),
            message: Some(reply.string()?).filter(|message| !message.is_empty()),
            values: reply.list(Observation::read)?,
        })
    }
}

impl Observation {
    fn read(reply: &mut Decoder) -> Result<Observation> {
        Ok(match reply.u8()? {
            tag::NULL => Observation::Null,
            number @ ..tag::STRING => Observation::Literal(match Primitive::ALL[usize::from(number) - 1] {
                real @ (Primitive::Float | Primitive::Double) => Literal::Real(real, reply.f64()?),
                integer => Literal::Integer(integer, reply.i64()?),
            }),
            tag::STRING => Observation::Literal(Literal::Text(reply.string()?)),
            tag::CLASS => Observation::Class(class_named(&reply.string()?)),
            tag::ENUM => {
                let constant = reply.string()?;
                let (class, name) = constant.split_once('#').context("a worker sent an enum without a name")?;
                Observation::Enum(ClassName::new(class), name.to_owned())
            }
            tag::VARIABLE => Observation::Same(reply.count()? as Var),
            tag::ARRAY => Observation::Array(reply.list(Observation::read)?),
            tag::LIST => Observation::List(reply.list(Observation::read)?),
            tag::SET => Observation::Set(reply.list(Observation::read)?),
            tag::MAP => Observation::Map(reply.list(Observation::read)?),
            tag::OPTIONAL => {
                reply.count().and_then(|_| Observation::read(reply)).map(Box::new).map(Observation::Optional)?
            }
            tag::SIZED => Observation::Sized(reply.count()?),
            tag::PRINTED => Observation::Printed(reply.string()?),
            tag::LINES => Observation::Lines(reply.string()?),
            tag::OBJECT => reply.count().map(|_| Observation::NotNull)?,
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
