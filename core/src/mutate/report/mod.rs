//! Writes an analysis in every report format.

mod html;
mod json;
mod markdown;
mod pit;
#[cfg(test)]
mod tests;
pub mod text;
mod trx;

use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result};

use super::finding::Analysis;
use crate::run::Run;
use crate::store::disk;

const FILES: [&str; 6] =
    ["mutations.json", "index.html", "mutations.xml", "mutations.trx", "summary.md", "summary.txt"];

pub fn folder(run: &Run) -> PathBuf {
    run.module.work_dir().join("mutation")
}

/// So that a run that fails or skips the module leaves no earlier run's reports to be taken for its own.
pub fn remove(run: &Run) -> Result<()> {
    for path in FILES.map(|file| folder(run).join(file)) {
        fs::remove_file(&path)
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
            .with_context(|| format!("cannot remove {}; check that the build folder is writable", path.display()))?;
    }
    Ok(())
}

pub fn write(run: &Run, analysis: &Analysis, started: SystemTime) -> Result<()> {
    let json = json::render(analysis, &run.module.base_dir)?;
    let html = html::render(&analysis.module, &json, &html::viewer(&run.options.viewer_jar)?);
    let trx = trx::render(analysis, started..SystemTime::now());
    let contents = [json, html, pit::render(analysis), trx, markdown::render(analysis), text::render(analysis)];
    FILES.iter().zip(contents).try_for_each(|(file, content)| disk::write(&folder(run).join(file), content.as_bytes()))
}
