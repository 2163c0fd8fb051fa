//! The best sequence for each goal, and the corpus from which the search goes on.

use std::collections::VecDeque;
use std::rc::Rc;

use fastrand::Rng;

use super::answers::Asked;
use super::dice::Dice;
use crate::generate::execute::{Operand, Record};
use crate::generate::sequence::Sequence;

const MUCH_PLAINER: i32 = 30;
const MAX_CORPUS: usize = 4000;
const MAX_PROMISING: usize = 200;

/// A sequence this slow is chosen half as often as an instant one.
const SLOW_TICKS: f32 = 3000.0;

/// The distance of a mutant that leaves a trace in some object, which no assertion has shown yet.
pub const IN_STATE: f64 = 1.0;

pub struct Entry {
    pub sequence: Sequence,
    pub operands: Vec<(Operand, Operand)>,
    pub mock_calls: Vec<Asked>,
    pub cost: i32,
    pub ticks: i64,
}

/// A sequence to change.
pub struct Parent {
    pub entry: Rc<Entry>,
    /// The mutant that it was chosen for, with its distance.
    pub mutant: Option<(usize, f64)>,
}

struct Best {
    entry: Rc<Entry>,
    gap: f64,
    /// Since the gap last shrank.
    tries: u32,
}

/// What a sequence brought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gain {
    None,
    /// A much plainer way to a goal that was taken.
    Polish,
    Goal,
}

pub struct Archive {
    best: Vec<Option<Best>>,
    /// By goal: whether it is still sought.
    open: Vec<bool>,
    first_mutant: usize,
    /// The open branches that some sequence has come near, and the open mutants.
    near: [Vec<usize>; 2],
    /// Sequences in whose state these mutants have just left a trace.
    inspections: Vec<(Rc<Entry>, Vec<usize>)>,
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
    pub fn new(open: Vec<bool>, first_mutant: usize) -> Archive {
        let best = open.iter().map(|_| None).collect();
        Archive {
            best,
            open,
            first_mutant,
            near: Default::default(),
            inspections: Vec::new(),
            in_target: Vec::new(),
            elsewhere: Vec::new(),
            promising: VecDeque::new(),
        }
    }

    pub fn is_open(&self, goal: usize) -> bool {
        self.open[goal]
    }

    /// Whether it was taken, but only by a crash that no test may pin.
    pub fn only_crashed(&self, goal: usize) -> bool {
        self.best[goal].as_ref().is_some_and(|best| best.gap == f64::from(f32::from_bits(1)))
    }

    /// The cheapest sequence that takes the goal.
    pub fn covering(&self, goal: usize) -> Option<&Rc<Entry>> {
        self.best[goal].as_ref().filter(|best| best.gap == 0.0).map(|best| &best.entry)
    }

    pub fn add(&mut self, sequence: Sequence, record: Record, mock_calls: Vec<Asked>) -> Gain {
        let entry =
            Rc::new(Entry { sequence, mock_calls, operands: record.operands, cost: record.cost, ticks: record.ticks });
        let is_only_new = record.leads.is_empty();
        let (mut closes, mut nears, mut polishes, mut traced) = (false, false, false, Vec::new());
        for (goal, gap) in record.leads {
            // A replaced worker has forgotten the records.
            let known = self.best[goal].as_ref();
            let is_mutant = goal >= self.first_mutant;
            let drifts =
                |best: &Best| is_mutant && gap > 0.0 && gap == best.gap && entry.cost < 2 * best.entry.cost.min(150);
            if known.is_some_and(|best| (best.gap, best.entry.cost) <= (gap, entry.cost) && !drifts(best)) {
                continue;
            }
            let is_nearer = known.is_none_or(|best| gap < best.gap);
            polishes |= known.is_some_and(|best| best.gap == 0.0 && best.entry.cost - entry.cost > MUCH_PLAINER);
            let tries = known.map_or(0, |best| if is_nearer { best.tries / 2 } else { best.tries });
            if self.open[goal] && known.is_none() {
                self.near[usize::from(is_mutant)].push(goal);
            }
            traced.extend((is_mutant && self.open[goal] && gap == IN_STATE).then_some(goal));
            nears |= self.open[goal] && is_nearer;
            closes |= self.open[goal] && gap == 0.0;
            self.open[goal] &= gap > 0.0;
            self.best[goal] = Some(Best { entry: entry.clone(), gap, tries });
        }
        self.near.iter_mut().for_each(|near| near.retain(|goal| self.open[*goal]));
        self.inspections.extend((!traced.is_empty()).then(|| (entry.clone(), traced)));
        let corpus = if record.is_novel_in_target { &mut self.in_target } else { &mut self.elsewhere };
        if record.is_novel && corpus.len() < MAX_CORPUS {
            corpus.push(entry.clone());
        }
        if closes
            || nears
            || polishes
            || record.is_novel
            || record.crash.is_none() && !entry.mock_calls.is_empty() && is_only_new
        {
            let tries = (8 + 2 * entry.operands.len()).min(if closes && record.is_novel { 120 } else { 30 });
            self.promising.push_back((entry.clone(), (tries as f32 * entry.speed()) as usize));
            self.promising.drain(..self.promising.len().saturating_sub(MAX_PROMISING));
        }
        if closes {
            Gain::Goal
        } else if polishes {
            Gain::Polish
        } else {
            Gain::None
        }
    }

    pub fn next_inspection(&mut self) -> Option<(Rc<Entry>, Vec<usize>)> {
        self.inspections.pop()
    }

    pub fn choose(&mut self, rng: &mut Rng) -> Option<Parent> {
        if rng.chance(0.4)
            && let Some((entry, tries)) = self.promising.pop_front()
        {
            self.promising.extend((tries > 1).then(|| (entry.clone(), tries - 1)));
            return Some(Parent { entry, mutant: None });
        }
        let near = &self.near[usize::from(self.near[0].is_empty() || rng.bool())];
        if rng.chance(0.65) && !near.is_empty() {
            let drawn = [(); 3].map(|()| near[rng.usize(..near.len())]);
            // A mutant that is known to change something is not an equivalent one.
            let effort = |best: &Best| if best.gap == IN_STATE { best.tries / 3 } else { best.tries };
            let goal = drawn.into_iter().min_by_key(|goal| self.best[*goal].as_ref().map(effort))?;
            let best = self.best[goal].as_mut()?;
            best.tries += 1;
            if rng.chance(best.entry.speed().max(0.1)) {
                return Some(Parent {
                    entry: best.entry.clone(),
                    mutant: (goal >= self.first_mutant).then_some((goal, best.gap)),
                });
            }
        }
        self.any(rng).map(|entry| Parent { entry, mutant: None })
    }

    pub fn any(&self, rng: &mut Rng) -> Option<Rc<Entry>> {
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
