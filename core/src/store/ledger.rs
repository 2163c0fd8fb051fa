//! The test files of one class under test: which are ours, and how they change in step with their manifest.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::folder::{Folder, Place};
use super::manifest::{Edits, Manifest, Record};
use super::{Store, disk};
use crate::model::{ClassName, source};
use crate::testfile::TestFile;

pub struct Ledger<'a> {
    store: &'a Store,
    target: &'a ClassName,
    manifest: Manifest,
}

impl<'a> Ledger<'a> {
    pub fn open(store: &'a Store, target: &'a ClassName) -> Result<Ledger<'a>> {
        let mut ledger = Ledger { store, target, manifest: store.manifests.read(target)? };
        ledger.settle_interrupted_writes();
        Ok(ledger)
    }

    /// The file's content tells whether a write that a dead run announced took place.
    fn settle_interrupted_writes(&mut self) {
        for (name, record) in std::mem::take(&mut self.manifest.pending) {
            let Some(place) = self.locate(&name) else {
                self.manifest.pending.insert(name, record);
                continue;
            };
            if self.store.read(&place.path).is_ok_and(|file| file.hash() == record.tokens) {
                self.manifest.files.insert(name, record);
            }
        }
    }

    fn locate(&self, name: &str) -> Option<Place> {
        self.store.output.find(self.target, name).or_else(|| self.store.test_sources.find(self.target, name))
    }

    /// The recorded files in the output and test source folders, whether or not they still exist.
    pub fn recorded(&self) -> Vec<(Place, Record)> {
        self.manifest.files.iter().filter_map(|(name, record)| Some((self.locate(name)?, record.clone()))).collect()
    }

    /// The names of files that were generated with another `testOutput`.
    pub fn out_of_reach(&self) -> impl Iterator<Item = &String> {
        self.manifest.files.keys().filter(|name| self.locate(name).is_none())
    }

    pub fn ours_in(&self, folder: &Folder) -> Option<Place> {
        self.manifest.files.keys().filter_map(|name| folder.find(self.target, name)).find(|place| place.path.is_file())
    }

    pub fn record(&self, place: &Place) -> Option<&Record> {
        self.manifest.files.get(&place.name)
    }

    /// The first name that is free in `folder`, and that no class of the user's has in the test sources.
    pub fn first_free(&self, folder: &Folder) -> Place {
        let is_foreign =
            |place: Place| disk::is_taken(&place.path) && !(place.path.is_file() && self.record(&place).is_some());
        let is_free =
            |place: &Place| !disk::is_taken(&place.path) && !is_foreign(self.store.test_sources.place(&place.class));
        folder.places(self.target, &self.store.suffix).find(is_free).expect("a folder holds finitely many files")
    }

    /// Replaces `before` with `after`, and lets `amend` complete the record. The record is announced first and
    /// confirmed last, so that a crash at any point leaves the file known for what it is.
    pub fn write(
        &mut self,
        place: &Place,
        before: Option<&TestFile>,
        after: &TestFile,
        amend: impl FnOnce(&mut Record),
    ) -> Result<()> {
        let bytes = source::encode(after.text(), &self.store.encoding)
            .with_context(|| format!("cannot write {}", place.path.display()))?;
        let mut record = self.next_record(place, before, after)?;
        amend(&mut record);
        self.ensure_unchanged(place, before)?;

        if before.is_none() {
            self.forget(place);
        }
        self.manifest.pending.insert(place.name.clone(), record.clone());
        self.commit()?;
        // Once more, as the manifest took time to reach the disk.
        let written = self.ensure_unchanged(place, before).and_then(|()| disk::write(&place.path, &bytes));
        self.manifest.pending.remove(&place.name);
        if written.is_ok() {
            self.manifest.files.insert(place.name.clone(), record);
        }
        written.and(self.commit())
    }

    fn next_record(&self, place: &Place, before: Option<&TestFile>, after: &TestFile) -> Result<Record> {
        let tokens = after.hash();
        let Some(before) = before else {
            let created_folders = place.path.ancestors().skip(1).take_while(|folder| !disk::is_taken(folder)).count();
            return Ok(Record {
                tokens,
                edits: Edits::None,
                generated: false,
                created_folders,
                copied: BTreeMap::new(),
            });
        };
        let record = self.record(place).with_context(|| changed_meanwhile(place))?;
        Ok(Record { tokens, edits: record.edits_in(before), ..record.clone() })
    }

    fn ensure_unchanged(&self, place: &Place, before: Option<&TestFile>) -> Result<()> {
        let is_unchanged = match before {
            Some(before) => self.store.read(&place.path).is_ok_and(|now| now.text() == before.text()),
            None => !disk::is_taken(&place.path),
        };
        ensure!(is_unchanged, changed_meanwhile(place));
        Ok(())
    }

    pub fn forget(&mut self, place: &Place) {
        self.manifest.files.remove(&place.name);
    }

    pub fn commit(&self) -> Result<()> {
        self.store.manifests.write(self.target, &self.manifest)
    }
}

fn changed_meanwhile(place: &Place) -> String {
    format!("{} changed while unitgen was running and was left alone; run the goal again", place.path.display())
}
