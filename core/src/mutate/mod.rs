//! The goal `mutate`: choose mutants, have them judged, and report.

pub mod engine;

use anyhow::{Result, bail};

use crate::run::Run;

pub fn run(run: &Run) -> Result<()> {
    bail!("{} cannot be mutated by this build", run.module.name)
}
