//! The cache's file. In it, methods and mutants have numbers of their own, which outlast those of any run.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::engine::{ClassRecord, Method, Status};
use crate::inputs::Digest;

#[derive(Default, Serialize, Deserialize)]
pub struct Stored {
    pub methods: IndexSet<Method>,
    /// Each by its method, its change and how many such changes precede it there.
    pub mutants: IndexSet<(String, usize)>,
    /// By test class.
    pub records: BTreeMap<String, StoredRecord>,
    /// By the number of the mutant.
    pub verdicts: BTreeMap<usize, StoredVerdict>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredRecord {
    pub key: Digest,
    pub record: ClassRecord,
    /// The mutants in the methods that it entered, in order. Of any other, the record knows nothing.
    pub watched: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredVerdict {
    pub key: Digest,
    pub status: Status,
    /// The test's class and id.
    pub killed_by: Option<(String, String)>,
    pub tests_run: usize,
    pub entered: Vec<usize>,
}

/// Leads between one run's numbers and the file's.
pub struct Numbering {
    stored: Vec<usize>,
    current: Vec<Option<usize>>,
}

impl Numbering {
    /// Adds to the table those that are new to it.
    pub fn new<T: Hash + Eq>(table: &mut IndexSet<T>, in_this_run: impl Iterator<Item = T>) -> Numbering {
        let stored: Vec<usize> = in_this_run.map(|item| table.insert_full(item).0).collect();
        let mut current = vec![None; table.len()];
        for (number, place) in stored.iter().enumerate() {
            current[*place] = Some(number);
        }
        Numbering { stored, current }
    }

    pub fn place(&self, number: usize) -> usize {
        self.stored[number]
    }

    pub fn stored(&self, numbers: &[usize]) -> Vec<usize> {
        sorted(numbers.iter().map(|number| self.place(*number)).collect())
    }

    /// Without those that this run lacks.
    pub fn current(&self, places: &[usize]) -> Vec<usize> {
        sorted(places.iter().filter_map(|place| self.current[*place]).collect())
    }
}

fn sorted(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.sort_unstable();
    numbers
}
