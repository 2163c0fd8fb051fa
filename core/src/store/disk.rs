//! Reads test files, and writes any file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::model::source;
use crate::testfile::TestFile;

/// True for a dangling link too.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn read_test(path: &Path, encoding: &str) -> Result<TestFile> {
    let read = || {
        let bytes = fs::read(path)?;
        let text = source::decode(&bytes, encoding)?;
        ensure!(source::encode(&text, encoding)? == bytes, "some of its bytes would change when written as {encoding}");
        TestFile::parse(&text)
    };
    read().with_context(|| format!("cannot read {}; mend the file or move it away", path.display()))
}

/// Writes through a link, keeps the permissions of an existing file and refuses a read-only one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes)
        .with_context(|| format!("cannot write {}; check that it is writable and lies in a folder", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = if is_taken(path) {
        (path.canonicalize()?, Some(path.metadata()?.permissions()))
    } else {
        (path.to_owned(), None)
    };
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    // Opened here because the library's own temporary files are private to their owner.
    let mut draft =
        tempfile::Builder::new().prefix(".unitgen-").suffix(".tmp").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    match permissions {
        Some(permissions) => {
            draft.as_file().set_permissions(permissions)?;
            draft.persist(&path)?
        }
        None => draft.persist_noclobber(&path)?,
    };
    Ok(())
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path)
        .with_context(|| format!("cannot remove {}; check that its folder is writable", path.display()))
}

/// Removes those of the folders that are empty, innermost first.
pub fn prune<'a>(folders: impl Iterator<Item = &'a Path>) {
    let mut folders: Vec<&Path> = folders.collect();
    folders.sort_unstable();
    for folder in folders.into_iter().rev() {
        // Fails, as it should, on a folder that holds anything.
        let _ = fs::remove_dir(folder);
    }
}
