//! unitgen's core. It knows neither Maven nor JNI, and never loads the user's code.

pub mod contract;
mod diversify;
pub mod engine;
pub mod gate;
pub mod generate;
mod inputs;
mod markup;
pub mod model;
pub mod mutant;
pub mod mutate;
pub mod oracles;
pub mod run;
mod sealed;
pub mod store;
mod strengthen;
pub mod suite;
pub mod testfile;
pub mod worker;

use anyhow::Result;

use run::{Cancel, Goal, Host, Journal, Request, Run};

/// Runs one goal on one module. The journal keeps the error that ended it, if any.
pub fn run(request: &Request, host: &dyn Host, cancel: &Cancel) -> Result<()> {
    let Request { goal, module, jvm, options } = request;
    let journal = Journal::create(&module.work_dir().join("unitgen.log"))?;
    journal.note(&format!("goal {goal:?} on {}, JDK {}, {options:?}", module.name, jvm.home.display()));
    let run = Run { module, jvm, options, host, cancel, journal: &journal };
    match goal {
        Goal::Class | Goal::Method | Goal::Project => generate::run(&run, *goal),
        Goal::Strengthen => strengthen::run(&run),
        Goal::Copy => store::copy(&run),
        Goal::Restore => store::restore(&run),
        Goal::Clean => store::clean(&run),
        Goal::Oracles => oracles::write(&run),
        Goal::Weave => oracles::weave(&run),
        Goal::Search => diversify::search(&run),
        Goal::Diversify => diversify::run(&run),
        Goal::Mutate => mutate::run(&run),
    }
    .inspect_err(|error| journal.note(&format!("error: {error:#}")))
}
