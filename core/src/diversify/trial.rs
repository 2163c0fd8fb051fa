//! Gets an outcome for each swap: from the cache while no code or input has changed, else from the engine.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::contract::Contract;
use super::swap::{Outcome, Swap};
use crate::engine::{Engine, Survey, TestRecord, Variant};
use crate::inputs::{self, Digest};
use crate::run::Run;
use crate::sealed::SealedFile;
use crate::suite::Suite;
use crate::worker::{Encoder, Opcode};

/// The code that shapes the file is part of its key, so there is no format version to forget.
const LAYOUT: [&[u8]; 2] = [include_bytes!("trial.rs"), include_bytes!("swap.rs")];

/// By the swap's id and, for a shuffle, its seed.
type Learned = BTreeMap<(String, Option<i64>), Outcome>;

/// Returns the tests that judge no swap, each with the reason.
pub fn hold(run: &Run, suite: &Suite, swaps: &mut [Swap], seed: i64) -> Result<Vec<String>> {
    let may_reuse = run.options.cache && run.options.swap.is_none();
    let file = may_reuse.then(|| cache_file(run, suite)).transpose()?;
    let mut learned: Learned = file.as_ref().and_then(SealedFile::read).unwrap_or_default();
    let key =
        |swap: &Swap| (swap.replacement.id.clone(), (swap.replacement.contract == Contract::Shuffled).then_some(seed));
    swaps.iter_mut().for_each(|swap| swap.outcome = learned.get(&key(swap)).cloned());
    if let reused @ 1.. = swaps.iter().filter(|swap| swap.outcome.is_some()).count() {
        run.info(&format!("Reusing {reused} verdicts from the cache."));
    }
    let mut open = swaps.iter_mut().filter(|swap| swap.outcome.is_none()).collect_vec();
    if open.is_empty() {
        return Ok(Vec::new());
    }

    let mut engine = Engine::new(run, suite, opening(&open, seed))?;
    let baseline = engine.baseline(Vec::new())?;
    let tests = baseline.tests().collect_vec();
    ensure!(
        tests.is_empty() || tests.iter().any(|test| test.left_out.is_none()),
        "no test of {} passes on the unchanged code, so swaps can show nothing; make mvn test pass first",
        run.module.name
    );
    let variants = open.iter().enumerate().map(|(number, swap)| variant(number, swap)).collect_vec();
    for (swap, survey) in open.iter_mut().zip_eq(engine.survey(&baseline, &variants)?) {
        swap.outcome = Some(outcome(survey, &tests));
    }
    // A test may fail for a reason that no key shows, such as a database that is down.
    if let Some(file) = file.filter(|_| tests.iter().all(|test| test.left_out.is_none())) {
        let outcomes = open.iter().filter_map(|swap| Some((key(swap), swap.outcome.clone()?)));
        learned.extend(outcomes.filter(|(_, outcome)| !outcome.has_crashed));
        file.write(&learned)?;
    }
    let unusable = tests.iter().filter(|test| !test.fails());
    Ok(unusable.filter_map(|test| Some(format!("{}: {}", name(test), test.left_out.as_ref()?))).collect())
}

fn cache_file(run: &Run, suite: &Suite) -> Result<SealedFile> {
    let folder = run.module.work_dir().join("cache");
    let code = inputs::files(suite.test_dirs().iter().chain([&run.module.classes_dir]))?;
    let key = postcard::to_stdvec(&Digest::of(&(inputs::digest(run, suite, &folder)?, code, suite.test_classes())))?;
    Ok(SealedFile::new(folder.join("swaps.bin"), LAYOUT.into_iter().chain([&*key])))
}

/// What the agent's `MutantTable` reads.
fn opening(swaps: &[&mut Swap], seed: i64) -> Encoder {
    let mut request = Encoder::new(Opcode::OpenSwaps);
    request.i64(seed).count(swaps.len());
    for Swap { site, replacement, .. } in swaps.iter().map(|swap| &**swap) {
        request.string(site.interface.as_str()).string(replacement.class.as_str()).bool(replacement.keeps_arguments);
        request.count(site.places.len());
        for place in &site.places {
            request.string(place.class.as_str()).string(&place.method).string(&place.descriptor).count(place.index);
        }
    }
    request
}

fn variant(number: usize, Swap { site, replacement, .. }: &Swap) -> Variant {
    let method = format!("{}.{}", site.places[0].class, site.places[0].method);
    Variant { number, method, change: format!("{} {}", site.creation.line, replacement.name) }
}

fn outcome(survey: Survey, tests: &[&TestRecord]) -> Outcome {
    let failing = tests.iter().positions(|test| test.fails());
    let (now_passing, still_failing) = failing.partition::<Vec<_>, _>(|test| survey.now_passing.contains(test));
    let names = |numbers: Vec<usize>| numbers.into_iter().map(|test| name(tests[test])).collect();
    Outcome {
        reached_by: survey.covered_by.len(),
        newly_failing: survey.newly_failing.into_iter().map(|(test, failure)| (name(tests[test]), failure)).collect(),
        still_failing: names(still_failing),
        now_passing: names(now_passing),
        has_crashed: survey.has_crashed,
    }
}

fn name(test: &TestRecord) -> String {
    format!("{}.{}", test.class, test.name)
}
