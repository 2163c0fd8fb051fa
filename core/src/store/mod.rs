//! The generated tests on disk.

use anyhow::{Result, bail};

use crate::run::Run;

pub fn copy(_run: &Run) -> Result<()> {
    bail!("copy is not built yet")
}

pub fn restore(_run: &Run) -> Result<()> {
    bail!("restore is not built yet")
}

pub fn clean(_run: &Run) -> Result<()> {
    bail!("clean is not built yet")
}
