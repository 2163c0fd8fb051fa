//! What the tests made of one mutant.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    Killed,
    Survived,
    NoCoverage,
    TimedOut,
    MemoryError,
    /// The worker crashed, each time: not a kill.
    RunError,
}

/// Tests are numbers into `Baseline::tests`.
#[derive(Debug, Clone)]
pub struct Verdict {
    pub status: Status,
    pub killed_by: Option<usize>,
    pub covered_by: Vec<usize>,
    pub tests_run: usize,
    /// The methods that ran under the mutant, which may leave the baseline's paths: numbers into `Baseline::methods`.
    pub entered: Vec<usize>,
}
