//! The goal `mutate`: choose mutants, have them judged, and report.

mod cache;
mod choose;
mod finding;
mod judge;
mod replay;
mod report;

use std::time::SystemTime;

use anyhow::{Result, ensure};

use cache::Cache;
use choose::Choice;
use finding::Analysis;
pub use finding::Score;

use crate::engine::{Engine, Status};
use crate::model::Program;
use crate::mutant::{self, Mutant, Operator};
use crate::run::{Options, Run};
use crate::suite::{self, Suite};

pub fn run(run: &Run) -> Result<()> {
    let (started, options) = (SystemTime::now(), run.options);
    let operators = Operator::parse_list(&options.operators)?;
    if options.mutant.is_none() {
        report::remove(run)?;
    }
    let Some((suite, program)) = suite::subject(run)? else { return Ok(()) };
    let choice = Choice::new(run, &program)?;
    if let Some(id) = &options.mutant {
        return replay::run(run, &suite, &choice, id.trim());
    }

    let analysis = analyse(run, &suite, &choice, &operators)?;
    run.journal.phase("reports", || report::write(run, &analysis, started))?;
    run.info(&format!("Reports: {}", report::folder(run).display()));
    run.info(report::text::log(&analysis).trim_end());
    check(&analysis)
}

/// The score of the module's tests, and the mutants that they miss: all, if it has no tests. Writes no report.
pub fn missed(run: &Run) -> Result<(Score, Vec<Mutant>)> {
    let (suite, program) = (Suite::of(run)?, Program::load(run)?);
    let options = Options { cache: true, dry_run: suite.reason_to_skip().is_some(), ..run.options.clone() };
    let run = &Run { options: &options, ..*run };
    let analysis = analyse(run, &suite, &Choice::new(run, &program)?, &Operator::parse_list(&options.operators)?)?;
    check(&analysis)?;
    let missed = analysis.findings().filter(|(_, finding)| finding.is_missed() || finding.is_pending());
    let missed: Vec<_> = missed.map(|(_, finding)| finding.mutant.clone()).collect();
    Ok((Score { missed: missed.len(), ..analysis.score() }, missed))
}

fn analyse(run: &Run, suite: &Suite, choice: &Choice, operators: &[Operator]) -> Result<Analysis> {
    let classes = choice.classes();
    if classes.is_empty() {
        return Ok(Analysis::new(run, Vec::new()));
    }
    let mut engine = Engine::new(run, suite, mutant::opening(&classes, operators))?;
    let table = run.journal.phase("list mutants", || mutant::list(engine.worker()?, &classes, operators))?;
    let mut analysis = Analysis::new(run, run.journal.phase("choose mutants", || choice.apply(&table))?);
    let pending = analysis.findings().filter(|(_, finding)| finding.is_pending()).count();
    if pending == 0 || run.options.dry_run {
        return Ok(analysis);
    }
    run.info(&format!("Mutants to judge in {}: {pending}", run.module.name));
    let open = || run.journal.phase("open cache", || Cache::open(run, suite, &mut engine, operators, &table));
    let cache = match run.options.cache.then(open).transpose() {
        Ok(cache) => cache,
        Err(error) => {
            run.cancel.check()?;
            run.warn(&format!("Going on without the cache: {error:#}"));
            None
        }
    };
    judge::all(run, suite, &mut engine, cache, &mut analysis)?;
    Ok(analysis)
}

fn check(analysis: &Analysis) -> Result<()> {
    let (tests, score) = (analysis.tests.len(), analysis.score());
    ensure!(
        tests == 0 || analysis.left_out().count() < tests,
        "no test of {} passes on the unmutated code, so the score says nothing; make mvn test pass first",
        analysis.module
    );
    let Some(threshold) = analysis.threshold else { return Ok(()) };
    ensure!(
        score.percent().is_none_or(|percent| percent >= threshold),
        "the mutation score {score} is below the threshold of {threshold}%; add tests that detect the mutants above"
    );
    ensure!(
        score.total() > 0 || analysis.with_status(Status::RunError).next().is_none(),
        "every mutant crashed its JVM, so there is no score to hold against the threshold; see unitgen.log"
    );
    Ok(())
}
