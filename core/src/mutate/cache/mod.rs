//! Results of earlier runs, each keyed on all that could change it.

mod code;
mod records;
mod stored;
#[cfg(test)]
mod tests;
mod verdicts;

use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashMap;

use code::Code;
use stored::{Numbering, Stored};

use crate::engine::{Baseline, Engine, Method, Verdict};
use crate::inputs::{self, Digest};
use crate::mutant::{self, Mutant, Operator};
use crate::run::Run;
use crate::sealed::SealedFile;
use crate::suite::Suite;

/// The code that shapes the file is part of its key, so there is no format version to forget.
const LAYOUT: [&[u8]; 3] = [
    include_bytes!("stored.rs"),
    include_bytes!("../../engine/baseline.rs"),
    include_bytes!("../../engine/verdict.rs"),
];

pub struct Cache {
    file: SealedFile,
    stored: Stored,
    code: Code,
    methods: Numbering,
    mutants: Numbering,
    /// By method: the numbers of its mutants.
    mutants_in: Vec<Vec<usize>>,
}

impl Cache {
    /// `table` is every mutant that the engine knows. A file that is missing, stale or damaged gives an empty cache.
    pub fn open(
        run: &Run,
        suite: &Suite,
        engine: &mut Engine,
        operators: &[Operator],
        table: &[Mutant],
    ) -> Result<Cache> {
        let inputs = inputs::digest(run, suite, &folder(run))?;
        let operators: Vec<_> = operators.iter().map(|operator| operator.name()).collect();
        let hashes = mutant::method_hashes(engine.worker()?, suite.test_dirs())?;
        let methods = engine.methods()?;
        let code = Code::new(&hashes, &methods, suite.test_classes());

        let key = postcard::to_stdvec(&Digest::of(&(inputs, operators, code.shared)))?;
        let path = folder(run).join(format!("mutation-{}.bin", run.module.name));
        let file = SealedFile::new(path, LAYOUT.into_iter().chain([key.as_slice()]));
        run.journal.note(&format!("cache: inputs {inputs:x?}, declarations {:x?}", code.shared));
        Ok(Cache::read(file, code, &methods, table))
    }

    fn read(file: SealedFile, code: Code, methods: &[Method], table: &[Mutant]) -> Cache {
        let mut stored: Stored = file.read().unwrap_or_default();
        let mut by_method: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for mutant in table {
            by_method
                .entry((mutant.class.as_str(), &mutant.method, &mutant.descriptor))
                .or_default()
                .push(mutant.number);
        }
        let mutants_in = methods.iter().map(|one| by_method.remove(&(one.class.as_str(), &one.name, &one.descriptor)));
        Cache {
            mutants_in: mutants_in.map(Option::unwrap_or_default).collect(),
            methods: Numbering::new(&mut stored.methods, methods.iter().cloned()),
            mutants: Numbering::new(&mut stored.mutants, names(table)),
            file,
            stored,
            code,
        }
    }

    /// What is known of other mutants and tests stays, so a narrow run costs a later full one nothing.
    pub fn save(mut self, baseline: &Baseline, mutants: &[&Mutant], verdicts: &[Verdict]) -> Result<()> {
        for record in &baseline.classes {
            self.keep_record(record);
        }
        self.keep_verdicts(baseline, mutants, verdicts);
        self.file.write(&self.stored)
    }
}

/// An id will not do: the lambdas of a method share its ids, so an edit of one can pass an id to another.
fn names(table: &[Mutant]) -> impl Iterator<Item = (String, usize)> {
    let mut seen = FxHashMap::<String, usize>::default();
    table.iter().map(move |Mutant { class, method, descriptor, operator, description, .. }| {
        let change = format!("{class}.{method}{descriptor} {} {description}", operator.name());
        let earlier = *seen.entry(change.clone()).and_modify(|count| *count += 1).or_default();
        (change, earlier)
    })
}

fn folder(run: &Run) -> PathBuf {
    run.options.cache_dir.clone().unwrap_or_else(|| run.module.work_dir().join("cache"))
}
