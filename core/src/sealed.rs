//! A value kept in one file, sealed with a hash of what it was made from.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use blake3::{Hash, Hasher};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::disk;

pub struct SealedFile {
    path: PathBuf,
    key: Hash,
}

impl SealedFile {
    pub fn new<'a>(path: PathBuf, inputs: impl Iterator<Item = &'a [u8]>) -> SealedFile {
        let mut hasher = Hasher::new();
        for input in inputs {
            hasher.update(&input.len().to_le_bytes()).update(input);
        }
        SealedFile { path, key: hasher.finalize() }
    }

    /// `None` if the file is missing, stale or damaged.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(&self.path).ok()?;
        let (seal, payload) = bytes.split_first_chunk::<{ blake3::OUT_LEN }>()?;
        if self.seal(payload) == *seal { postcard::from_bytes(payload).ok() } else { None }
    }

    pub fn write(&self, value: &impl Serialize) -> Result<()> {
        let payload = postcard::to_stdvec(value)?;
        disk::write(&self.path, &[self.seal(&payload).as_bytes(), &payload[..]].concat())
    }

    fn seal(&self, payload: &[u8]) -> Hash {
        blake3::keyed_hash(self.key.as_bytes(), payload)
    }
}
