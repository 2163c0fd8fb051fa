//! The goals `search` and `diversify`: find objects that are used through a supertype, and try other classes for them.

mod choose;
mod contract;
mod patch;
mod replacement;
mod report;
mod site;
mod swap;
mod trial;

use anyhow::{Result, ensure};

use crate::run::Run;
use crate::suite;
use choose::Choice;
use report::Report;

pub fn search(run: &Run) -> Result<()> {
    let choice = Choice::new(run)?;
    report::remove(run)?;
    let Some(program) = suite::program(run)? else { return Ok(()) };
    let sites = choice.narrow(site::all(run, &program)?);
    let swaps = choice.pick(&sites)?;
    let report = Report { run, program: &program, sites: &sites, swaps: &swaps, seed: choice.seed, left_out: &[] };
    report.write()?;
    run.info(report::text::interfaces(&report).trim_end());
    Ok(())
}

pub fn run(run: &Run) -> Result<()> {
    let choice = Choice::new(run)?;
    let replayed = run.options.swap.as_deref().map(str::trim);
    if replayed.is_none() {
        report::remove(run)?;
    }
    let Some((suite, program)) = suite::subject(run)? else { return Ok(()) };
    let all = site::all(run, &program)?;
    let sites = if replayed.is_some() { all } else { choice.narrow(all) };
    let mut swaps = match replayed {
        Some(id) => swap::all(&sites).filter(|swap| swap.replacement.id == id).collect(),
        None => choice.pick(&sites)?,
    };
    if let Some(id) = replayed.filter(|_| swaps.is_empty()) {
        let lack = format!("{} has no swap {id}", run.module.name);
        ensure!(run.module.is_one_of_several(), "{lack}; an id changes with its method, so take it from a new report");
        run.warn(&format!("Skipping {lack}."));
        return Ok(());
    }

    run.info(&format!("Swaps to try in {}: {}, with seed {}", run.module.name, swaps.len(), choice.seed));
    let left_out = trial::hold(run, &suite, &mut swaps, choice.seed)?;
    let report =
        Report { run, program: &program, sites: &sites, swaps: &swaps, seed: choice.seed, left_out: &left_out };
    if replayed.is_some() {
        run.info(report::text::details(&report, &swaps[0]).trim_end());
    } else {
        report.write()?;
        run.info(report::text::log(&report).trim_end());
    }
    Ok(())
}
