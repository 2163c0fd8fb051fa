//! What a test can cover, as the agent's instrumentation lists it.

use anyhow::{Result, bail};

use super::Decoder;
use crate::model::ClassName;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoalKind {
    Entry,
    Branch,
    /// Written by the compiler: it guides the search, but earns no test and is not reported.
    Hidden,
    /// Taken by a test that fails on the mutant.
    Mutant,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Goal {
    pub kind: GoalKind,
    pub class: ClassName,
    pub method: String,
    pub descriptor: String,
    pub line: u32,
    /// What tells a mutant from the others in its method.
    pub mutation: String,
}

impl Goal {
    /// A goal's number is its index in the table.
    pub fn read_table(reply: &mut Decoder) -> Result<Vec<Goal>> {
        reply.list(|reply| {
            Ok(Goal {
                kind: match reply.u8()? {
                    0 => GoalKind::Entry,
                    1 => GoalKind::Branch,
                    2 => GoalKind::Hidden,
                    3 => GoalKind::Mutant,
                    other => bail!("a worker sent a goal of the unknown kind {other}"),
                },
                class: ClassName::new(&reply.string()?),
                method: reply.string()?,
                descriptor: reply.string()?,
                line: reply.i32()?.max(0) as u32,
                mutation: reply.string()?,
            })
        })
    }
}
