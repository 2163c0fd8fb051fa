//! Writes tests for the selected classes.

use anyhow::{Result, bail};

use crate::run::{Goal, Run};

pub fn run(_run: &Run, goal: Goal) -> Result<()> {
    bail!("the goal {goal:?} is not built yet")
}
