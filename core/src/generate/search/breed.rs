//! Makes the next sequences to try: new ones aimed at open goals, and changed ones from the archive.

use std::rc::Rc;

use fastrand::Rng;

use super::answers::Needs;
use super::archive::{Archive, Entry, IN_STATE, Parent};
use super::build::{Builder, MAX_STATEMENTS};
use super::dice::Dice;
use super::literals::Literals;
use super::{answers, moves, replace};
use crate::generate::catalog::{Catalog, Op};
use crate::generate::execute::Probe;
use crate::generate::observers;
use crate::generate::scope::Scope;
use crate::generate::sequence::{Sequence, Standing};

pub struct Breeder<'a> {
    catalog: &'a Catalog<'a>,
    scope: &'a Scope,
    pub literals: Literals,
    pub needs: Needs,
    rng: Rng,
    actions: Vec<(Rc<Op>, f32)>,
}

impl<'a> Breeder<'a> {
    pub fn new(catalog: &'a Catalog<'a>, scope: &'a Scope, literals: Literals, seed: u64) -> Breeder<'a> {
        Breeder { catalog, scope, literals, needs: Needs::default(), rng: Rng::with_seed(seed), actions: Vec::new() }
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

    pub fn next(&mut self, archive: &mut Archive) -> Option<Probe> {
        if let Some((entry, mutants)) = archive.next_inspection() {
            return Some(self.with_looks(Probe { goals: mutants, ..Probe::of(entry.sequence.clone()) }));
        }
        let parent = if self.rng.chance(0.1) { None } else { archive.choose(&mut self.rng) };
        let donor = if self.rng.chance(0.05) { archive.any(&mut self.rng) } else { None };
        let sequence = self.child_of(parent.as_ref(), donor.as_deref())?;
        let is_banned = sequence.statements.iter().any(|one| one.value.op().is_some_and(|op| op.record.is_banned()));
        (!is_banned && sequence.len() <= MAX_STATEMENTS + 10 && sequence.standing() != Standing::Unsound)
            .then_some(())?;

        let prey = parent.and_then(|parent| parent.mutant);
        let probe = Probe { goals: prey.iter().map(|(goal, _)| *goal).collect(), ..Probe::of(sequence) };
        let curiosity = prey.map_or(0.01, |(_, gap)| if gap == IN_STATE { 0.35 } else { 0.1 });
        Some(if self.rng.chance(curiosity) { self.with_looks(probe) } else { probe })
    }

    fn with_looks(&self, probe: Probe) -> Probe {
        Probe {
            looks: observers::of(self.catalog, &probe.sequence).into_iter().map(|one| one.value).collect(),
            ..probe
        }
    }

    fn child_of(&mut self, parent: Option<&Parent>, donor: Option<&Entry>) -> Option<Sequence> {
        let mut sequence = parent.map(|parent| parent.entry.sequence.clone()).unwrap_or_default();
        let (catalog, literals) = (self.catalog, &self.literals);
        let mut builder =
            Builder { catalog, literals, rng: &mut self.rng, sequence: &mut sequence, at: 0, echoes: false };
        let needs_act = parent.is_none() || builder.rng.chance(0.12);
        if let Some(parent) = parent.filter(|_| !needs_act) {
            change(&mut builder, parent, donor);
        }
        if needs_act || !self.scope.admits(builder.sequence) {
            // The old act may have thrown, and then nothing after it would run.
            if builder.rng.bool() {
                builder.sequence.statements.pop();
            }
            let weight = |(op, weight): &(Rc<Op>, f32)| if op.record.is_banned() { 0.0 } else { *weight };
            let (op, _) = builder.rng.weighted(&self.actions, weight)?;
            builder.at = builder.sequence.len();
            builder.add_call(op, None, 0);
            self.needs.supply(&mut builder, op);
        }
        sequence.drop_unrelated();
        Some(sequence)
    }
}

/// A change that uses what is known of the parent, where there is one, and some blind ones.
fn change(builder: &mut Builder, Parent { entry, mutant }: &Parent, donor: Option<&Entry>) {
    let informed = match donor {
        Some(donor) => moves::graft(builder, &donor.sequence),
        None if mutant.is_some_and(|(_, gap)| gap == IN_STATE) && builder.rng.chance(0.4) => {
            moves::bring_to_light(builder);
            return;
        }
        None if !entry.mock_calls.is_empty() && builder.rng.chance(0.3) => {
            answers::answer_one(builder, &entry.mock_calls)
        }
        None if builder.rng.chance(0.3) => {
            replace::apply(builder.rng, &builder.literals.formats, builder.sequence, &entry.operands)
        }
        None => None,
    };
    let changes = [1, 1, 1, 1, 2, 2, 3, 5][builder.rng.usize(..8)];
    (usize::from(informed.is_some())..changes).for_each(|_| moves::make_one(builder));
}
