//! The mutants that the agent compiles into a module's classes.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::Operator;
use crate::model::ClassName;
use crate::worker::{Decoder, Encoder, Opcode, Worker};

const ID_DIGITS: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mutant {
    /// Its place in the table, by which every worker given the same classes and operators knows it.
    pub number: usize,
    /// Stays the same when lines move and when other methods change.
    pub id: String,
    pub class: ClassName,
    pub method: String,
    pub descriptor: String,
    /// 0 in a class compiled without line numbers.
    pub line: u32,
    pub operator: Operator,
    /// The place of the changed instruction in its method, as in PIT's reports.
    pub index: u32,
    /// The number of its basic block in the method.
    pub block: u32,
    pub description: String,
}

/// In the order of `classes`. Nested classes are mutated only if they are named too.
pub fn list(worker: &mut Worker, classes: &[ClassName], operators: &[Operator]) -> Result<Vec<Mutant>> {
    let mut request = Encoder::new(Opcode::ListMutants);
    request.strings(&classes.iter().map(ClassName::to_string).collect_vec());
    request.strings(&operators.iter().map(|operator| operator.name()).collect_vec());
    let mut mutants: Vec<Mutant> = worker.call(request)?.list(|reply| read(reply, operators))?;
    for (number, mutant) in mutants.iter_mut().enumerate() {
        mutant.number = number;
    }
    Ok(mutants)
}

fn read(reply: &mut Decoder, operators: &[Operator]) -> Result<Mutant> {
    Ok(Mutant {
        number: 0,
        id: blake3::hash(reply.string()?.as_bytes()).to_hex()[..ID_DIGITS].to_owned(),
        class: ClassName::new(&reply.string()?),
        method: reply.string()?,
        descriptor: reply.string()?,
        line: reply.count()? as u32,
        operator: *operators.get(reply.count()?).context("a worker sent a mutant of an unknown operator")?,
        index: reply.count()? as u32,
        block: reply.count()? as u32,
        description: reply.string()?,
    })
}
