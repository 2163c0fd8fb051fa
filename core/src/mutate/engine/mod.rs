//! Judges mutants: records what each test does, then runs the tests that a mutant would infect.

mod baseline;
mod verdict;

use anyhow::{Result, bail};

pub use baseline::{Baseline, ClassRecord, Footprint, Method, TestRecord};
pub use verdict::{Status, Verdict};

use crate::model::ClassName;
use crate::mutant::{Mutant, Operator};
use crate::run::Run;
use crate::worker::Worker;

/// Workers start when they are first needed, and end with the engine.
pub struct Engine<'a> {
    run: Run<'a>,
}

impl<'a> Engine<'a> {
    /// Takes `suite: &Suite` after `run`. Mutant numbers are those of `mutant::list` for the same classes and operators.
    pub fn new(run: &Run<'a>, _classes: &[ClassName], _operators: &[Operator]) -> Result<Engine<'a>> {
        Ok(Engine { run: *run })
    }

    /// The first worker, to list mutants and hash methods in.
    pub fn worker(&mut self) -> Result<&mut Worker<'a>> {
        bail!("{} has no engine", self.run.module.name)
    }

    /// Every method of the project and its tests, by number.
    pub fn methods(&mut self) -> Result<Vec<Method>> {
        bail!("{} has no engine", self.run.module.name)
    }

    /// Runs the suite's test classes, but for those in `known`, whose numbers must be this run's.
    pub fn baseline(&mut self, _known: Vec<ClassRecord>) -> Result<Baseline> {
        bail!("{} has no engine", self.run.module.name)
    }

    /// One verdict for each mutant, in order. Tests that turn out to flake are marked as left out in the baseline.
    pub fn judge(&mut self, _baseline: &mut Baseline, _mutants: &[&Mutant]) -> Result<Vec<Verdict>> {
        bail!("{} has no engine", self.run.module.name)
    }
}
