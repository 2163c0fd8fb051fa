//! The goals `class`, `method` and `project`: search for call sequences, finish them into tests, gate and write them.

mod catalog;
mod execute;
mod finish;
mod lane;
mod render;
mod scope;
mod search;
mod sequence;
mod summary;
mod uncovered;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use lane::Lane;
use scope::Focus;
use summary::Report;

use crate::gate;
use crate::model::Program;
use crate::run::{Goal, Run};
use crate::store::Store;
use crate::worker::Slots;

/// Compilers and libraries keep caches that pin earlier classes, and only new JVMs are rid of those.
const CLASSES_A_LANE: usize = 40;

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
    let store = Store::open(run)?;
    let reports = generate_all(run, &program, &store, &targets)?;
    summary::print(run, &reports);
    if let Some(dependency) = gate::missing_dependency(run.module) {
        run.warn(&format!(
            "The project has no test framework, so the tests use JUnit 5. Add this to the pom:\n{dependency}"
        ));
    }
    let failed = reports.iter().filter(|report| report.error.is_some()).count();
    ensure!(failed < reports.len(), "{}", reports[0].error.as_deref().unwrap_or_default());
    Ok(())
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

/// Each class is written as soon as it is done, and an error in one does not stop the others.
fn generate_all(run: &Run, program: &Program, store: &Store, targets: &[Focus]) -> Result<Vec<Report>> {
    // A lane keeps two processors busy: one breeds sequences while the other runs them.
    let threads = run
        .options
        .threads
        .unwrap_or_else(|| thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2)));
    let slots = Slots::new(&run.module.reactor_build_dir.join("unitgen").join("slots"), threads)?;
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, Report)>> {
        let _slot = slots.take(run.cancel)?;
        let (mut lane, mut reports) = (None, Vec::new());
        for index in
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|index| *index < targets.len())
        {
            if reports.len().is_multiple_of(CLASSES_A_LANE) {
                lane = None;
            }
            let lane = match &mut lane {
                Some(lane) => lane,
                None => lane.insert(Lane::start(run, program, store)?),
            };
            let report = lane.generate(&targets[index]);
            run.cancel.check()?;
            if targets.len() > 1 {
                run.info(&format!("[{}/{}] {}", index + 1, targets.len(), report.progress()));
            }
            reports.push((index, report));
        }
        Ok(reports)
    };
    let reports: Vec<_> = thread::scope(|scope| {
        let lanes = (0..threads.min(targets.len())).map(|_| scope.spawn(work)).collect_vec();
        lanes
            .into_iter()
            .map(|lane| lane.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
            .flatten_ok()
            .try_collect()
    })?;
    Ok(reports.into_iter().sorted_by_key(|(index, _)| *index).map(|(_, report)| report).collect())
}
