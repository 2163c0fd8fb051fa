//! One run of compiled tests, in a fresh loader.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::jvm::Jvm;
use crate::model::ClassName;
use crate::mutant;
use crate::worker::{Decoder, Encoder, Goal, Opcode};

/// Compiled tests, and the class whose coverage counts.
pub struct Suite<'a> {
    pub target: &'a ClassName,
    pub folders: Vec<&'a Path>,
}

#[derive(Debug, Clone, Copy)]
pub enum World {
    Real,
    /// One of the agent's disturbance profiles.
    Disturbed(u8),
}

/// Some tests of one class, run in one launch.
#[derive(Debug, Clone)]
pub struct Step {
    class: ClassName,
    /// Empty for all.
    only: Vec<String>,
    skipped: Vec<String>,
}

impl Step {
    /// These methods, of which there is at least one, in this order.
    pub fn only(class: &ClassName, names: &[String]) -> Step {
        Step { class: class.clone(), only: names.to_vec(), skipped: Vec::new() }
    }

    pub fn all_but(class: &ClassName, names: &[String]) -> Step {
        Step { class: class.clone(), only: Vec::new(), skipped: names.to_vec() }
    }
}

/// A parameterized test has one for each case; a disabled or aborted test has none.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub class: ClassName,
    /// `method`, `Nested.method`, or the name of the class where its set-up failed.
    pub name: String,
    /// Completes "the test …", and names the guard if one was tripped.
    pub failure: Option<String>,
    /// What the guards saw, even if the test passed.
    pub side_effect: Option<String>,
    pub covered: BTreeSet<usize>,
}

pub struct Trial {
    pub goals: Vec<Goal>,
    pub outcomes: Vec<Outcome>,
}

impl Trial {
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.failure.is_some())
    }

    /// Whether one of the tests of `before` passed there and fails here.
    pub fn breaks(&self, before: &Trial) -> bool {
        self.failures().any(|failed| {
            let mut earlier = before.outcomes.iter().filter(|one| one.class == failed.class && one.name == failed.name);
            earlier.clone().next().is_some() && earlier.all(|one| one.failure.is_none())
        })
    }
}

impl Jvm<'_> {
    /// A test that ends the run is noted as failed, and the run repeated without it on a new worker.
    pub fn try_out(&mut self, suite: &Suite, world: World, mut steps: Vec<Step>) -> Result<Trial> {
        let mut fatal = Vec::new();
        loop {
            let mut reply = self.call(|jvm| request(jvm, suite, world, &steps))?;
            let goals = Goal::read_table(&mut reply)?;
            let mut outcomes: Vec<Outcome> = reply.list(read_outcome)?;
            let cut_short = reply.bool()?;
            self.has_stray_threads |= reply.bool()?;
            let Some(culprit) = outcomes.pop_if(|_| cut_short) else {
                outcomes.extend(fatal);
                return Ok(Trial { goals, outcomes });
            };
            self.replace()?;
            steps.retain(|step| step.class.as_str() != culprit.name);
            for step in steps.iter_mut().filter(|step| step.class == culprit.class) {
                step.skipped.push(culprit.name.clone());
            }
            fatal.push(culprit);
        }
    }
}

impl Suite<'_> {
    /// The start of a request to run these tests.
    pub fn request(&self, jvm: &Jvm, opcode: Opcode) -> Result<Encoder> {
        let module = jvm.run.module;
        // The build may not have copied the test resources yet.
        let resources = module.test_source_dir.with_file_name("resources");
        let mut request = Encoder::new(opcode);
        mutant::aim(&mut request, self.target, jvm.run.options)?;
        request.paths(&[&self.folders[..], &[&module.test_classes_dir, &resources]].concat());
        Ok(request)
    }
}

fn request(jvm: &Jvm, suite: &Suite, world: World, steps: &[Step]) -> Result<Encoder> {
    let mut request = suite.request(jvm, Opcode::RunTests)?;
    request.i32(match world {
        World::Real => -1,
        World::Disturbed(profile) => profile.into(),
    });
    request.count(steps.len());
    for step in steps {
        request.string(step.class.as_str()).strings(&step.only).strings(&step.skipped);
    }
    Ok(request)
}

fn read_outcome(reply: &mut Decoder) -> Result<Outcome> {
    let phrase = |text: String| (!text.is_empty()).then(|| super::one_line(&text));
    let (class, name) = (ClassName::new(&reply.string()?), reply.string()?);
    let (failure, side_effect) = (phrase(reply.string()?), phrase(reply.string()?));
    let failure = failure.map(|failure| match &side_effect {
        Some(side_effect) => format!("{side_effect}, which is not allowed while unitgen runs it"),
        None => failure,
    });
    Ok(Outcome { class, name, failure, side_effect, covered: reply.list(Decoder::count)? })
}
