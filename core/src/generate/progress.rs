//! Remembers the classes that a run has finished until it ends, so that an interrupted one can go on.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::summary::Report;
use crate::model::{ClassName, Program};
use crate::run::{Goal, Run};
use crate::sealed::SealedFile;
use crate::store::Store;

pub struct Progress<'a> {
    path: PathBuf,
    file: SealedFile,
    program: &'a Program,
    store: &'a Store,
    /// Each with the hash of its source and its tests at the time.
    done: Mutex<BTreeMap<ClassName, (String, Report)>>,
}

impl<'a> Progress<'a> {
    /// Only the same goal with the same options goes on.
    pub fn open(run: &Run, goal: Goal, program: &'a Program, store: &'a Store) -> Progress<'a> {
        let path = run.module.work_dir().join("cache").join("unfinished.bin");
        let request = format!("{} {goal:?} {:?}", env!("CARGO_PKG_VERSION"), run.options);
        let file = SealedFile::new(path.clone(), [request.as_bytes()].into_iter());
        Progress { done: Mutex::new(file.read().unwrap_or_default()), path, file, program, store }
    }

    pub fn earlier(&self, class: &ClassName) -> Option<Report> {
        let done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        done.get(class).filter(|(stamp, _)| Some(stamp) == self.stamp(class).as_ref()).map(|(_, report)| report.clone())
    }

    /// A failure to write costs only the chance to go on.
    pub fn note(&self, class: &ClassName, report: &Report) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        done.extend(
            self.stamp(class).filter(|_| report.error.is_none()).map(|stamp| (class.clone(), (stamp, report.clone()))),
        );
        let _ = self.file.write(&*done);
    }

    pub fn close(self) {
        let _ = fs::remove_file(self.path);
    }

    fn stamp(&self, class: &ClassName) -> Option<String> {
        let source = self.program.source_text(&self.program.source_path(&*self.program.class(class)?)?)?;
        let tests = self.store.slot(&self.program.top_level(class)).ok()?.existing;
        Some(blake3::hash(format!("{source}{}", tests.as_ref().map_or("", |file| file.text())).as_bytes()).to_string())
    }
}
