//! The goals that write tests: search for call sequences, finish them into tests, gate and write them.

mod budget;
mod catalog;
mod execute;
mod finish;
mod lane;
mod observers;
mod progress;
mod render;
mod reproducers;
mod schedule;
mod scope;
mod search;
mod sequence;
mod summary;
mod uncovered;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use catalog::Supplies;
use scope::Focus;
use summary::Report;

use crate::gate;
use crate::model::Program;
use crate::mutant::Mutant;
use crate::run::{Goal, Run};

/// The goals `class`, `method` and `project`.
pub fn run(run: &Run, goal: Goal) -> Result<()> {
    let program = run.journal.phase("program model", || Program::load(run))?;
    let targets = select(run, &program, goal)?;
    if targets.is_empty() {
        run.warn(&format!(
            "No tests were generated: {} has no class that includes and excludes select.",
            run.module.name
        ));
        return Ok(());
    }
    generate(run, goal, program, &targets).map(drop)
}

/// Writes tests for these mutants alone. Returns how many of them the generated tests kill, earlier ones included.
pub fn against(run: &Run, mutants: Vec<Mutant>) -> Result<usize> {
    let program = run.journal.phase("program model", || Program::load(run))?;
    let by_class = mutants.into_iter().into_group_map_by(|mutant| program.top_level(&mutant.class));
    let targets = by_class.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).map(|(class, own)| Focus::Mutants(class, own));
    let reports = generate(run, Goal::Strengthen, program, &targets.collect_vec())?;
    Ok(reports.iter().map(|report| report.mutants.covered).sum())
}

fn generate(run: &Run, goal: Goal, program: Program, targets: &[Focus]) -> Result<Vec<Report>> {
    let reports = schedule::generate_all(run, goal, &Supplies::gather(run, program)?, targets)?;
    summary::print(run, &reports);
    if let Some(dependency) = gate::missing_dependency(run.module) {
        run.warn(&format!(
            "The project has no test framework, so the tests use JUnit 5. Add this to the pom:\n{dependency}"
        ));
    }
    let failed = reports.iter().filter(|report| report.error.is_some()).count();
    ensure!(failed < reports.len(), "{}", reports[0].error.as_deref().unwrap_or_default());
    Ok(reports)
}

fn select(run: &Run, program: &Program, goal: Goal) -> Result<Vec<Focus>> {
    let options = run.options;
    Ok(match goal {
        Goal::Method => {
            let wanted =
                options.select_method.as_ref().context("name the method, as in -DselectMethod=Account#withdraw")?;
            let (class, indices) = program.select_methods(wanted)?;
            vec![Focus::Methods(
                class.name.clone(),
                indices.into_iter().map(|index| class.methods[index].clone()).collect(),
            )]
        }
        Goal::Class => {
            let wanted = options
                .select_class
                .as_ref()
                .context("name the class, as in -DselectClass=Account, or run unitgen:project for all")?;
            vec![Focus::Class(program.select_class(wanted)?.name.clone())]
        }
        _ => program
            .select_all(&options.includes, &options.excludes)?
            .iter()
            .map(|class| Focus::Class(class.name.clone()))
            .collect(),
    })
}
