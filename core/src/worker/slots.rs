//! One limit on parallel work, shared through lock files by all modules of a build.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::run::Cancel;

const RETRY: Duration = Duration::from_millis(50);

pub struct Slots {
    files: Vec<PathBuf>,
}

/// Free again on drop, or when the process dies.
pub struct Slot {
    _locked: File,
}

impl Slots {
    /// Everyone who names the same folder shares the same slots.
    pub fn new(folder: &Path, limit: usize) -> Result<Slots> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Slots { files: (0..limit.max(1)).map(|index| folder.join(format!("{index}.lock"))).collect() })
    }

    /// Waits until a slot is free.
    pub fn take(&self, cancel: &Cancel) -> Result<Slot> {
        loop {
            for path in &self.files {
                let cannot_lock = || format!("cannot lock {}; check that its folder is writable", path.display());
                let file = File::create(path).with_context(cannot_lock)?;
                match file.try_lock() {
                    Ok(()) => return Ok(Slot { _locked: file }),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(error)) => return Err(error).with_context(cannot_lock),
                }
            }
            cancel.check()?;
            thread::sleep(RETRY);
        }
    }
}
