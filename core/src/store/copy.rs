//! The goal `copy`: adds generated tests to the test sources, each of them once.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::folder::Place;
use super::ledger::Ledger;
use super::manifest::{Edits, Record};
use super::{Store, counted, disk};
use crate::model::ClassName;
use crate::run::Run;
use crate::testfile::{MethodSpan, TestFile, TokenHash};

/// A file that cannot be copied fails the goal, but only after the others are done.
pub fn copy(run: &Run) -> Result<()> {
    let store = Store::open(run)?;
    let (from, to) = (&store.output.name, &store.test_sources.name);
    if store.output == store.test_sources {
        run.info(&format!("Nothing to copy: testOutput is the test source folder, {to}"));
        return Ok(());
    }
    let (mut copied, mut failures) = (0, 0);
    for target in store.manifests.targets()? {
        run.cancel.check()?;
        match copy_class(run, &store, &target) {
            Ok(count) => copied += count,
            Err(error) => {
                run.warn(&format!("{error:#}"));
                failures += 1;
            }
        }
    }
    run.info(&match copied {
        0 => format!("Nothing new to copy from {from} to {to}"),
        _ => format!("Copied {} from {from} to {to}", counted(copied, "test")),
    });
    ensure!(failures == 0, "{} could not be copied; the warnings above say why", counted(failures, "file"));
    Ok(())
}

/// A generated file on its way to the test sources.
struct Original {
    place: Place,
    file: TestFile,
    is_edited: bool,
}

/// Returns the number of methods copied.
fn copy_class(run: &Run, store: &Store, target: &ClassName) -> Result<usize> {
    let mut ledger = Ledger::open(store, target)?;
    for name in ledger.out_of_reach() {
        run.info(&format!("Skipped {name}: it is not in testOutput ({})", store.output.name));
    }
    let Some(place) = ledger.ours_in(&store.output) else { return Ok(0) };
    let file = store.read(&place.path)?;
    let is_edited = ledger.record(&place).is_none_or(|record| record.edits_in(&file) != Edits::None);
    let original = Original { place, file, is_edited };
    match ledger.ours_in(&store.test_sources) {
        Some(copy) => extend_copy(run, store, &mut ledger, &original, &copy),
        None => create_copy(run, store, &mut ledger, &original),
    }
}

fn create_copy(run: &Run, store: &Store, ledger: &mut Ledger, original: &Original) -> Result<usize> {
    let mut copy = store.test_sources.place(&original.place.class);
    if disk::is_taken(&copy.path) {
        if store.read(&copy.path).is_ok_and(|theirs| theirs.contains(&original.file)) {
            run.info(&format!("Kept {}: it is yours, and already has these tests", copy.name));
            return Ok(0);
        }
        run.info(&format!("Kept {}: it is yours, so the copy gets another name", copy.name));
        copy = ledger.first_free(&store.test_sources);
    }
    let file = original.file.renamed(copy.class.local())?;
    let methods = original.file.methods().iter().collect_vec();
    ledger.write(&copy, None, &file, |record| original.note(&methods, record))?;
    run.info(&format!("Created {} with {}", copy.name, counted(methods.len(), "test")));
    Ok(methods.len())
}

fn extend_copy(run: &Run, store: &Store, ledger: &mut Ledger, original: &Original, copy: &Place) -> Result<usize> {
    let before = store.read(&copy.path)?;
    let copied = &ledger.record(copy).context("a copy has no record")?.copied;
    let (mut after, mut added) = (before.clone(), Vec::new());
    for method in original.file.methods() {
        let skip = |why: &str| run.warn(&format!("Did not copy {} from {}: {why}", method.name, original.place.name));
        // By hash alone, since overloads share one entry.
        let is_current = |hash: &TokenHash| original.file.methods().iter().any(|one| one.hash == *hash);
        if before.methods().iter().any(|present| present.hash == method.hash) {
            continue;
        }
        match copied.get(&method.name) {
            Some(hash) if is_current(hash) => {}
            Some(_) => skip("another version of it was copied before; rename it to have it copied"),
            None => match after.extended(&[original.file.extract(method)]) {
                Ok(extended) => {
                    after = extended;
                    added.push(method);
                }
                Err(clash) => skip(&format!("{clash:#}")),
            },
        }
    }
    if !added.is_empty() {
        ledger.write(copy, Some(&before), &after, |record| original.note(&added, record))?;
        run.info(&format!("Added {} to {}", counted(added.len(), "test"), copy.name));
    }
    Ok(added.len())
}

impl Original {
    /// Notes in a copy's record that it took these methods.
    fn note(&self, methods: &[&MethodSpan], record: &mut Record) {
        record.copied.extend(methods.iter().map(|method| (method.name.clone(), method.hash.clone())));
        if self.is_edited {
            record.edits = record.edits.max(Edits::Carried);
        }
    }
}
