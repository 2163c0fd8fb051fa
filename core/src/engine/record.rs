//! The baseline of one test class. It runs twice, which shows the tests that flake and the caches that stay filled.

use anyhow::Result;
use itertools::Itertools;

use super::lane::Lane;
use super::{ClassRecord, Footprint, Method, TestRecord};
use crate::worker::Died;

/// How often a class that failed when run again must pass in fresh classes.
const FRESH_PASSES: usize = 2;
/// About a tenth of a second.
const LONG_TEST_TICKS: u64 = 5_000_000;
/// One in this many ticks of a long test is repeated.
const REPEATED_PART: u64 = 10;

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
    let mut record = lane.record(name, true, &[])?;
    if record.tests.iter().all(|test| test.left_out.is_some()) {
        return Ok(record);
    }
    let second = again(lane, &record, methods)?;
    if new_failures(&mut record, &second).next().is_some() {
        let suspects: Vec<_> = new_failures(&mut record, &second).map(|(test, _)| test.id.clone()).collect();
        for _ in 0..FRESH_PASSES {
            let fresh = lane.record(name, true, &[])?;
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

/// A long test is run again only in part, if that part enters all the methods that the first run did.
fn again(lane: &mut Lane, first: &ClassRecord, methods: &[Method]) -> Result<ClassRecord> {
    // A test that is cut short does not tidy up.
    let may_cut = |test: &&TestRecord| is_long(&test.footprint) && test.left_out.is_none() && !first.shares_resources;
    let long = first.tests.iter().filter(may_cut).collect_vec();
    let cuts = long.iter().map(|test| (test.id.clone(), test.footprint.ticks / REPEATED_PART)).collect_vec();
    let mut second = lane.record(&first.name, false, &cuts)?;
    let enough_of = |test: &&TestRecord| {
        let part = &second.tests.iter().find(|other| other.id == test.id)?.footprint;
        let footprint = Footprint { micros: test.footprint.micros, ..part.clone() };
        (!filled_a_cache(&test.footprint, part, methods)).then(|| TestRecord { footprint, ..(*test).clone() })
    };
    let parts = long.iter().filter_map(enough_of).collect_vec();
    if parts.len() < long.len() {
        second = lane.record(&first.name, false, &parts.iter().map(|test| (test.id.clone(), 0)).collect_vec())?;
    }
    second.tests.retain(|test| parts.iter().all(|part| part.id != test.id));
    second.tests.extend(parts);
    Ok(second)
}

fn is_long(footprint: &Footprint) -> bool {
    footprint.ticks > LONG_TEST_TICKS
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
        } else {
            lasting.absorb(&only_in(first, again));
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
///
/// A rare branch proves nothing about the rest of a long test, which may run on random data. Neither does a finalizer.
fn filled_a_cache(first: &Footprint, again: &Footprint, methods: &[Method]) -> bool {
    let gone = first.entered.iter().filter(|method| again.entered.binary_search(method).is_err());
    let gone = gone.map(|method| methods[*method].name.as_str()).filter(|name| *name != "values").collect_vec();
    !gone.contains(&"finalize") && (!gone.is_empty() || !is_long(first) && !only_in(first, again).reached.is_empty())
}

/// The mutants that the first run reached and the other did not.
fn only_in(first: &Footprint, again: &Footprint) -> Footprint {
    let gone =
        |mutants: &[usize]| mutants.iter().filter(|one| again.reached.binary_search(one).is_err()).copied().collect();
    Footprint { reached: gone(&first.reached), infected: gone(&first.infected), ..Footprint::default() }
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
