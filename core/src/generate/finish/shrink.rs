//! Shrinks all candidates side by side, so that each round trip to the worker carries a full batch.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::{Candidate, Finisher, simplify};
use crate::generate::execute::{Hunt, Status};
use crate::generate::observers;
use crate::generate::sequence::Standing;

/// Simplifications tried at once. Those after the first that works are wasted.
const WINDOW: usize = 5;
/// A plainer value may be longer, but must not make the test much slower.
const LEEWAY: i32 = 40;
const MAX_ROUNDS: usize = 400;

struct Shrinking {
    best: Candidate,
    /// The goals that no earlier candidate takes, which this one must keep.
    owed: BTreeSet<usize>,
    /// How many of the current simplifications are known not to work.
    cursor: usize,
    has_shrunk: bool,
    is_done: bool,
}

impl Shrinking {
    fn accepts(&self, simpler: &Candidate) -> bool {
        let ends_as_well = simpler.status == Status::Returned
            || simpler.status == self.best.status && simpler.exception == self.best.exception;
        let is_of_a_kind = simpler.crash == self.best.crash && simpler.is_pinnable() == self.best.is_pinnable();
        ends_as_well
            && simpler.cost <= self.best.cost + LEEWAY
            && is_of_a_kind
            && simpler.stray_nulls <= self.best.stray_nulls
            && simpler.touches_statics <= self.best.touches_statics
            && self.owed.is_subset(&simpler.covered)
    }
}

impl Finisher<'_, '_> {
    pub(super) fn shrink(&mut self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let mut taken = BTreeSet::new();
        let start = |best: Candidate| {
            let owed = best.covered.iter().copied().filter(|goal| taken.insert(*goal)).collect();
            Shrinking { best, owed, cursor: 0, has_shrunk: false, is_done: false }
        };
        let mut all: Vec<_> = candidates.into_iter().map(start).collect();
        for _round in 0..MAX_ROUNDS {
            if all.iter().all(|one| one.is_done) || self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                break;
            }
            self.shrink_once(all.iter_mut().filter(|one| !one.is_done).collect())?;
        }
        Ok(all.into_iter().map(|one| Candidate { covered: one.owed, ..one.best }).collect())
    }

    fn shrink_once(&mut self, active: Vec<&mut Shrinking>) -> Result<()> {
        let window = |one: &&mut Shrinking| {
            let simpler =
                simplify::simpler(self.catalog, &one.best.sequence).filter(|one| one.standing() != Standing::Unsound);
            let probes = simpler.skip(one.cursor).take(WINDOW).map(|sequence| {
                let mut observers =
                    if one.best.telling.is_empty() { Vec::new() } else { observers::of(self.catalog, &sequence) };
                observers.retain(|observer| one.best.telling.contains(&observer.kind()));
                (sequence, observers, one.owed.iter().copied().collect())
            });
            probes.collect()
        };
        let windows: Vec<Vec<_>> = active.iter().map(window).collect();
        let sizes: Vec<usize> = windows.iter().map(Vec::len).collect();
        let mut results = self.replay(windows.into_iter().flatten().collect(), Hunt::AllOrNothing)?.into_iter();
        for (one, size) in active.into_iter().zip(sizes) {
            let window: Vec<_> = results.by_ref().take(size).collect();
            let works = |simpler: &Candidate| one.accepts(simpler) && self.scope.admits(&simpler.sequence);
            match window.into_iter().enumerate().find_map(|(at, result)| Some((at, result.filter(works)?))) {
                Some((at, simpler)) => (one.best, one.cursor, one.has_shrunk) = (simpler, one.cursor + at, true),
                None if size == WINDOW => one.cursor += WINDOW,
                None => (one.is_done, one.cursor, one.has_shrunk) = (!one.has_shrunk, 0, false),
            }
        }
        Ok(())
    }
}
