//! Puts tests into the user's folders and takes them out again, without ever losing an edit.

mod copy;
pub(crate) mod disk;
mod folder;
mod ledger;
mod lock;
mod manifest;
mod removal;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};

pub use copy::copy;
use folder::{Folder, Place};
use ledger::Ledger;
use lock::Lock;
use manifest::Manifests;
pub use removal::{clean, restore};

use crate::model::ClassName;
use crate::run::Run;
use crate::testfile::TestFile;

/// The test files of one module. Other runs wait for as long as it is open.
pub struct Store {
    output: Folder,
    test_sources: Folder,
    manifests: Manifests,
    encoding: String,
    suffix: String,
    saving: Mutex<()>,
    _lock: Lock,
}

/// The file that the tests of one class go to.
#[derive(Debug, Clone)]
pub struct Slot {
    pub test_class: ClassName,
    pub path: PathBuf,
    pub existing: Option<TestFile>,
    target: ClassName,
    place: Place,
}

impl Store {
    /// Fails before anything is touched if a manifest is corrupt or too new.
    pub fn open(run: &Run) -> Result<Store> {
        let module = run.module;
        let suffix = run.options.test_suffix.as_deref().unwrap_or("UnitgenTest");
        ensure!(
            folder::is_suffix(suffix),
            "unitgen.testSuffix is \"{suffix}\"; use letters and digits, as in GeneratedTest"
        );
        let lock = Lock::acquire(run)?;
        let manifests = Manifests::of(&module.base_dir);
        for target in manifests.targets()? {
            manifests.read(&target)?;
        }
        let test_sources = Folder::new(&module.base_dir, &module.test_source_dir);
        let output = Folder::new(&module.base_dir, &run.options.test_output);
        Ok(Store {
            output: if output.is_alias_of(&test_sources) { test_sources.clone() } else { output },
            test_sources,
            manifests,
            encoding: module.encoding.clone(),
            suffix: suffix.to_owned(),
            saving: Mutex::new(()),
            _lock: lock,
        })
    }

    /// `target` is a top-level class. Nothing is written.
    pub fn slot(&self, target: &ClassName) -> Result<Slot> {
        let ledger = Ledger::open(self, target)?;
        let (place, existing) = match ledger.ours_in(&self.output) {
            Some(place) => {
                let existing = self.read(&place.path)?;
                (place, Some(existing))
            }
            None => (ledger.first_free(&self.output), None),
        };
        Ok(Slot { test_class: place.class.clone(), path: place.path.clone(), existing, target: target.clone(), place })
    }

    /// `file` must extend what the slot held, and that must still be what is on disk.
    pub fn save(&self, slot: &Slot, file: &TestFile) -> Result<()> {
        let (before, path) = (slot.existing.as_ref(), &slot.place.path);
        if before.map(TestFile::text) == Some(file.text()) {
            return Ok(());
        }
        ensure!(
            before.is_none_or(|before| file.contains(before)),
            "{} was not written: the new text drops some of what is there",
            path.display()
        );
        let _turn = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        Ledger::open(self, &slot.target)?.write(&slot.place, before, file, |record| record.generated = true)
    }

    fn read(&self, path: &Path) -> Result<TestFile> {
        disk::read_test(path, &self.encoding)
    }
}

/// `1 file`, `2 files`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
