//! Answers that are worked out on first use and shared between threads.

use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub struct Memo<K, V>(RwLock<FxHashMap<K, V>>);

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Memo(RwLock::default())
    }

    /// No lock is held while `compute` runs; if two threads race, both get the first answer.
    pub fn get(&self, key: &K, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(key) {
            return known.clone();
        }
        let value = compute();
        self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_insert(value).clone()
    }
}
