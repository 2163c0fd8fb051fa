//! The lanes of one engine, and the sharing out of work among them.

use std::thread;

use anyhow::Result;
use itertools::Itertools;

use super::lane::{Lane, Subject};
use crate::run::Cancel;
use crate::worker::Slots;

pub struct Crew<'a> {
    pub lanes: Vec<Lane<'a>>,
    slots: Slots,
    cancel: &'a Cancel,
}

impl<'a> Crew<'a> {
    pub fn new(subject: &Subject<'a>) -> Result<Crew<'a>> {
        let run = subject.run;
        let threads = run.options.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let mut lanes = (1..=threads.max(1)).map(|number| Lane::new(subject.clone(), number)).collect_vec();
        // The second boots while the first lists the mutants; more would be wasted on a run that the cache answers.
        lanes.iter_mut().take(if run.options.dry_run { 1 } else { 2 }).try_for_each(Lane::boot)?;
        let slots = Slots::of(run.module, threads)?;
        Ok(Crew { lanes, slots, cancel: run.cancel })
    }

    /// Hands each item to the next free lane. The results are in the order of the items.
    pub fn map<I: Sync, R: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut Lane<'a>, &I) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let numbered = items.iter().enumerate().collect_vec();
        let results =
            self.drain(&numbered, |lane, queue| queue.map(|(place, item)| Ok((*place, work(lane, item)?))).collect())?;
        Ok(results.into_iter().sorted_by_key(|(place, _)| *place).map(|(_, result)| result).collect())
    }

    /// Lets every lane take items from one queue until it is empty. The results are in no order.
    pub fn drain<'i, I: Sync, R: Send>(
        &mut self,
        items: &'i [I],
        work: impl Fn(&mut Lane<'a>, &mut dyn Iterator<Item = &'i I>) -> Result<Vec<R>> + Sync,
    ) -> Result<Vec<R>> {
        self.slots.share(self.cancel, &mut self.lanes, items, work)
    }
}
