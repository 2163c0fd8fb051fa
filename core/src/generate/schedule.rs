//! Shares a run's classes among its lanes. Each is written as soon as it is done, and an error in one stops no other.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;
use itertools::Itertools;

use super::budget::Budget;
use super::catalog::Supplies;
use super::lane::Lane;
use super::progress::Progress;
use super::scope::Focus;
use super::summary::Report;
use crate::model::Program;
use crate::mutant::{self, Operator};
use crate::run::{Goal, Run};
use crate::store::Store;
use crate::worker::{Purpose, Slots, Worker};

/// Compilers and libraries keep caches that pin earlier classes, and only new JVMs are rid of those.
const CLASSES_A_LANE: usize = 40;

/// In the order of the targets.
pub fn generate_all(run: &Run, goal: Goal, supplies: &Supplies, targets: &[Focus]) -> Result<Vec<Report>> {
    let store = Store::open(run)?;
    let progress = Progress::open(run, goal, &supplies.program, &store);
    let mut reports = targets.iter().map(|target| progress.earlier(target.class())).collect_vec();
    if let done @ 1.. = reports.iter().flatten().count() {
        run.info(&format!("Going on from an interrupted run: {done} of {} classes are done.", targets.len()));
    }
    // The small ones go first, so that the time they leave goes to the large ones.
    let weights = weights(run, &supplies.program, targets)?;
    let queue =
        reports.iter().positions(Option::is_none).sorted_by(|a, b| weights[*a].total_cmp(&weights[*b])).collect_vec();

    // A lane keeps two processors busy: one breeds sequences while the other runs them.
    let threads = run
        .options
        .threads
        .unwrap_or_else(|| thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2)));
    let slots = Slots::of(run.module, threads)?;
    let lanes = threads.min(queue.len());
    let budget = Budget::new(run.options, &queue.iter().map(|index| weights[*index]).collect_vec(), lanes);
    let finished = AtomicUsize::new(targets.len() - queue.len());
    let made = slots.share(run.cancel, &mut vec![(); lanes], &queue, |(), queue| {
        let (mut lane, mut reports) = (None, Vec::new());
        for &index in queue {
            if reports.len().is_multiple_of(CLASSES_A_LANE) {
                lane = None;
            }
            let lane = match &mut lane {
                Some(lane) => lane,
                None => lane.insert(Lane::start(run, supplies, &store, &budget)?),
            };
            let report = lane.generate(&targets[index], weights[index]);
            run.cancel.check()?;
            if targets.len() > 1 {
                progress.note(targets[index].class(), &report);
                let number = finished.fetch_add(1, Ordering::Relaxed) + 1;
                run.info(&format!("[{number}/{}] {}", targets.len(), report.progress()));
            }
            reports.push((index, report));
        }
        Ok(reports)
    })?;
    made.into_iter().for_each(|(index, report)| reports[index] = Some(report));
    progress.close();
    Ok(reports.into_iter().flatten().collect())
}

/// What each target could gain, counted in mutants.
fn weights(run: &Run, program: &Program, targets: &[Focus]) -> Result<Vec<f64>> {
    let is_whole = |class| targets.iter().any(|target| matches!(target, Focus::Class(name) if *name == class));
    let classes = program.project_classes().iter().map(|class| class.name.clone());
    let classes = classes.filter(|name| targets.len() > 1 && is_whole(program.top_level(name))).collect_vec();
    let mut mutants = Vec::new();
    if !classes.is_empty() {
        let operators = Operator::parse_list(&run.options.operators)?;
        mutants = mutant::list(&mut Worker::start(run, Purpose::Gate)?, &classes, &operators)?;
    }
    let counts = mutants.iter().counts_by(|mutant| program.top_level(&mutant.class));
    let count = |target: &Focus| match target {
        Focus::Mutants(_, own) => own.len(),
        _ => counts.get(target.class()).copied().unwrap_or(0),
    };
    Ok(targets.iter().map(|target| count(target) as f64 + 1.0).collect())
}
