//! The goals `restore` and `clean`: remove the files that we wrote and that hold none of the user's work.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folder::Place;
use super::ledger::Ledger;
use super::manifest::{Edits, Record};
use super::{Store, counted, disk};
use crate::model::ClassName;
use crate::run::Run;

/// Undoes `copy`.
pub fn restore(run: &Run) -> Result<()> {
    Removal::new(run, &Store::open(run)?, Kind::Copies).run()
}

/// Undoes generating into `testOutput`.
pub fn clean(run: &Run) -> Result<()> {
    Removal::new(run, &Store::open(run)?, Kind::Generated).run()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Copies,
    Generated,
}

struct Removal<'a> {
    run: &'a Run<'a>,
    store: &'a Store,
    kind: Kind,
    removed: usize,
    kept: usize,
    created_folders: Vec<PathBuf>,
}

impl<'a> Removal<'a> {
    fn new(run: &'a Run, store: &'a Store, kind: Kind) -> Removal<'a> {
        Removal { run, store, kind, removed: 0, kept: 0, created_folders: Vec::new() }
    }

    fn run(mut self) -> Result<()> {
        let outcome = self.store.manifests.targets()?.iter().try_for_each(|target| self.sweep(target));
        // Last, because files share folders.
        if !self.created_folders.is_empty() {
            disk::prune(self.created_folders.iter().map(PathBuf::as_path).chain([self.store.manifests.home()]));
        }
        outcome?;
        let noun = if self.kind == Kind::Copies { "copied file" } else { "generated file" };
        self.run.info(&format!("Removed {}, kept {}", counted(self.removed, noun), self.kept));
        Ok(())
    }

    fn sweep(&mut self, target: &ClassName) -> Result<()> {
        self.run.cancel.check()?;
        let mut ledger = Ledger::open(self.store, target)?;
        if self.kind == Kind::Generated {
            for name in ledger.out_of_reach() {
                self.keep(name, &format!("it is not in testOutput ({})", self.store.output.name));
            }
        }
        for (place, record) in ledger.recorded() {
            let is_gone = !place.path.is_file() || self.remove_if_due(&ledger, &place, &record)?;
            if is_gone {
                let folders = place.path.ancestors().skip(1).take(record.created_folders);
                self.created_folders.extend(folders.map(Path::to_owned));
                ledger.forget(&place);
                ledger.commit()?;
            }
        }
        // An interrupted first write leaves a manifest that records no file.
        if ledger.recorded().is_empty() && ledger.out_of_reach().next().is_none() {
            ledger.commit()?;
        }
        Ok(())
    }

    fn remove_if_due(&mut self, ledger: &Ledger, place: &Place, record: &Record) -> Result<bool> {
        let is_test_source = self.store.test_sources.place(&place.class).name == place.name;
        let is_concerned = match self.kind {
            Kind::Copies => is_test_source,
            Kind::Generated => self.store.output.place(&place.class).name == place.name,
        };
        if !is_concerned {
            return Ok(false);
        }
        if let Some(reason) = self.reason_to_keep(ledger, place, record) {
            self.keep(&place.name, &reason);
            return Ok(false);
        }
        disk::remove(&place.path)?;
        if is_test_source {
            remove_compiled(&self.run.module.test_classes_dir, &place.class)?;
        }
        self.run.info(&format!("Removed {}", place.name));
        self.removed += 1;
        Ok(true)
    }

    fn reason_to_keep(&self, ledger: &Ledger, place: &Place, record: &Record) -> Option<String> {
        let store = self.store;
        let file = match store.read(&place.path) {
            Ok(file) => file,
            Err(error) => return Some(format!("it cannot be read: {}", error.root_cause())),
        };
        let is_held_by_original = || {
            let original = ledger.ours_in(&store.output).filter(|original| original.name != place.name)?;
            Some(store.read(&original.path).ok()?.renamed(place.class.local()).ok()?.contains(&file))
        };
        let reason = match (self.kind, record.edits_in(&file)) {
            (Kind::Copies, _) if record.generated => {
                "tests were generated straight into it; clean removes those, given the same testOutput"
            }
            (Kind::Generated, _) if !record.generated => "it is a copy; restore removes those",
            (_, Edits::Own) => "it was edited",
            (_, Edits::Carried) if is_held_by_original() != Some(true) => {
                "it may hold edits that the generated file no longer has"
            }
            _ if place.path.is_symlink() => "it was replaced with a link",
            _ => return None,
        };
        Some(reason.to_owned())
    }

    fn keep(&mut self, name: &str, reason: &str) {
        self.run.info(&format!("Kept {name}: {reason}"));
        self.kept += 1;
    }
}

/// Surefire would go on running a class whose source is gone.
fn remove_compiled(test_classes_dir: &Path, class: &ClassName) -> Result<()> {
    let folder = test_classes_dir.join(class.package().split('.').collect::<PathBuf>());
    let is_of_class = |file: &str| {
        let rest = file.strip_suffix(".class").and_then(|stem| stem.strip_prefix(class.local()));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('$'))
    };
    let compiled = fs::read_dir(folder).into_iter().flatten().flatten();
    compiled
        .filter(|entry| is_of_class(&entry.file_name().to_string_lossy()))
        .try_for_each(|entry| disk::remove(&entry.path()))
}
