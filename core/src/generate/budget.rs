//! Spreads a run's time over its classes by what each has to gain. What one leaves goes to the rest.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::run::Options;

/// Without a total, no class takes more than so many shares.
const MAX_SHARES: f64 = 4.0;
const MIN_SECONDS: f64 = 0.3;

pub struct Budget {
    state: Mutex<State>,
    most: f64,
    /// Whether checking the tests counts too.
    is_total: bool,
}

struct State {
    seconds: f64,
    /// Of the classes that have not begun.
    weight: f64,
    classes: usize,
    /// What the last classes took on top of their search, on average.
    overhead: f64,
}

impl Budget {
    /// A class's weight is all that it could gain.
    pub fn new(options: &Options, weights: &[f64], lanes: usize) -> Budget {
        let seconds = options.total_budget.map_or(options.budget * weights.len() as f64, |total| total * lanes as f64);
        Budget {
            state: Mutex::new(State { seconds, weight: weights.iter().sum(), classes: weights.len(), overhead: 0.0 }),
            most: options.total_budget.unwrap_or(MAX_SHARES * options.budget),
            is_total: options.total_budget.is_some(),
        }
    }

    /// The time for a class of which the share `open` is still to gain.
    pub fn take(&self, weight: f64, open: f64) -> Duration {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = state.seconds - state.overhead * state.classes as f64;
        (state.weight, state.classes) = (state.weight - weight, state.classes.saturating_sub(1));
        let share = weight * open / (weight * open + state.weight.max(0.0)).max(f64::MIN_POSITIVE);
        let seconds = (spare * share).max(MIN_SECONDS).min(self.most);
        state.seconds -= seconds;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::from_secs(u32::MAX.into()))
    }

    /// Takes what a class was given, what its search used, and what it took in all.
    pub fn settle(&self, given: Duration, searched: Duration, whole: Duration) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.seconds += given.as_secs_f64() - if self.is_total { whole } else { searched.min(given) }.as_secs_f64();
        if self.is_total {
            state.overhead += (whole.saturating_sub(searched).as_secs_f64() - state.overhead) / 2.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(weights: &[f64]) -> Budget {
        Budget::new(&Options { budget: 10.0, ..Options::default() }, weights, 1)
    }

    #[test]
    fn one_class_gets_it_all() {
        assert_eq!(budget(&[7.0]).take(7.0, 0.1).as_secs(), 10);
    }

    #[test]
    fn time_follows_what_is_left_to_gain_and_is_passed_on() {
        let budget = budget(&[10.0, 10.0, 20.0]);
        let first = budget.take(10.0, 1.0);
        budget.settle(first, Duration::from_secs(2), Duration::from_secs(3));
        let nearly_covered = budget.take(10.0, 0.1);
        budget.settle(nearly_covered, nearly_covered, nearly_covered);
        let seconds =
            [first, nearly_covered, budget.take(20.0, 1.0)].map(|time| (time.as_secs_f64() * 10.0).round() / 10.0);
        assert_eq!(seconds, [7.5, 1.3, 26.7]);
    }
}
