//! Replaces the aspects in a folder that may also hold the user's files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use unitgen_aspects::{MARK, SourceFile};
use walkdir::WalkDir;

use crate::store::disk;

pub fn replace(folder: &Path, files: &[SourceFile]) -> Result<()> {
    for path in files.iter().map(|file| folder.join(&file.path)) {
        ensure!(
            !disk::is_taken(&path) || is_ours(&path),
            "{} was not written by unitgen; move it away, or set unitgen.aspectOutput to another folder",
            path.display()
        );
    }
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let path = entry.path();
        let is_current = || files.iter().any(|file| folder.join(&file.path) == path);
        if path.extension().is_some_and(|extension| extension == "aj") && !is_current() && is_ours(path) {
            disk::remove(path)?;
        }
    }
    files.iter().try_for_each(|file| put(&folder.join(&file.path), file.text.as_bytes()))
}

/// For what any run can make again, and so need not be flushed to the disk.
pub fn put(path: &Path, bytes: &[u8]) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}; check that its folder is writable", path.display()))
}

fn is_ours(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|text| text.lines().next().is_none_or(|first| first.contains(MARK)))
}
