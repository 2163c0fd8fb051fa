//! One limit on parallel work, shared through lock files by all modules of a build.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::run::{Cancel, Module};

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

    pub fn of(module: &Module, limit: usize) -> Result<Slots> {
        Slots::new(&module.reactor_build_dir.join("unitgen").join("slots"), limit)
    }

    /// Lets every lane, in a slot, take items from one queue until it is empty. The results are in no order.
    pub fn share<'i, L: Send, I: Sync, R: Send>(
        &self,
        cancel: &Cancel,
        lanes: &mut [L],
        items: &'i [I],
        work: impl Fn(&mut L, &mut dyn Iterator<Item = &'i I>) -> Result<Vec<R>> + Sync,
    ) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let drain = |lane: &mut L| {
            let _slot = self.take(cancel)?;
            let mut queue = std::iter::from_fn(|| items.get(next.fetch_add(1, Ordering::Relaxed)));
            work(lane, &mut queue).inspect_err(|_| next.store(items.len(), Ordering::Relaxed))
        };
        thread::scope(|scope| {
            let lanes = lanes.iter_mut().take(items.len()).map(|lane| scope.spawn(|| drain(lane))).collect_vec();
            let ended = lanes.into_iter().map(|lane| lane.join().unwrap_or_else(|why| std::panic::resume_unwind(why)));
            ended.flatten_ok().collect()
        })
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
