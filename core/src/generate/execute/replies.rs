//! What a worker says about the sequences it ran.

use anyhow::{Context, Result};

use super::Observation;
use super::encode::tag;
use crate::generate::sequence::Literal;
use crate::model::{ClassName, Type};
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
    /// Where it crashed, if that looks like a bug and no plainer sequence has done so.
    pub crash: Option<String>,
    /// The goals for which it is now the best, with its distance; zero where it takes them.
    pub leads: Vec<(usize, f64)>,
    pub is_novel_in_target: bool,
    pub is_novel: bool,
    pub mock_calls: Vec<MockCall>,
    pub operands: Vec<(Operand, Operand)>,
}

pub struct MockCall {
    /// The id of the op that made the mock.
    pub mock: usize,
    /// `name(parameters)`
    pub method: String,
    pub statement: usize,
    /// The class that was among its arguments, if any.
    pub token: String,
}

/// A mutant, with those of a test's possible assertions that fail on it.
pub struct Kill {
    pub goal: usize,
    pub by_ending: bool,
    pub by_message: bool,
    pub by_result: bool,
    pub by_looks: Vec<usize>,
}

/// One side of a comparison.
#[derive(Debug, Clone, PartialEq)]
pub enum Operand {
    Integer(i64),
    Real(f64),
    Text(String),
    Class(Type),
    /// A regular expression.
    Format(String),
}

pub struct Replayed {
    pub status: Status,
    pub last: usize,
    pub cost: i32,
    pub touches_statics: bool,
    /// Those that mocks were passed or gave as the result.
    pub stray_nulls: usize,
    pub exception: String,
    pub crash: Option<String>,
    pub covered: Vec<usize>,
    pub kills: Vec<Kill>,
}

pub struct Observed {
    pub status: Status,
    pub last: usize,
    /// The look that made the run unusable, if one did.
    pub harmful_look: Option<usize>,
    /// Whether every run ended the same way.
    pub is_steady: bool,
    pub exception: Option<ClassName>,
    /// Only if the project wrote it and every run agrees.
    pub message: Option<String>,
    pub result: Observation,
    pub looks: Vec<Observation>,
    /// With what the looks cover.
    pub covered: Vec<usize>,
    pub kills: Vec<Kill>,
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
            crash: text_if_any(reply)?,
            is_novel_in_target: reply.bool()?,
            is_novel: reply.bool()?,
            leads: flagged(reply, |reply| Ok((reply.count()?, reply.f64()?)))?,
            mock_calls: reply.list(|reply| {
                Ok(MockCall {
                    mock: reply.count()?,
                    method: reply.string()?,
                    statement: reply.count()?,
                    token: reply.string()?,
                })
            })?,
            operands: reply.list(|reply| Ok((Operand::read(reply)?, Operand::read(reply)?)))?,
        })
    }
}

impl Operand {
    fn read(reply: &mut Decoder) -> Result<Operand> {
        let tag = reply.u8()?;
        if tag == tag::FORMAT {
            return Ok(Operand::Format(reply.string()?));
        }
        match Observation::read_tagged(tag, reply)? {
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
            stray_nulls: reply.count()?,
            exception: reply.string()?,
            crash: text_if_any(reply)?,
            covered: reply.list(Decoder::count)?,
            kills: flagged(reply, Kill::read)?,
        })
    }
}

impl Observed {
    pub(super) fn read(reply: &mut Decoder) -> Result<Observed> {
        let (status, last) = Status::read(reply)?;
        Ok(Observed {
            status,
            last,
            harmful_look: reply.i32()?.try_into().ok(),
            is_steady: reply.bool()?,
            exception: text_if_any(reply)?.map(|name| ClassName::new(&name)),
            message: text_if_any(reply)?,
            result: Observation::read(reply)?,
            looks: reply.list(Observation::read)?,
            covered: reply.list(Decoder::count)?,
            kills: flagged(reply, Kill::read)?,
        })
    }
}

impl Kill {
    /// The numbers are those of the agent's `Witness`.
    fn read(reply: &mut Decoder) -> Result<Kill> {
        let (goal, refuted): (_, Vec<usize>) = (reply.count()?, reply.list(Decoder::count)?);
        let [by_ending, by_message, by_result] = [0, 1, 2].map(|number| refuted.contains(&number));
        let by_looks = refuted.iter().filter_map(|number| number.checked_sub(3)).collect();
        Ok(Kill { goal, by_ending, by_message, by_result, by_looks })
    }
}

fn text_if_any(reply: &mut Decoder) -> Result<Option<String>> {
    Ok(Some(reply.string()?).filter(|text| !text.is_empty()))
}
