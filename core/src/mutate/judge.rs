//! Gets a verdict for each pending mutant: from the cache where it holds one, else from the engine.

use anyhow::Result;
use itertools::Itertools;

use super::cache::Cache;
use super::finding::{Analysis, Finding, Outcome};
use crate::engine::{Baseline, Engine, Verdict};
use crate::mutant::Mutant;
use crate::run::Run;
use crate::suite::Suite;

pub fn all(run: &Run, suite: &Suite, engine: &mut Engine, cache: Option<Cache>, analysis: &mut Analysis) -> Result<()> {
    let findings = analysis.files.iter_mut().flat_map(|file| &mut file.findings);
    let pending = findings.filter(|finding| finding.is_pending());
    let pending: Vec<&mut Finding> = pending.sorted_by_key(|finding| finding.mutant.number).collect();
    let mutants = pending.iter().map(|finding| &finding.mutant).collect_vec();

    let known = cache.iter().flat_map(|cache| suite.test_classes().iter().filter_map(|class| cache.record(class)));
    let known = known.collect_vec();
    run.journal.note(&format!("cache: {} of {} test classes reused", known.len(), suite.test_classes().len()));
    let mut baseline = engine.baseline(known)?;
    if let Some(cache) = &cache {
        baseline.past_killers = cache.past_killers(&baseline, &mutants);
    }
    let verdicts = verdicts(run, engine, cache.as_ref(), &mut baseline, &mutants)?;
    if let Some(Err(error)) =
        cache.map(|cache| run.journal.phase("save", || cache.save(&baseline, &mutants, &verdicts)))
    {
        run.warn(&format!("The cache was not written: {error:#}"));
    }

    for (finding, verdict) in pending.into_iter().zip(verdicts) {
        finding.outcome = Outcome::Judged(verdict);
    }
    analysis.tests = baseline.classes.into_iter().flat_map(|class| class.tests).collect();
    Ok(())
}

fn verdicts(
    run: &Run,
    engine: &mut Engine,
    cache: Option<&Cache>,
    baseline: &mut Baseline,
    mutants: &[&Mutant],
) -> Result<Vec<Verdict>> {
    let mut verdicts = cache.map_or_else(|| vec![None; mutants.len()], |cache| cache.verdicts(baseline, mutants));
    if let reused @ 1.. = verdicts.iter().flatten().count() {
        run.info(&format!("Reusing {reused} verdicts from the cache."));
    }
    loop {
        let open = verdicts.iter().positions(Option::is_none).collect_vec();
        if open.is_empty() {
            return Ok(verdicts.into_iter().flatten().collect());
        }
        let judged = engine.judge(baseline, &open.iter().map(|place| mutants[*place].variant()).collect_vec())?;
        // The engine may have found a test to flake, on which a kept verdict rests.
        let is_left_out = baseline.tests().map(|test| test.left_out.is_some()).collect_vec();
        for verdict in &mut verdicts {
            verdict.take_if(|kept| kept.covered_by.iter().any(|test| is_left_out[*test]));
        }
        for (place, verdict) in open.into_iter().zip_eq(judged) {
            verdicts[place] = Some(verdict);
        }
    }
}
