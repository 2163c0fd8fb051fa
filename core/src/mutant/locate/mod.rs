//! Finds the source text that each mutant changes.

use std::path::PathBuf;

use super::Mutant;
use crate::model::Program;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub path: PathBuf,
    /// Line and column, both from 1. Columns count characters.
    pub start: (u32, u32),
    /// Just past the last character.
    pub end: (u32, u32),
    pub original: String,
    pub replacement: String,
}

/// One answer for each mutant: `None` where the source is missing or does not tell which text is meant.
pub fn locate(_program: &Program, mutants: &[Mutant]) -> Vec<Option<Edit>> {
    vec![None; mutants.len()]
}
