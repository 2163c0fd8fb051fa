//! The best sequence for each goal, and the corpus from which the search goes on.

use std::collections::VecDeque;
use std::rc::Rc;

use fastrand::Rng;

use super::dice::Dice;
use crate::generate::execute::{Operand, Record};
use crate::generate::sequence::Sequence;

const MAX_CORPUS: usize = 4000;
const MAX_PROMISING: usize = 200;

/// A sequence this slow is chosen half as often as an instant one.
const SLOW_TICKS: f32 = 3000.0;

pub struct Entry {
    pub sequence: Sequence,
    pub operands: Vec<(Operand, Operand)>,
    pub cost: i32,
    pub ticks: i64,
}

struct Best {
    entry: Rc<Entry>,
    gap: f64,
    /// Since the gap last shrank.
    tries: u32,
}

pub struct Archive {
    best: Vec<Option<Best>>,
    /// By goal: whether it is still sought.
    open: Vec<bool>,
    /// The open goals that some sequence has come near.
    near: Vec<usize>,
    in_target: Vec<Rc<Entry>>,
    elsewhere: Vec<Rc<Entry>>,
    /// New ground, each with the number of tries that it is still owed.
    promising: VecDeque<(Rc<Entry>, usize)>,
}

impl Entry {
    fn speed(&self) -> f32 {
        SLOW_TICKS / (SLOW_TICKS + self.ticks as f32)
    }
}

impl Archive {
    pub fn new(open: Vec<bool>) -> Archive {
        let best = open.iter().map(|_| None).collect();
        Archive {
            best,
            open,
            near: Vec::new(),
            in_target: Vec::new(),
            elsewhere: Vec::new(),
            promising: VecDeque::new(),
        }
    }

    pub fn is_open(&self, goal: usize) -> bool {
        self.open[goal]
    }

    /// The cheapest sequence that takes the goal.
    pub fn covering(&self, goal: usize) -> Option<&Rc<Entry>> {
        self.best[goal].as_ref().filter(|best| best.gap == 0.0).map(|best| &best.entry)
    }

    /// Returns whether it takes a goal that was open.
    pub fn add(&mut self, sequence: Sequence, record: Record) -> bool {
        let entry = Rc::new(Entry { sequence, operands: record.operands, cost: record.cost, ticks: record.ticks });
        let (mut closes, mut nears) = (false, false);
        for (goal, gap) in record.leads {
            // A replaced worker has forgotten the records.
            let known = self.best[goal].as_ref();
            if known.is_some_and(|best| (best.gap, best.entry.cost) <= (gap, entry.cost)) {
                continue;
            }
            let is_nearer = known.is_none_or(|best| gap < best.gap);
            let tries = known.map_or(0, |best| if is_nearer { best.tries / 2 } else { best.tries });
            if self.open[goal] && known.is_none() {
                self.near.push(goal);
            }
            nears |= self.open[goal] && is_nearer;
            closes |= self.open[goal] && gap == 0.0;
            self.open[goal] &= gap > 0.0;
            self.best[goal] = Some(Best { entry: entry.clone(), gap, tries });
        }
        self.near.retain(|goal| self.open[*goal]);
        let corpus = if record.is_novel_in_target { &mut self.in_target } else { &mut self.elsewhere };
        if record.is_novel && corpus.len() < MAX_CORPUS {
            corpus.push(entry.clone());
        }
        if closes || nears || record.is_novel {
            let tries = (8 + 2 * entry.operands.len()).min(if closes { 120 } else { 30 });
            self.promising.push_back((entry.clone(), (tries as f32 * entry.speed()) as usize));
            self.promising.drain(..self.promising.len().saturating_sub(MAX_PROMISING));
        }
        closes
    }

    /// A sequence to change next.
    pub fn choose(&mut self, rng: &mut Rng) -> Option<Rc<Entry>> {
        if rng.bool()
            && let Some((entry, tries)) = self.promising.pop_front()
        {
            self.promising.extend((tries > 1).then(|| (entry.clone(), tries - 1)));
            return Some(entry);
        }
        if rng.chance(0.55) && !self.near.is_empty() {
            let drawn = [(); 3].map(|()| self.near[rng.usize(..self.near.len())]);
            let goal = drawn.into_iter().min_by_key(|goal| self.best[*goal].as_ref().map(|best| best.tries))?;
            let best = self.best[goal].as_mut()?;
            best.tries += 1;
            if rng.chance(best.entry.speed().max(0.1)) {
                return Some(best.entry.clone());
            }
        }
        (0..4).find_map(|_attempt| {
            let entry = match rng.u8(..10) {
                ..2 => rng.pick(&self.elsewhere),
                2..5 => rng.pick(&self.best)?.as_ref().map(|best| &best.entry),
                _ => rng.pick(&self.in_target),
            }?;
            rng.chance(entry.speed()).then(|| entry.clone())
        })
    }
}
