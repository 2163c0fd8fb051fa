//! The search: breeds call sequences in batches until every goal is taken, nothing improves or the budget ends.

mod answers;
mod archive;
mod boundaries;
mod breed;
mod build;
mod dice;
mod examples;
mod formats;
mod inputs;
mod literals;
mod moves;
mod replace;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use archive::{Archive, Gain};
use breed::Breeder;
use literals::Literals;

use super::catalog::{Catalog, Op};
use super::execute::{Executor, Explored, Lost, Operand, Probe, Reply, Status};
use super::scope::Scope;
use super::sequence::Sequence;
use crate::run::Run;

const BATCH: usize = 200;
const BATCH_TIME: Duration = Duration::from_millis(300);
const PROGRESS_EVERY: Duration = Duration::from_secs(5);

/// Most batches get little room, so that endless loops cost little; every so often one gets enough for real work.
const TICKS: i64 = 20_000;
const GENEROUS_TICKS: i64 = 500_000;
const GENEROUS_EVERY: u64 = 25;

/// The search gives up after this many executions for each open goal without a gain, or as many as all gains took.
const PATIENCE_A_GOAL: u64 = 30_000;
const PATIENCE_A_MUTANT: u64 = 8_000;
const MAX_PATIENCE: u64 = 500_000;
const MIN_PATIENCE: u64 = 15_000;

/// Sequences that still run when nothing is open, to find plainer ones and ones that do not throw.
const POLISH: u64 = 4_000;

#[derive(Debug, Clone, Copy)]
pub enum Limit {
    Until(Instant),
    Executions(u64),
}

pub struct Found {
    /// The cheapest sequence for each branch and method that was open and is now taken.
    pub coverers: Vec<Sequence>,
    /// Likewise for the mutants, the cheapest first, each with those that it is the best for.
    pub killers: Vec<(Sequence, Vec<usize>)>,
    /// One for each place where a crash looks like a bug.
    pub crashes: Vec<Sequence>,
    /// By goal, what the sequences that reached it did that a test may not.
    pub obstacles: BTreeMap<usize, String>,
}

struct Search<'a> {
    catalog: &'a Catalog<'a>,
    crashes: BTreeMap<String, Sequence>,
    scope: &'a Scope,
    archive: Archive,
    breeder: Breeder<'a>,
    obstacles: BTreeMap<usize, String>,
    executed: u64,
    last_gain: u64,
    last_polish: u64,
}

pub fn search(
    run: &Run,
    catalog: &Catalog,
    scope: &Scope,
    executor: &mut Executor,
    credited: &BTreeSet<usize>,
    limit: Limit,
) -> Result<Found> {
    let sought: Vec<bool> =
        (0..scope.goals.len()).map(|goal| scope.can_aim_at(goal) && !credited.contains(&goal)).collect();
    executor.retire((scope.first_mutant..sought.len()).filter(|goal| !sought[*goal]));
    let archive = Archive::new(sought.clone(), scope.first_mutant);
    let breeder = Breeder::new(catalog, scope, Literals::new(catalog, &run.options.values), run.options.seed as u64);
    let mut search = Search {
        catalog,
        crashes: BTreeMap::new(),
        scope,
        archive,
        breeder,
        obstacles: BTreeMap::new(),
        executed: 0,
        last_gain: 0,
        last_polish: 0,
    };
    search.breeder.reweigh(&search.archive);

    let (started, mut reported) = (Instant::now(), Instant::now());
    let (mut submitted, mut is_barren) = (0, false);
    loop {
        // Results are merged in the order sent, so a second batch in flight does not make runs differ.
        while executor.batches_in_flight() < 2
            && !is_barren
            && !executor.keeps_losing_workers()
            && !search.is_over(limit)
        {
            let batch: Vec<_> = (0..BATCH).filter_map(|_| search.breeder.next(&mut search.archive)).collect();
            is_barren = batch.is_empty();
            submitted += 1;
            let ticks = if submitted % GENEROUS_EVERY == 0 { GENEROUS_TICKS } else { TICKS };
            executor.submit(batch, ticks, if matches!(limit, Limit::Until(_)) { BATCH_TIME } else { Duration::MAX });
        }
        if executor.batches_in_flight() == 0 {
            break;
        }
        let (batch, results) = executor.collect()?;
        if let Err(lost) = &results {
            run.journal.note(&format!("replaced a worker that was stuck in {:?}", stalled_call(&batch, lost)));
        }
        search.merge(batch, results);
        if reported.elapsed() > PROGRESS_EVERY {
            reported = Instant::now();
            let (name, executed) = (catalog.target.name.local(), search.executed);
            run.info(&format!("{name}: {} goals left after {executed} executions", search.open_goals().count()));
        }
    }
    let (name, seconds) = (&catalog.target.name, started.elapsed().as_secs_f64());
    let (executed, open, last_gain) = (search.executed, search.open_goals().count(), search.last_gain);
    run.journal.note(&format!(
        "search {name}: {executed} executions in {seconds:.3} s, last gain at {last_gain}, {open} goals open"
    ));

    let taken = (0..sought.len()).filter(|goal| sought[*goal] && scope.counts(*goal));
    let taken = taken.filter_map(|goal| Some((goal, search.archive.covering(goal)?)));
    let (kills, branches): (Vec<_>, Vec<_>) = taken.partition(|(goal, _)| scope.is_mutant(*goal));
    let coverers =
        branches.iter().unique_by(|(_, entry)| Rc::as_ptr(entry)).map(|(_, entry)| entry.sequence.clone()).collect();
    let killers = kills.iter().unique_by(|(_, entry)| Rc::as_ptr(entry)).sorted_by_key(|(_, entry)| entry.cost).map(
        |(_, entry)| {
            let own = kills.iter().filter(|(_, best)| Rc::ptr_eq(best, entry)).map(|(goal, _)| *goal);
            (entry.sequence.clone(), own.collect())
        },
    );
    let killers = killers.collect();
    let crashed = (0..sought.len()).filter(|goal| search.archive.only_crashed(*goal));
    crashed.for_each(|goal| _ = search.obstacles.entry(goal).or_insert_with(|| "crashes".to_owned()));

    Ok(Found { coverers, killers, crashes: search.crashes.into_values().collect(), obstacles: search.obstacles })
}

fn stalled_call<'a>(batch: &'a [Probe], lost: &Lost) -> Option<&'a Rc<Op>> {
    let (probe, statement) = lost.culprit.filter(|_| !lost.is_mutants_fault)?;
    batch.get(probe)?.sequence.statements.get(statement)?.value.op()
}

impl Search<'_> {
    fn open_goals(&self) -> impl Iterator<Item = usize> {
        (0..self.scope.goals.len()).filter(|goal| self.archive.is_open(*goal) && self.scope.counts(*goal))
    }

    fn is_over(&self, limit: Limit) -> bool {
        let each =
            self.open_goals().map(|goal| if self.scope.is_mutant(goal) { PATIENCE_A_MUTANT } else { PATIENCE_A_GOAL });
        let patience = match each.sum::<u64>() {
            0 if self.executed == 0 => 0,
            0 => POLISH + self.last_polish.saturating_sub(self.last_gain),
            owed => owed.clamp(MIN_PATIENCE, MAX_PATIENCE).max(self.last_gain),
        };
        self.executed - self.last_gain >= patience
            || match limit {
                Limit::Until(deadline) => Instant::now() >= deadline && self.executed > 0,
                Limit::Executions(count) => self.executed >= count,
            }
    }

    fn merge(&mut self, batch: Vec<Probe>, results: Reply<Explored>) {
        let results = match results {
            Ok(results) => results,
            Err(lost) => {
                self.executed += 1;
                stalled_call(&batch, &lost).inspect(|op| op.record.stalled.update(|count| count + 2));
                return;
            }
        };
        let gain_before = self.last_gain;
        for (Probe { mut sequence, .. }, explored) in batch.into_iter().zip(results) {
            self.executed += 1;
            sequence.statements.truncate(explored.last + 1);
            note_calls(&sequence, explored.status);
            self.obstacles.extend(explored.obstacles);
            let Some(record) = explored.record else { continue };
            for (_, wanted) in &record.operands {
                if let (Operand::Text(text), true) = (wanted, record.is_novel) {
                    self.breeder.literals.learn(text);
                }
            }
            self.crashes.extend(record.crash.clone().map(|site| (site, sequence.clone())));
            let mock_calls = self.breeder.needs.learn(self.catalog, &sequence, &record.mock_calls);
            match self.archive.add(sequence, record, mock_calls) {
                Gain::Goal => self.last_gain = self.executed,
                Gain::Polish => self.last_polish = self.executed,
                Gain::None => {}
            }
        }
        if self.last_gain != gain_before {
            self.breeder.reweigh(&self.archive);
        }
    }
}

fn note_calls(sequence: &Sequence, status: Status) {
    for (index, statement) in sequence.statements.iter().enumerate() {
        let Some(op) = statement.value.op() else { continue };
        let count = match status {
            _ if index + 1 < sequence.len() => &op.record.returned,
            Status::Returned => &op.record.returned,
            Status::OverTime => &op.record.stalled,
            _ => &op.record.failed,
        };
        count.update(|count| count.saturating_add(1));
    }
}
