//! The baseline of one test class. It runs twice, which shows the tests that flake and the caches that stay filled.

use anyhow::Result;

use super::lane::Lane;
use super::{ClassRecord, Footprint, Method, TestRecord};
use crate::worker::Died;

/// How often a class that failed when run again must pass in fresh classes.
const FRESH_PASSES: usize = 2;

pub fn class(lane: &mut Lane, name: &str, methods: &[Method]) -> Result<ClassRecord> {
    for _attempt in 0..2 {
        match twice(lane, name, methods) {
            Err(error) if error.is::<Died>() => {}
            recorded => return recorded,
        }
    }
    let (class, left_out) = (name.to_owned(), Some("crashes its JVM".to_owned()));
    let whole = TestRecord { id: class.clone(), class, name: "*".to_owned(), left_out, ..TestRecord::default() };
    Ok(ClassRecord { name: name.to_owned(), tests: vec![whole], ..ClassRecord::default() })
}

fn twice(lane: &mut Lane, name: &str, methods: &[Method]) -> Result<ClassRecord> {
    let mut record = lane.record(name, true)?;
    if record.tests.iter().all(|test| test.left_out.is_some()) {
        return Ok(record);
    }
    let second = lane.record(name, false)?;
    if new_failures(&mut record, &second).next().is_some() {
        let suspects: Vec<_> = new_failures(&mut record, &second).map(|(test, _)| test.id.clone()).collect();
        for _ in 0..FRESH_PASSES {
            let fresh = lane.record(name, true)?;
            for (test, why) in new_failures(&mut record, &fresh) {
                test.left_out = Some(flake(why));
            }
        }
        record.needs_fresh_classes =
            record.tests.iter().any(|one| one.left_out.is_none() && suspects.contains(&one.id));
    }
    merge(&mut record, &second, methods);
    lane.note(&summary(&record));
    Ok(record)
}

pub fn flake(failure: &str) -> String {
    format!("is flaky: it sometimes {failure}")
}

/// The tests that passed so far and did not in `later`, with how they failed.
fn new_failures<'a>(
    record: &'a mut ClassRecord,
    later: &'a ClassRecord,
) -> impl Iterator<Item = (&'a mut TestRecord, &'a String)> {
    record.tests.iter_mut().filter(|test| test.left_out.is_none()).filter_map(|test| {
        let why = later.tests.iter().find(|other| other.id == test.id)?.left_out.as_ref()?;
        Some((test, why))
    })
}

/// Costs become those of the warm run, and what the first run alone paid goes to `lasting`.
fn merge(record: &mut ClassRecord, second: &ClassRecord, methods: &[Method]) {
    let ClassRecord { tests, around, lasting, .. } = record;
    let pairs = tests.iter_mut().filter_map(|test| {
        let again = second.tests.iter().find(|other| other.id == test.id)?;
        Some((&mut test.footprint, &again.footprint))
    });
    for (first, again) in pairs.chain([(around, &second.around)]) {
        if filled_a_cache(first, again, methods) {
            lasting.absorb(first);
            lasting.ticks += first.ticks.saturating_sub(again.ticks);
        }
        lasting.micros += first.micros.saturating_sub(again.micros);
        first.absorb(again);
        first.ticks = first.ticks.max(again.ticks);
        first.micros = first.micros.min(again.micros);
    }
    record.shares_resources |= second.shares_resources;
    record.changed_files.extend(second.changed_files.iter().cloned());
}

/// Static state was put back in between, so code that only the first run needed fed a cache out of our reach, such as
/// a framework's. The JDK's copy of an enum's `values()` holds nothing that a mutant can change.
fn filled_a_cache(first: &Footprint, again: &Footprint, methods: &[Method]) -> bool {
    let is_gone = |list: &[usize], number: &usize| list.binary_search(number).is_err();
    first.reached.iter().any(|mutant| is_gone(&again.reached, mutant))
        || first.entered.iter().any(|method| is_gone(&again.entered, method) && methods[*method].name != "values")
}

fn summary(record: &ClassRecord) -> String {
    let ClassRecord { name, tests, around, lasting, needs_fresh_classes, shares_resources, .. } = record;
    let slowest = tests.iter().max_by_key(|test| test.footprint.micros);
    let slowest = slowest.map(|test| format!("{} {} ms", test.name, test.footprint.micros / 1000)).unwrap_or_default();
    format!(
        "{name}: {} tests in {} ms ({slowest}), {} ms around them, {} ms more when cold; {} lasting mutants{}{}",
        tests.len(),
        tests.iter().map(|test| test.footprint.micros).sum::<u64>() / 1000,
        around.micros / 1000,
        lasting.micros / 1000,
        lasting.infected.len(),
        if *needs_fresh_classes { "; needs fresh classes" } else { "" },
        if *shares_resources { "; shares resources" } else { "" },
    )
}
