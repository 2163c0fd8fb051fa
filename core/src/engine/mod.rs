//! Runs the user's tests against variants of the code: records what each test does, then runs those that a variant
//! would infect. A variant that is judged up to its first failing test is called a mutant.

mod baseline;
mod court;
mod coverage;
mod crew;
mod lane;
mod plan;
mod record;
mod rounds;
mod survey;
mod trial;
mod verdict;

use anyhow::Result;
use itertools::Itertools;

pub use baseline::{Baseline, ClassRecord, Footprint, Method, TestRecord};
pub use coverage::covering_tests;
pub use survey::Survey;
pub use verdict::{Status, Verdict};

use crate::run::Run;
use crate::suite::Suite;
use crate::worker::{Encoder, Worker};
use court::Court;
use crew::Crew;
use lane::{Lane, Subject};

/// One change that the workers have compiled in behind a switch.
#[derive(Debug, Clone)]
pub struct Variant {
    pub number: usize,
    /// With its class.
    pub method: String,
    /// For the log.
    pub change: String,
}

/// Workers start when they are first needed, and end with the engine.
pub struct Engine<'a> {
    subject: Subject<'a>,
    crew: Crew<'a>,
}

impl<'a> Engine<'a> {
    /// `opening` starts the request that tells each worker its variants.
    pub fn new(run: &Run<'a>, suite: &'a Suite<'a>, opening: Encoder) -> Result<Engine<'a>> {
        let subject = Subject::new(run, suite, opening);
        Ok(Engine { crew: Crew::new(&subject)?, subject })
    }

    /// The first worker, to list mutants and hash methods in.
    pub fn worker(&mut self) -> Result<&mut Worker<'a>> {
        self.crew.lanes[0].worker()
    }

    /// Every method of the project and its tests, by number.
    pub fn methods(&mut self) -> Result<Vec<Method>> {
        self.crew.lanes[0].methods()
    }

    /// Runs the suite's test classes, but for those in `known`, whose numbers must be this run's.
    pub fn baseline(&mut self, known: Vec<ClassRecord>) -> Result<Baseline> {
        let run = self.subject.run;
        let methods = self.methods()?;
        let mut names = self.subject.suite.test_classes().to_vec();
        let mut classes = known.into_iter().filter(|record| names.contains(&record.name)).collect_vec();
        names.retain(|name| classes.iter().all(|record| record.name != *name));
        run.journal.phase("baseline", || -> Result<()> {
            for record in self.crew.map(&names, |lane, name| record::class(lane, name, &methods))? {
                // It may have lost a port or a file to a neighbour.
                let is_in_doubt = record.shares_resources && record.tests.iter().any(|test| test.left_out.is_some());
                classes.push(if is_in_doubt { self.record_alone(&record.name, &methods)? } else { record });
            }
            Ok(())
        })?;
        classes.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(Baseline { classes, methods, ..Baseline::default() })
    }

    /// One verdict for each mutant, in order. Tests that turn out to flake are marked as left out in the baseline.
    pub fn judge(&mut self, baseline: &mut Baseline, mutants: &[Variant]) -> Result<Vec<Verdict>> {
        let run = self.subject.run;
        let mut verdicts = run.journal.phase("mutants", || self.judge_once(baseline, mutants))?;
        loop {
            let is_left_out = baseline.tests().map(|test| test.left_out.is_some()).collect_vec();
            let rests_on_flake = |verdict: &Verdict| verdict.covered_by.iter().any(|test| is_left_out[*test]);
            let again = verdicts.iter().positions(rests_on_flake).collect_vec();
            if again.is_empty() {
                return Ok(verdicts);
            }
            let doubted = again.iter().map(|place| mutants[*place].clone()).collect_vec();
            for (place, verdict) in again.into_iter().zip(self.judge_once(baseline, &doubted)?) {
                verdicts[place] = verdict;
            }
        }
    }

    /// One survey for each variant, in order.
    pub fn survey(&mut self, baseline: &Baseline, variants: &[Variant]) -> Result<Vec<Survey>> {
        let run = self.subject.run;
        let surveys = run.journal.phase("surveys", || survey::all(&run, &mut self.crew, baseline, variants));
        self.crew.lanes.iter_mut().for_each(Lane::note_costs);
        surveys
    }

    fn record_alone(&mut self, name: &str, methods: &[Method]) -> Result<ClassRecord> {
        self.crew.lanes.iter_mut().for_each(Lane::retire);
        let record = record::class(&mut self.crew.lanes[0], name, methods)?;
        Ok(ClassRecord { shares_resources: true, ..record })
    }

    fn judge_once(&mut self, baseline: &mut Baseline, mutants: &[Variant]) -> Result<Vec<Verdict>> {
        let run = self.subject.run;
        let mut court = Court::new(&run, baseline, mutants);
        let verdicts = rounds::hold(&mut self.crew, &mut court, mutants)?;
        self.crew.lanes.iter_mut().for_each(Lane::note_costs);
        for (class, test, why) in court.into_flakes() {
            baseline.classes[class].tests[test].left_out = Some(why);
        }
        Ok(verdicts)
    }
}
