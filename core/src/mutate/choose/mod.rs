//! Decides which classes are mutated, and which of their mutants count.

mod filter;
mod since;
mod suppress;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use filter::{FileNames, Filter};
use since::Changes;
use suppress::Suppression;

use super::finding::{Finding, Outcome, SourceFile};
use crate::model::{Class, ClassName, Program, source};
use crate::mutant::{self, Mutant};
use crate::run::Run;

pub struct Choice<'a> {
    run: Run<'a>,
    program: &'a Program,
    filter: Filter,
    changes: Option<Changes>,
    /// The classes to mutate, nested ones included, each with its source file.
    sources: BTreeMap<ClassName, PathBuf>,
}

impl<'a> Choice<'a> {
    pub fn new(run: &Run<'a>, program: &'a Program) -> Result<Choice<'a>> {
        let filter = Filter::parse(&run.options.allow, &run.options.deny)?;
        let since = run.options.since.as_deref();
        let changes = since.map(|reference| Changes::since(reference, &run.module.source_roots)).transpose()?;
        let files = program.project_classes().iter().map(|class| source_path(run, program, class));
        for rule in filter.idle_allows(&files.dedup().map(|path| names(run, &path)).collect_vec()) {
            run.warn(&format!("The allow rule {rule} names no source file of {}.", run.module.name));
        }
        let sources = program
            .select_with_nested(run.options)?
            .into_iter()
            .map(|class| (class.name.clone(), source_path(run, program, class)))
            .filter(|(_, path)| !filter.of(&names(run, path)).admits_nothing())
            .filter(|(_, path)| changes.as_ref().is_none_or(|changes| changes.touch(path)))
            .collect();
        Ok(Choice { run: *run, program, filter, changes, sources })
    }

    pub fn classes(&self) -> Vec<ClassName> {
        self.sources.keys().cloned().collect()
    }

    /// The chosen mutants by file and in the order of the source, each pending or suppressed.
    pub fn apply(&self, mutants: &[Mutant]) -> Result<Vec<SourceFile>> {
        let edits = mutant::locate(self.program, mutants);
        let findings = mutants.iter().zip(edits).map(|(mutant, edit)| Finding::pending(mutant.clone(), edit));
        let by_file = findings.into_group_map_by(|finding| &self.sources[&finding.mutant.class]);
        let mut files: Vec<SourceFile> = by_file.into_iter().map(|(path, all)| self.file(path, all)).try_collect()?;
        files.retain(|file| !file.findings.is_empty());
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }

    fn file(&self, path: &Path, mut findings: Vec<Finding>) -> Result<SourceFile> {
        let names = names(&self.run, path);
        let lines = self.filter.of(&names);
        findings.retain(|finding| lines.admits(finding.line()));
        if let Some(changes) = &self.changes {
            findings.retain(|one| changes.include(path, one.line()) || changes.include(path, one.mutant.line));
        }
        findings.sort_by_key(|one| (one.line(), one.edit.as_ref().map(|edit| edit.start.1), one.mutant.number));

        let text = self.read(path)?;
        let suppressions = Suppression::all_in(&names.in_module, &text)?;
        for finding in &mut findings {
            if let Some(suppression) = suppressions.iter().rfind(|one| one.covers(&finding.mutant, finding.line())) {
                finding.outcome = Outcome::Suppressed(suppression.reason.clone());
            }
        }
        Ok(SourceFile { name: names.in_module, text, findings })
    }

    /// Empty for a source that is not where its class says. The text is only shown, so a stray byte is no error.
    fn read(&self, path: &Path) -> Result<String> {
        if !path.is_file() {
            return Ok(String::new());
        }
        let bytes = fs::read(path).with_context(|| format!("cannot read {}; check its permissions", path.display()))?;
        Ok(source::decode(&bytes, &self.run.module.encoding).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into()))
    }
}

/// Where the source is, or else where it should be.
fn source_path(run: &Run, program: &Program, class: &Class) -> PathBuf {
    program.source_path(class).unwrap_or_else(|| run.module.base_dir.join(program.path_in_source_root(class)))
}

fn names(run: &Run, path: &Path) -> FileNames {
    let text = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let from = |folder: &Path| text(&pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned()));
    let in_build = run.module.reactor_build_dir.parent().map(from);
    FileNames { in_module: from(&run.module.base_dir), anchored: in_build.into_iter().chain([text(path)]).collect() }
}
