//! Keeps a verdict for as long as its tests, and the code they executed with and without the mutant, stay the same.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Cache;
use super::stored::StoredVerdict;
use crate::engine::{self, Baseline, Status, Verdict};
use crate::inputs::Digest;
use crate::mutant::Mutant;

/// What each test would run today.
struct Witnesses {
    lasting: Digest,
    /// By test: its own code, and that which prepares the state it starts from.
    tests: Vec<Digest>,
}

impl Witnesses {
    fn of(cache: &Cache, baseline: &Baseline) -> Witnesses {
        let code = &cache.code;
        let tests = baseline.classes.iter().flat_map(|class| {
            let leavers = class.tests.iter().filter(|test| test.leaves_state).map(|test| &test.footprint);
            let setting: Digest = leavers.chain([&class.around, &class.lasting]).map(|one| code.of(&one.entered)).sum();
            class.tests.iter().map(move |test| {
                Digest::of(&(&test.class, &test.id, test.left_out.is_some(), setting, code.of(&test.footprint.entered)))
            })
        });
        Witnesses { lasting: code.lasting(baseline), tests: tests.collect() }
    }

    /// A kill rests on the killer alone; any other verdict on every test that covers the mutant.
    fn key(&self, cache: &Cache, verdict: &Verdict) -> Digest {
        let judges = if verdict.killed_by.is_some() { verdict.killed_by.as_slice() } else { &verdict.covered_by };
        let tests: Digest = judges.iter().map(|test| self.tests[*test]).sum();
        Digest::of(&(self.lasting, tests, cache.code.of(&verdict.entered)))
    }
}

impl Cache {
    /// One answer for each mutant.
    pub fn verdicts(&self, baseline: &Baseline, mutants: &[&Mutant]) -> Vec<Option<Verdict>> {
        let witnesses = Witnesses::of(self, baseline);
        let numbers: FxHashMap<_, _> = baseline.tests().map(|test| (&test.class, &test.id)).zip(0..).collect();
        let recall = |(mutant, covered_by): (&&Mutant, Vec<usize>)| {
            let stored = self.stored.verdicts.get(&self.mutants.place(mutant.number))?;
            let killed_by = match &stored.killed_by {
                Some((class, id)) => Some(*numbers.get(&(class, id))?),
                None => None,
            };
            let entered = self.methods.current(&stored.entered);
            let verdict =
                Verdict { status: stored.status, killed_by, covered_by, tests_run: stored.tests_run, entered };
            (witnesses.key(self, &verdict) == stored.key).then_some(verdict)
        };
        let covering = engine::covering_tests(baseline, &mutants.iter().map(|mutant| mutant.number).collect_vec());
        mutants.iter().zip(covering).map(recall).collect()
    }

    /// For `Baseline::past_killers`. A verdict that no longer holds still tells which test to try first.
    pub fn past_killers(&self, baseline: &Baseline, mutants: &[&Mutant]) -> FxHashMap<usize, (usize, usize)> {
        let places = baseline.classes.iter().enumerate().flat_map(|(class, record)| {
            record.tests.iter().enumerate().map(move |(place, test)| ((&test.class, &test.id), (class, place)))
        });
        let places: FxHashMap<_, _> = places.collect();
        let killer = |mutant: &&Mutant| {
            let (class, id) = self.stored.verdicts.get(&self.mutants.place(mutant.number))?.killed_by.as_ref()?;
            Some((mutant.number, *places.get(&(class, id))?))
        };
        mutants.iter().filter_map(killer).collect()
    }

    pub(super) fn keep_verdicts(&mut self, baseline: &Baseline, mutants: &[&Mutant], verdicts: &[Verdict]) {
        let witnesses = Witnesses::of(self, baseline);
        let tests = baseline.tests().collect_vec();
        for (mutant, verdict) in mutants.iter().zip(verdicts) {
            // A crash deserves another try. A verdict that took no run is free, and has no trace to be keyed on.
            if verdict.status == Status::RunError || verdict.entered.is_empty() {
                self.stored.verdicts.remove(&self.mutants.place(mutant.number));
                continue;
            }
            let stored = StoredVerdict {
                key: witnesses.key(self, verdict),
                status: verdict.status,
                killed_by: verdict.killed_by.map(|test| (tests[test].class.clone(), tests[test].id.clone())),
                tests_run: verdict.tests_run,
                entered: self.methods.stored(&verdict.entered),
            };
            self.stored.verdicts.insert(self.mutants.place(mutant.number), stored);
        }
    }
}
