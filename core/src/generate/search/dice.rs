//! The random choices of the search.

use fastrand::Rng;

pub trait Dice {
    fn chance(&mut self, probability: f32) -> bool;

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T>;

    /// None if no item has any weight.
    fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T>;
}

impl Dice for Rng {
    fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        self.choice(items)
    }

    fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T> {
        let mut left = self.f32() * items.iter().map(&weight).sum::<f32>();
        items.iter().find(|item| {
            left -= weight(item);
            left < 0.0
        })
    }
}
