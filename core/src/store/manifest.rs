//! The record of what we wrote: one small JSON file for each class under test, so that branches rarely conflict.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::disk;
use crate::model::ClassName;
use crate::testfile::{TestFile, TokenHash};

const VERSION: u32 = 1;
const HOME: &str = "unitgen-tests";

/// Its keys are only ever compared with the name of a `Place`, so no manifest can lead us to another file.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    version: u32,
    pub files: BTreeMap<String, Record>,
    /// What a record becomes once the write that is under way has happened.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: BTreeMap<String, Record>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Record {
    /// The file as we last wrote it.
    pub tokens: TokenHash,
    /// The user's work that the file held even then.
    pub edits: Edits,
    /// Whether tests were generated straight into the file. If not, it is a mere copy.
    pub generated: bool,
    /// How many of the folders above the file we created for it.
    pub created_folders: usize,
    /// The methods that `copy` has put here, as they were then.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub copied: BTreeMap<String, TokenHash>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edits {
    None,
    /// Copied from an edited generated file.
    Carried,
    /// Made in this file.
    Own,
}

impl Record {
    pub fn edits_in(&self, file: &TestFile) -> Edits {
        if file.hash() == self.tokens { self.edits } else { Edits::Own }
    }
}

/// The folder that holds a module's manifests.
pub struct Manifests {
    home: PathBuf,
    root: PathBuf,
}

impl Manifests {
    pub fn of(base_dir: &Path) -> Manifests {
        let home = base_dir.join(HOME);
        Manifests { root: home.join(".unitgen").join("manifest"), home }
    }

    /// The classes that have a manifest, in a fixed order.
    pub fn targets(&self) -> Result<Vec<ClassName>> {
        if !self.root.exists() {
            return Ok(Vec::new());
        }
        let walk = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        let entries: Vec<_> =
            walk.collect::<Result<_, _>>().context("cannot list the manifests; check their permissions")?;
        Ok(entries.iter().filter_map(|entry| self.target_of(entry.path())).collect())
    }

    pub fn read(&self, target: &ClassName) -> Result<Manifest> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let path = self.path(target);
        if !path.exists() {
            return Ok(Manifest { version: VERSION, files: BTreeMap::new(), pending: BTreeMap::new() });
        }
        let bytes =
            fs::read(&path).with_context(|| format!("cannot read {}; check its permissions", path.display()))?;
        let corrupt = || {
            format!(
                "the manifest {} is corrupt; restore it from version control, or delete it to keep the tests of \
                 {target} as your own",
                path.display()
            )
        };
        let Header { version } = serde_json::from_slice(&bytes).with_context(corrupt)?;
        ensure!(
            version <= VERSION,
            "the manifest {} has version {version}, but this unitgen reads only version {VERSION}; upgrade the plugin",
            path.display()
        );
        serde_json::from_slice(&bytes).with_context(corrupt)
    }

    /// An empty manifest is removed, with the folders that only it needed.
    pub fn write(&self, target: &ClassName, manifest: &Manifest) -> Result<()> {
        let path = self.path(target);
        if !manifest.files.is_empty() || !manifest.pending.is_empty() {
            return disk::write(&path, (serde_json::to_string_pretty(manifest)? + "\n").as_bytes());
        }
        if path.exists() {
            disk::remove(&path)?;
        }
        disk::prune(path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.home)));
        Ok(())
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    fn path(&self, target: &ClassName) -> PathBuf {
        self.root.join(target.as_str().split('.').collect::<PathBuf>()).with_extension("json")
    }

    fn target_of(&self, path: &Path) -> Option<ClassName> {
        let stem = path.strip_prefix(&self.root).ok()?.to_str()?.strip_suffix(".json")?;
        (!stem.contains('.')).then(|| ClassName::new(&stem.replace(std::path::MAIN_SEPARATOR, ".")))
    }
}
