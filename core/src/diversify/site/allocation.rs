//! The constructor calls in compiled code, as the agent's `Allocations` lists them.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::model::ClassName;
use crate::worker::{Decoder, Encoder, Opcode, Worker};

pub struct Allocation {
    pub place: Place,
    /// Rises with the order of the source within one method.
    pub order: usize,
    /// Where its statement starts, or a later line up to its own.
    pub line: usize,
    pub class: ClassName,
    /// The constructor's.
    pub descriptor: String,
    pub receiver: Receiver,
}

/// One instruction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub class: ClassName,
    pub method: String,
    pub descriptor: String,
    pub index: usize,
}

/// What takes a value, or holds one.
pub enum Receiver {
    Unknown,
    Variable { name: String, signature: String },
    Field { owner: ClassName, name: String },
    Result,
    Argument { owner: ClassName, method: String, descriptor: String, index: usize, target: Box<Receiver> },
}

impl Place {
    pub fn is_in_lambda(&self) -> bool {
        self.method.starts_with("lambda$")
    }
}

pub fn list(worker: &mut Worker, classes: &[&ClassName]) -> Result<Vec<Allocation>> {
    let mut request = Encoder::new(Opcode::ListAllocations);
    request.strings(&classes.iter().map(|class| class.as_str()).collect::<Vec<_>>());
    let (mut reply, mut all) = (worker.call(request)?, Vec::new());
    for class in classes {
        while reply.bool()? {
            let (method, descriptor, index) = (reply.string()?, reply.string()?, reply.count()?);
            all.push(Allocation {
                place: Place { class: (*class).clone(), method, descriptor, index },
                order: reply.count()?,
                line: reply.count()?,
                class: ClassName::new(&reply.string()?),
                descriptor: reply.string()?,
                receiver: receiver(&mut reply)?,
            });
        }
    }
    Ok(all)
}

fn receiver(reply: &mut Decoder) -> Result<Receiver> {
    Ok(match reply.u8()? {
        1 => Receiver::Variable { name: reply.string()?, signature: reply.string()? },
        2 => Receiver::Field { owner: ClassName::new(&reply.string()?), name: reply.string()? },
        3 => Receiver::Result,
        4 => Receiver::Argument {
            owner: ClassName::new(&reply.string()?),
            method: reply.string()?,
            descriptor: reply.string()?,
            index: reply.count()?,
            target: Box::new(receiver(reply)?),
        },
        _ => Receiver::Unknown,
    })
}
