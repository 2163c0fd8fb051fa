//! The goal `strengthen`: finds the mutants that the user's tests miss, and writes tests for those alone.

use anyhow::Result;

use crate::generate;
use crate::mutate::{self, Score};
use crate::run::Run;

pub fn run(run: &Run) -> Result<()> {
    let (before, missed) = mutate::missed(run)?;
    if missed.is_empty() {
        run.info(&format!("Nothing to strengthen: the tests miss none of {} mutants.", before.total()));
        return Ok(());
    }
    run.info(&format!("The tests miss {} of {} mutants.", before.missed, before.total()));
    let killed = generate::against(run, missed)?;
    let after = Score { detected: before.detected + killed, missed: before.missed - killed };
    run.info(&format!(
        "Mutation score: {before} before, {after} with the generated tests, which kill {killed} of the {} missed mutants.",
        before.missed
    ));
    Ok(())
}
