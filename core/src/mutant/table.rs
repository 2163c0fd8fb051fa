//! The mutants that the agent compiles into a module's classes.

use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Operator;
use crate::engine::Variant;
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
    /// The place of the changed instruction in its method, from 1, as in PIT's reports.
    pub index: u32,
    /// The number of its basic block in the method.
    pub block: u32,
    pub description: String,
    pub site: Site,
}

/// What the compiled code tells of a mutant's place in the source, beyond its line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Site {
    /// The method in whose source it stands, which for a lambda is the one around it.
    pub(super) host: String,
    /// The kind of operation: `+`, `test`, `return`, `clear()`.
    pub(super) symbol: String,
    /// The lines of the host's operations of that kind, in the order of the code, and its place among them.
    pub(super) peers: Arc<[u32]>,
    pub(super) rank: usize,
    pub(super) compares_reals: bool,
}

/// In the order of `classes`. Nested classes are mutated only if they are named too.
pub fn list(worker: &mut Worker, classes: &[ClassName], operators: &[Operator]) -> Result<Vec<Mutant>> {
    let mut reply = worker.call(request(Opcode::ListMutants, classes, operators))?;
    let peers: Vec<Arc<[u32]>> = reply.list(|reply| reply.list(|reply| Ok(reply.count()? as u32)))?;
    let mut mutants: Vec<Mutant> = reply.list(|reply| read(reply, operators, &peers))?;
    let mut seen = FxHashMap::<String, usize>::default();
    for (number, mutant) in mutants.iter_mut().enumerate() {
        let kind = mutant.kind();
        let earlier = seen.entry(kind.clone()).or_default();
        mutant.id = blake3::hash(format!("{kind} {earlier}").as_bytes()).to_hex()[..ID_DIGITS].to_owned();
        mutant.number = number;
        *earlier += 1;
    }
    Ok(mutants)
}

/// For `Engine::new`. The engine then numbers the mutants as `list` does.
pub fn opening(classes: &[ClassName], operators: &[Operator]) -> Encoder {
    request(Opcode::OpenMutants, classes, operators)
}

fn request(opcode: Opcode, classes: &[ClassName], operators: &[Operator]) -> Encoder {
    let mut request = Encoder::new(opcode);
    request.strings(&classes.iter().map(ClassName::to_string).collect_vec());
    request.strings(&operators.iter().map(|operator| operator.name()).collect_vec());
    request
}

impl Mutant {
    pub fn variant(&self) -> Variant {
        let Mutant { number, class, method, line, operator, .. } = self;
        Variant { number: *number, method: format!("{class}.{method}"), change: format!("{line} {}", operator.name()) }
    }

    /// What it does and in which method, without the number of a lambda, which other methods' lambdas change.
    fn kind(&self) -> String {
        let Mutant { class, method, descriptor, description, operator, site, .. } = self;
        let name = if method.starts_with("lambda$") { &format!("lambda${}", site.host) } else { method };
        let change = description.strip_suffix(method).unwrap_or(description);
        format!("{class} {name}{descriptor} {} {change}", operator.name())
    }
}

fn read(reply: &mut Decoder, operators: &[Operator], peers: &[Arc<[u32]>]) -> Result<Mutant> {
    Ok(Mutant {
        number: 0,
        id: String::new(),
        class: ClassName::new(&reply.string()?),
        method: reply.string()?,
        descriptor: reply.string()?,
        line: reply.count()? as u32,
        operator: *operators.get(reply.count()?).context("a worker sent a mutant of an unknown operator")?,
        index: reply.count()? as u32,
        block: reply.count()? as u32,
        description: reply.string()?,
        site: Site {
            host: reply.string()?,
            symbol: reply.string()?,
            peers: peers.get(reply.count()?).context("a worker sent a mutant of an unknown site")?.clone(),
            rank: reply.count()?,
            compares_reals: reply.bool()?,
        },
    })
}
