//! Decides which candidates join a test file, in rounds that end when one changes nothing.

use std::collections::{BTreeSet, HashMap};
use std::{panic, thread};

use anyhow::Result;

use super::Gate;
use super::kills::Killers;
use super::round::Round;
use super::screen::{self, Faults};
use super::trial::{Suite, Trial};
use crate::model::ClassName;
use crate::testfile::{TestFile, TestMethod};
use crate::worker::{Goal, GoalKind};

/// The reason for which a sound test is left out.
pub const NOTHING_NEW: &str = "covers nothing new";

#[derive(Debug)]
pub struct Admission {
    /// The base with the kept candidates, exactly as it was compiled and run.
    pub file: TestFile,
    pub kept: Vec<String>,
    pub rejected: Vec<Rejection>,
    /// The credited goals and those of the kept candidates.
    pub covered: BTreeSet<usize>,
}

#[derive(Debug)]
pub struct Rejection {
    pub name: String,
    /// Completes "the test …".
    pub reason: String,
}

/// The candidates that are still in the race, in the given order, and what is known of all.
struct Field {
    candidates: Vec<TestMethod>,
    coverage: HashMap<String, BTreeSet<usize>>,
    /// By test. They are believed until the test has passed everything else.
    kills: HashMap<String, BTreeSet<usize>>,
    proven: BTreeSet<usize>,
    rejected: Vec<Rejection>,
}

impl Gate<'_> {
    /// Each candidate comes with the mutants that it is said to kill, and is credited with those that it does.
    /// Names must differ from each other and from those in `base`.
    /// The error downcasts to `DoesNotCompile` if `base` is at fault.
    pub fn admit(
        &mut self,
        target: &ClassName,
        test_class: &ClassName,
        base: &TestFile,
        credited: &BTreeSet<usize>,
        candidates: Vec<(TestMethod, BTreeSet<usize>)>,
    ) -> Result<Admission> {
        self.phase("gate admit", |gate| {
            let kills = candidates.iter().map(|(method, kills)| (method.name.clone(), kills.clone())).collect();
            let candidates = candidates.into_iter().map(|(method, _)| method).collect();
            let mut field =
                Field { candidates, coverage: HashMap::new(), kills, proven: BTreeSet::new(), rejected: Vec::new() };
            field.reject_where("asserts nothing", screen::asserts_nothing);
            let mut chosen = field.names();
            // Dropping only redundant tests casts no doubt on the others, which passed in several orders.
            let mut in_doubt = true;
            let file = loop {
                let mut methods: Vec<_> =
                    field.candidates.iter().filter(|one| chosen.contains(&one.name)).cloned().collect();
                let built = screen::build(&mut gate.plain, test_class, base, &mut methods)?;
                field.update(methods);
                let (file, classes) = match built {
                    Ok(built) => built,
                    Err(faults) => {
                        field.reject(faults);
                        (chosen, in_doubt) = (field.names(), true);
                        continue;
                    }
                };
                if chosen.is_empty() {
                    break file;
                }
                let suite = Suite { target, folders: vec![classes.path()] };
                let round = Round { suite, class: test_class, names: &chosen };
                let claims = field.unproven(&chosen);
                let (trial, faults, proven) =
                    gate.run.journal.phase("gate round", || gate.play(&round, in_doubt, &claims))?;
                field.settle(&claims, proven);
                field.note_coverage(&trial, &chosen);
                in_doubt = !faults.is_empty();
                field.reject(faults);
                // A test that was redundant beside a rejected one may be needed now.
                let eligible = if in_doubt { field.names() } else { chosen.clone() };
                let useful = field.useful(eligible, credited, &trial.goals);
                if useful == chosen {
                    break file;
                }
                chosen = useful;
            };
            field.reject_where(NOTHING_NEW, |candidate| !chosen.contains(&candidate.name));
            let covered = chosen.iter().flat_map(|name| &field.coverage[name]).chain(credited).copied().collect();
            Ok(Admission { file, kept: chosen, rejected: field.rejected, covered })
        })
    }

    /// Runs both JVMs at once. The trial is the undisturbed one, in the given order.
    fn play(&mut self, round: &Round, disturb: bool, claims: &Killers) -> Result<(Trial, Faults, Killers)> {
        let (seed, journal) = (self.run.options.seed as u64, self.run.journal);
        let Gate { plain, disturbed, .. } = self;
        thread::scope(|scope| {
            let second_opinion = disturb.then(|| scope.spawn(|| round.play_disturbed(disturbed, seed)));
            let (trial, mut faults) = round.play_plain(plain)?;
            let mut claims = claims.clone();
            claims.retain(|_, test| faults.iter().all(|(faulty, _)| faulty != test));
            let proven = journal.phase("gate kills", || plain.kills(&round.suite, round.class, claims))?;
            if let Some(thread) = second_opinion {
                faults.extend(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?);
            }
            Ok((trial, faults, proven))
        })
    }
}

impl Field {
    fn names(&self) -> Vec<String> {
        self.candidates.iter().map(|candidate| candidate.name.clone()).collect()
    }

    fn update(&mut self, methods: Vec<TestMethod>) {
        for method in methods {
            self.candidates.iter_mut().filter(|one| one.name == method.name).for_each(|one| *one = method.clone());
        }
    }

    fn unproven(&self, names: &[String]) -> Killers {
        let claims =
            names.iter().flat_map(|name| self.kills[name].difference(&self.proven).map(|goal| (*goal, name.clone())));
        claims.collect()
    }

    fn settle(&mut self, claims: &Killers, proven: Killers) {
        for (goal, test) in claims.iter().filter(|(goal, _)| !proven.contains_key(goal)) {
            self.kills.entry(test.clone()).or_default().remove(goal);
        }
        self.proven.extend(proven.into_keys());
    }

    /// The first fault of a candidate gives the reason.
    fn reject(&mut self, faults: Faults) {
        for (name, reason) in faults {
            self.reject_where(&reason, |candidate| candidate.name == name);
        }
    }

    fn reject_where(&mut self, reason: &str, is_faulty: impl Fn(&TestMethod) -> bool) {
        for TestMethod { name, .. } in self.candidates.extract_if(.., |candidate| is_faulty(candidate)) {
            self.rejected.push(Rejection { name, reason: reason.to_owned() });
        }
    }

    fn note_coverage(&mut self, trial: &Trial, names: &[String]) {
        for name in names {
            let outcomes = trial.outcomes.iter().filter(|outcome| outcome.name == *name);
            self.coverage.insert(
                name.clone(),
                outcomes.flat_map(|outcome| &outcome.covered).chain(&self.kills[name]).copied().collect(),
            );
        }
    }

    /// Those that add a visible goal or a kill to the credited ones and to those of the useful tests before them.
    fn useful(&self, mut names: Vec<String>, credited: &BTreeSet<usize>, goals: &[Goal]) -> Vec<String> {
        let mut seen = credited.clone();
        names.retain(|name| {
            let before = seen.len();
            seen.extend(self.coverage[name].iter().filter(|&&goal| goals[goal].kind != GoalKind::Hidden));
            seen.len() > before
        });
        names
    }
}
