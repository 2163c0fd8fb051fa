//! One run of one goal on one module: what was asked, and the ways back to the caller.

mod host;
mod journal;
mod request;
mod surefire;

pub use host::{Cancel, Cancelled, Host, Level};
pub use journal::Journal;
pub use request::{Dependency, Goal, Isolation, Jvm, Module, Options, Request};
pub use surefire::Surefire;

/// What every feature is handed.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub module: &'a Module,
    pub jvm: &'a Jvm,
    pub options: &'a Options,
    pub host: &'a dyn Host,
    pub cancel: &'a Cancel,
    pub journal: &'a Journal,
}

impl Run<'_> {
    pub fn info(&self, message: &str) {
        self.tell(Level::Info, message);
    }

    pub fn warn(&self, message: &str) {
        self.tell(Level::Warn, message);
    }

    fn tell(&self, level: Level, message: &str) {
        self.journal.note(message);
        self.host.log(level, message);
    }
}
