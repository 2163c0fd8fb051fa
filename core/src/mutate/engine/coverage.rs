//! Which tests cover a mutant, as the baseline alone tells.

use itertools::Itertools;

use super::{Baseline, plan};
use crate::mutant::Mutant;

/// For each mutant, numbers into `Baseline::tests`.
pub fn covering_tests(baseline: &Baseline, mutants: &[&Mutant]) -> Vec<Vec<usize>> {
    let sizes = baseline.classes.iter().map(|class| class.tests.len());
    let first_tests = sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect_vec();
    let exposures = plan::exposures(baseline, mutants);
    let tests = |one: &plan::Exposure| one.reaching.iter().map(|test| first_tests[one.class] + test).collect_vec();
    mutants.iter().map(|mutant| exposures[&mutant.number].iter().flat_map(tests).collect()).collect()
}
