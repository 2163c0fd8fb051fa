//! Which tests cover a variant, as the baseline alone tells.

use super::{Baseline, plan};

/// For each variant, numbers into `Baseline::tests`.
pub fn covering_tests(baseline: &Baseline, variants: &[usize]) -> Vec<Vec<usize>> {
    let exposures = plan::exposures(baseline, variants.iter().copied());
    let first_tests = baseline.first_tests();
    variants.iter().map(|variant| plan::reaching(&exposures[variant], &first_tests)).collect()
}
