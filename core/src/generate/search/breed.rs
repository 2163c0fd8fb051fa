//! Makes the next sequences to try: new ones aimed at open goals, and changed ones from the archive.

use std::rc::Rc;

use fastrand::Rng;

use super::archive::Archive;
use super::build::{Builder, MAX_STATEMENTS};
use super::dice::Dice;
use super::literals::Literals;
use super::{moves, replace};
use crate::generate::catalog::{Catalog, Op};
use crate::generate::scope::Scope;
use crate::generate::sequence::Sequence;

pub struct Breeder<'a> {
    catalog: &'a Catalog<'a>,
    scope: &'a Scope,
    pub literals: Literals,
    rng: Rng,
    actions: Vec<(Rc<Op>, f32)>,
}

impl<'a> Breeder<'a> {
    pub fn new(catalog: &'a Catalog<'a>, scope: &'a Scope, seed: u64) -> Breeder<'a> {
        Breeder { catalog, scope, literals: Literals::new(catalog), rng: Rng::with_seed(seed), actions: Vec::new() }
    }

    /// Favours the calls behind which open goals lie.
    pub fn reweigh(&mut self, archive: &Archive) {
        let mut has_open = vec![false; self.scope.goals.len()];
        (0..has_open.len())
            .filter(|goal| archive.is_open(*goal))
            .for_each(|goal| has_open[self.scope.entry_of[goal]] = true);
        let weighted = self.scope.actions.iter().map(|action| {
            let own = action.reaches.first().is_some_and(|entry| has_open[*entry]);
            let factor = if own {
                10.0
            } else if action.reaches.iter().any(|entry| has_open[*entry]) {
                4.0
            } else {
                1.0
            };
            (action.op.clone(), action.weight * factor)
        });
        self.actions = weighted.collect();
    }

    pub fn next(&mut self, archive: &mut Archive) -> Option<Sequence> {
        let parent = if self.rng.chance(0.1) { None } else { archive.choose(&mut self.rng) };
        let mut sequence = parent.as_ref().map(|entry| entry.sequence.clone()).unwrap_or_default();
        let (catalog, literals) = (self.catalog, &self.literals);
        let mut builder = Builder { catalog, literals, rng: &mut self.rng, sequence: &mut sequence, at: 0 };
        let mut needs_act = true;
        if let Some(parent) = &parent {
            needs_act = builder.rng.chance(0.12);
            let mut changes = if needs_act { 0 } else { [1, 1, 1, 1, 2, 2, 3, 5][builder.rng.usize(..8)] };
            if changes > 0
                && builder.rng.chance(0.3)
                && replace::apply(builder.rng, builder.sequence, &parent.operands).is_some()
            {
                changes -= 1;
            }
            (0..changes).for_each(|_| moves::make_one(&mut builder));
        }
        if needs_act || !self.scope.admits(builder.sequence) {
            // The old act may have thrown, and then nothing after it would run.
            if builder.rng.bool() {
                builder.sequence.statements.pop();
            }
            let (op, _) = builder
                .rng
                .weighted(&self.actions, |(op, weight)| if op.record.is_banned() { 0.0 } else { *weight })?;
            builder.at = builder.sequence.len();
            builder.add_call(op, None, 0);
        }
        sequence.drop_unrelated();
        let is_banned = sequence.statements.iter().any(|one| one.value.op().is_some_and(|op| op.record.is_banned()));
        (!is_banned && sequence.len() <= MAX_STATEMENTS + 10).then_some(sequence)
    }
}
