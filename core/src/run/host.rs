//! What the core asks of the build tool that called it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Info,
    Warn,
}

/// Callable from any thread.
pub trait Host: Sync {
    fn log(&self, level: Level, message: &str);

    /// The jar of `group:artifact:version`, followed by those it needs at run time.
    fn resolve(&self, coordinates: &str) -> anyhow::Result<Vec<PathBuf>>;
}

/// Set from another thread to end a run early.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

#[derive(Debug, thiserror::Error)]
#[error("the run was cancelled")]
pub struct Cancelled;

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
