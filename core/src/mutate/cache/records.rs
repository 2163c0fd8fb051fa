//! Keeps what each test class did to the unmutated code, for as long as none of the code it executed changes.

use itertools::Itertools;

use super::Cache;
use super::stored::{Numbering, StoredRecord};
use crate::engine::{ClassRecord, Footprint};
use crate::inputs::Digest;

type Translation = fn(&Numbering, &[usize]) -> Vec<usize>;

impl Cache {
    pub fn record(&self, test_class: &str) -> Option<ClassRecord> {
        let stored = self.stored.records.get(test_class)?;
        let record = self.translate(&stored.record, Numbering::current);
        let entered = entered(&record);
        let is_complete = self.watched(&entered).iter().all(|mutant| stored.watched.binary_search(mutant).is_ok());
        (is_complete && self.record_key(&record, &entered) == stored.key).then_some(record)
    }

    pub(super) fn keep_record(&mut self, record: &ClassRecord) {
        let entered = entered(record);
        // A test may fail for a reason that no key shows, such as a database that is down. Files move with
        // the checkout.
        if record.tests.iter().any(|test| test.left_out.is_some()) || !record.changed_files.is_empty() {
            self.stored.records.remove(&record.name);
        } else if self.record(&record.name).is_none() {
            let (key, watched) = (self.record_key(record, &entered), self.watched(&entered));
            let stored = StoredRecord { key, watched, record: self.translate(record, Numbering::stored) };
            self.stored.records.insert(record.name.clone(), stored);
        }
    }

    fn record_key(&self, record: &ClassRecord, entered: &[usize]) -> Digest {
        // With no method entered, nothing shows which other test class it inherits from.
        let declarations =
            if entered.is_empty() { self.code.of_all_test_classes() } else { self.code.of_test_class(&record.name) };
        Digest::of(&(declarations, self.code.of(entered)))
    }

    fn watched(&self, entered: &[usize]) -> Vec<usize> {
        self.mutants.stored(&entered.iter().flat_map(|method| &self.mutants_in[*method]).copied().collect_vec())
    }

    fn translate(&self, record: &ClassRecord, numbers: Translation) -> ClassRecord {
        let mut record = record.clone();
        let of_tests = record.tests.iter_mut().map(|test| &mut test.footprint);
        for Footprint { reached, infected, entered, .. } in of_tests.chain([&mut record.around, &mut record.lasting]) {
            *reached = numbers(&self.mutants, reached);
            *infected = numbers(&self.mutants, infected);
            *entered = numbers(&self.methods, entered);
        }
        record
    }
}

fn entered(record: &ClassRecord) -> Vec<usize> {
    let footprints = record.tests.iter().map(|test| &test.footprint).chain([&record.around, &record.lasting]);
    footprints.flat_map(|footprint| &footprint.entered).copied().sorted_unstable().dedup().collect()
}
