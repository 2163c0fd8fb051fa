//! Keeps two runs on one module apart. The system lifts the lock when a run dies, so it is never stale.

use std::fs::{self, File, TryLockError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::run::Run;

const CANCEL_POLL: Duration = Duration::from_millis(50);

pub struct Lock(File);

impl Lock {
    pub fn acquire(run: &Run) -> Result<Lock> {
        let folder = run.module.work_dir();
        let path = folder.join("files.lock");
        let failure = || format!("cannot lock {}; check that the build folder is writable", path.display());
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(&path)).with_context(failure)?;
        let mut is_announced = false;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Lock(file)),
                Err(TryLockError::Error(error)) => return Err(error).with_context(failure),
                Err(TryLockError::WouldBlock) => run.cancel.check()?,
            }
            if !is_announced {
                run.info(&format!("Waiting for another unitgen run on {} to finish", run.module.name));
                is_announced = true;
            }
            thread::sleep(CANCEL_POLL);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that is being started shares the descriptor.
        let _ = self.0.unlock();
    }
}
