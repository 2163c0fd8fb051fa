//! A zip file that threads can share.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::MAX_FILE_BYTES;

type Zip = ZipArchive<BufReader<File>>;

pub struct Archive(Mutex<Zip>);

impl Archive {
    pub fn open(path: &Path) -> Result<Archive> {
        let open = || anyhow::Ok(ZipArchive::new(BufReader::new(File::open(path)?))?);
        Ok(Archive(Mutex::new(open().with_context(|| format!("cannot read {}", path.display()))?)))
    }

    pub fn names(&self) -> Vec<String> {
        self.zip().file_names().flatten().map(String::from).collect()
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.zip().by_name(name).ok()?.take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn zip(&self) -> MutexGuard<'_, Zip> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
