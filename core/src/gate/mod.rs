//! The checks that every test passes before it is written, whichever engine proposed it.

mod admit;
mod compile;
mod framework;
mod helpers;
mod jvm;
mod kills;
mod neighbours;
mod round;
mod screen;
mod trial;

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;

pub use admit::{Admission, NOTHING_NEW, Rejection};
pub use compile::{Classes, DoesNotCompile};
pub use framework::{
    Framework, MOCKITO, class_path_with, has_assert_throws, has_jupiter, has_mockito, jars_to_add, missing_dependency,
};
pub use helpers::compile_helpers;

use crate::model::ClassName;
use crate::run::Run;
use crate::testfile::TestFile;
use crate::worker::{Goal, GoalKind, Purpose};
use jvm::Jvm;
use trial::{Step, Suite, World};

const MAX_REASON_CHARS: usize = 300;

/// Two JVMs that stay warm from class to class.
pub struct Gate<'a> {
    run: Run<'a>,
    /// Compiles, and runs tests as the user's build would.
    plain: Jvm<'a>,
    disturbed: Jvm<'a>,
}

/// What the tests that are already in a file achieve.
#[derive(Debug)]
pub struct Measured {
    pub goals: Vec<Goal>,
    /// By the tests that pass, with the mutants that they kill.
    pub covered: BTreeSet<usize>,
    /// By those that fail. A new test there would pin what may be a regression.
    pub contested: BTreeSet<usize>,
    /// Names, each with a phrase that completes "the test …".
    pub failing: Vec<(String, String)>,
}

impl<'a> Gate<'a> {
    /// Returns without waiting for the JVMs, which warm up in the background.
    pub fn start(run: &Run<'a>) -> Result<Gate<'a>> {
        let jars = framework::test_class_path(run)?;
        let plain = Jvm::start(run, Purpose::Gate, jars.clone())?;
        Ok(Gate { run: *run, plain, disturbed: Jvm::start(run, Purpose::Disturbed, jars)? })
    }

    /// The error downcasts to `DoesNotCompile` if the file is at fault.
    pub fn measure(&mut self, target: &ClassName, test_class: &ClassName, file: &TestFile) -> Result<Measured> {
        self.phase("gate measure", |gate| {
            let classes = gate.plain.compile(test_class, file.text())??;
            let suite = Suite { target, folders: vec![classes.path()] };
            let trial = gate.plain.try_out(&suite, World::Real, vec![Step::all_but(test_class, &[])])?;
            let (passed, failed): (Vec<_>, Vec<_>) =
                trial.outcomes.iter().partition(|outcome| outcome.failure.is_none());
            let failing = trial.outcomes.iter().filter_map(|one| Some((one.name.clone(), one.failure.clone()?)));
            let mutants = trial.goals.iter().positions(|goal| goal.kind == GoalKind::Mutant);
            let killed = gate.plain.kills(&suite, test_class, mutants.map(|goal| (goal, String::new())).collect())?;
            Ok(Measured {
                covered: passed.iter().flat_map(|outcome| &outcome.covered).chain(killed.keys()).copied().collect(),
                contested: failed.iter().flat_map(|outcome| &outcome.covered).copied().collect(),
                failing: failing.unique_by(|(name, _)| name.clone()).collect(),
                goals: trial.goals,
            })
        })
    }

    fn phase<T>(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = self.run.journal.phase(name, || work(self));
        self.plain.tidy()?;
        self.disturbed.tidy()?;
        result
    }
}

fn one_line(message: &str) -> String {
    message.split_whitespace().join(" ").chars().take(MAX_REASON_CHARS).collect()
}
