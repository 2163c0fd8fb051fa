//! What the tests made of one mutant.

use itertools::Itertools;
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

impl Verdict {
    /// Takes in what further tests made of a survivor.
    pub(super) fn revise(&mut self, later: Verdict) {
        let entered = self.entered.iter().merge(&later.entered).dedup().copied().collect();
        *self = Verdict { tests_run: self.tests_run + later.tests_run, entered, ..later };
    }
}
