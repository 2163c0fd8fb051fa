//! Writes the failing tests of suspected bugs into the build folder, where no build runs them.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::finish::Bug;
use super::render::{Dialect, render};
use crate::model::source;
use crate::run::Module;
use crate::store::disk;
use crate::testfile::{TestFile, TestMethod};

#[derive(Clone, Serialize, Deserialize)]
pub struct Suspicion {
    pub what: String,
    /// The source of the test method.
    pub reproducer: String,
    pub file: PathBuf,
}

/// Replaces what an earlier run wrote for the class.
pub fn write(module: &Module, catalog: &Catalog, dialect: &Dialect, bugs: Vec<Bug>) -> Result<Vec<Suspicion>> {
    let target = &catalog.target.name;
    let folder = module.work_dir().join("bugs").join(target.package().split('.').collect::<PathBuf>());
    let class = format!("{}BugsTest", target.local());
    let file = folder.join(format!("{class}.java"));
    if bugs.is_empty() {
        let _ = fs::remove_file(file);
        return Ok(Vec::new());
    }
    let (whats, tests): (Vec<_>, Vec<_>) = bugs.into_iter().map(|bug| (bug.what, bug.reproducer)).unzip();
    let empty = TestFile::empty(target.package(), &class, dialect.needs_public());
    let methods: Vec<_> = render(catalog, dialect, &empty, &tests).into_iter().map(|one| one.method).collect();
    disk::write(&file, &source::encode(empty.extended(&methods)?.text(), &module.encoding)?)?;
    let suspicion = |(what, method): (_, TestMethod)| Suspicion { what, reproducer: method.source, file: file.clone() };
    Ok(whats.into_iter().zip(methods).map(suspicion).collect())
}
