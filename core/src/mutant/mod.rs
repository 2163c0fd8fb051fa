//! Mutants: the agent's table of them, and each one as an edit of its source.

mod aim;
mod hashes;
mod locate;
mod operator;
mod table;

pub use aim::{aim, forbidden_calls};
pub use hashes::{ClassHashes, method_hashes};
pub use locate::{Edit, locate};
pub use operator::Operator;
pub use table::{Mutant, Site, list, opening};
