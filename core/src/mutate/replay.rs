//! The option `mutant`: runs one mutant afresh and tells what became of it. Reports and cache stay as they are.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::choose::Choice;
use super::finding::Analysis;
use super::judge;
use super::report::text;
use crate::engine::Engine;
use crate::mutant::{self, Operator};
use crate::run::Run;
use crate::suite::Suite;

const NAMED_TESTS: usize = 20;

pub fn run(run: &Run, suite: &Suite, choice: &Choice, id: &str) -> Result<()> {
    // An id needs no operators beside it, so all are searched; only the one that made it is then compiled in.
    let all = mutant::list(&mut suite.start_worker(1, false)?, &choice.classes(), Operator::ALL)?;
    let unknown = || {
        format!(
            "{} has no mutant {id} among those chosen; an id changes with its method, so take it from a new report",
            run.module.name
        )
    };
    let found = all.iter().find(|mutant| mutant.id == id);
    if found.is_none() && run.module.is_one_of_several() {
        run.warn(&format!("Skipping {}: it has no mutant {id}.", run.module.name));
        return Ok(());
    }
    let found = found.with_context(unknown)?;
    let (classes, operators) = ([found.class.clone()], [found.operator]);
    let mut engine = Engine::new(run, suite, mutant::opening(&classes, &operators))?;
    let mut files = choice.apply(&mutant::list(engine.worker()?, &classes, &operators)?)?;
    files.iter_mut().for_each(|file| file.findings.retain(|finding| finding.mutant.id == id));

    let mut analysis = Analysis::new(run, files);
    if !run.options.dry_run {
        judge::all(run, suite, &mut engine, None, &mut analysis)?;
    }
    let (file, finding) = analysis.findings().next().with_context(unknown)?;
    let covering = finding.verdict().map_or(&[][..], |verdict| &verdict.covered_by);
    if !covering.is_empty() {
        let named = covering.iter().take(NAMED_TESTS).map(|test| format!("\n  {}", analysis.test_name(*test))).join("");
        let more = if covering.len() > NAMED_TESTS { "\n  ..." } else { "" };
        run.info(&format!("Tests that reach it ({}):{named}{more}", covering.len()));
    }
    run.info(&format!("{}\nMutant {id}: {}", text::line(file, finding), text::outcome(&analysis, finding)));
    Ok(())
}
