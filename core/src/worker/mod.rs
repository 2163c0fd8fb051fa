//! Worker JVMs, in which the agent runs the user's code, and the protocol that drives them.

mod goal;
mod launch;
mod process;
pub mod sandbox;
mod slots;
mod unix;
mod wire;

pub use goal::{Goal, GoalKind};
pub use launch::{Fork, Purpose};
pub use process::{Died, Worker};
pub use slots::{Slot, Slots};
pub use wire::{Decoder, Encoder, Opcode};
