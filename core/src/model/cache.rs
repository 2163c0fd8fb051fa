//! Keeps parsed classes in one file, sealed with a hash of what they were parsed from.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use blake3::{Hash, Hasher};
use tempfile::NamedTempFile;

use super::Class;

/// The code that shapes an entry is part of its key, so there is no format version to forget.
const PARSER: [&[u8]; 6] = [
    include_bytes!("class.rs"),
    include_bytes!("types.rs"),
    include_bytes!("classfile/mod.rs"),
    include_bytes!("classfile/constants.rs"),
    include_bytes!("classfile/members.rs"),
    include_bytes!("classfile/signature.rs"),
];

pub struct Cache {
    path: PathBuf,
    key: Hash,
}

impl Cache {
    pub fn new<'a>(path: PathBuf, inputs: impl Iterator<Item = &'a [u8]>) -> Cache {
        let mut hasher = Hasher::new();
        for input in PARSER.into_iter().chain(inputs) {
            hasher.update(&input.len().to_le_bytes()).update(input);
        }
        Cache { path, key: hasher.finalize() }
    }

    /// `None` if the entry is missing, stale or damaged.
    pub fn read(&self) -> Option<Vec<Class>> {
        let bytes = fs::read(&self.path).ok()?;
        let (seal, payload) = bytes.split_first_chunk::<{ blake3::OUT_LEN }>()?;
        if self.seal(payload) == *seal { postcard::from_bytes(payload).ok() } else { None }
    }

    pub fn write(&self, classes: &[Class]) -> Result<()> {
        let folder = self.path.parent().context("the cache has no folder")?;
        fs::create_dir_all(folder)?;
        let payload = postcard::to_stdvec(classes)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(self.seal(&payload).as_bytes())?;
        file.write_all(&payload)?;
        file.persist(&self.path)?;
        Ok(())
    }

    fn seal(&self, payload: &[u8]) -> Hash {
        blake3::keyed_hash(self.key.as_bytes(), payload)
    }
}
