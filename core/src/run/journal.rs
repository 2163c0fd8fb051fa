//! The log file of a run: errors, the time of each phase, and details too fine for the console.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};

pub struct Journal {
    path: PathBuf,
    file: File,
    started: Instant,
}

impl Journal {
    pub fn create(path: &Path) -> Result<Journal> {
        let file = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::create(path))
            .with_context(|| format!("cannot write {}; check that the build folder is writable", path.display()))?;
        Ok(Journal { path: path.to_owned(), file, started: Instant::now() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn note(&self, message: &str) {
        let line = format!("{:8.3}  {message}\n", self.started.elapsed().as_secs_f64());
        // A lost log line must not cost the user the tests.
        let _ = (&self.file).write_all(line.as_bytes());
    }

    pub fn phase<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.note(&format!("phase {name}: {} ms", started.elapsed().as_millis()));
        result
    }
}
