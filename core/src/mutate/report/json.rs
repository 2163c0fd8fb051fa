//! `mutations.json`, in version 2 of the mutation-testing-report-schema.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::engine::Status;
use crate::mutate::finding::{Analysis, Finding, Outcome, SourceFile};

/// The scores at which the viewer turns from red to yellow, and to green.
const LOW: u8 = 60;
const HIGH: u8 = 80;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    schema_version: &'static str,
    framework: Value,
    thresholds: Value,
    project_root: String,
    files: BTreeMap<&'a str, File<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    test_files: BTreeMap<String, Value>,
}

#[derive(Serialize)]
struct File<'a> {
    language: &'static str,
    source: String,
    mutants: Vec<Mutant<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: &'a str,
    mutator_name: &'static str,
    description: &'a str,
    location: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    replacement: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    status_reason: Option<&'a str>,
    #[serde(serialize_with = "test_ids")]
    killed_by: &'a [usize],
    #[serde(serialize_with = "test_ids")]
    covered_by: &'a [usize],
    tests_completed: usize,
}

pub fn render(analysis: &Analysis, base_dir: &Path) -> Result<String> {
    let low = analysis.threshold.map_or(LOW, |threshold| threshold.ceil() as u8);
    let by_class = analysis.tests.iter().enumerate().into_group_map_by(|(_, test)| &test.class);
    let test_files = by_class.into_iter().map(|(class, tests)| {
        let tests = tests.iter().map(|(number, test)| json!({"id": number.to_string(), "name": test.name}));
        (class.replace('.', "/"), json!({"tests": tests.collect_vec()}))
    });
    Ok(serde_json::to_string(&Report {
        schema_version: "2",
        framework: json!({"name": "unitgen", "version": env!("CARGO_PKG_VERSION")}),
        thresholds: json!({"low": low, "high": low.max(HIGH)}),
        project_root: base_dir.display().to_string(),
        files: analysis.files.iter().map(|one| (one.name.as_str(), file(one))).collect(),
        test_files: test_files.collect(),
    })?)
}

fn file(file: &SourceFile) -> File<'_> {
    let lines = file.text.lines().collect_vec();
    // The viewer fails on a mutant past the end, as in a source that is missing.
    let last = file.findings.iter().map(|finding| finding.line().max(1) as usize).max().unwrap_or(0);
    let padding = if last > lines.len() { "\n".repeat(last - lines.len() + 1) } else { String::new() };
    File {
        language: "java",
        source: [file.text.as_str(), &padding].concat(),
        mutants: file.findings.iter().map(|finding| mutant(finding, &lines)).collect(),
    }
}

fn mutant<'a>(finding: &'a Finding, lines: &[&str]) -> Mutant<'a> {
    let (status, status_reason) = match &finding.outcome {
        Outcome::Pending => ("Pending", None),
        Outcome::Suppressed(reason) => ("Ignored", Some(reason.as_str())),
        Outcome::Judged(verdict) => match verdict.status {
            Status::Killed => ("Killed", None),
            Status::MemoryError => ("Killed", Some("It ran out of memory.")),
            Status::TimedOut => ("Timeout", None),
            Status::Survived => ("Survived", None),
            Status::NoCoverage => ("NoCoverage", None),
            Status::RunError => ("RuntimeError", Some("The JVM that ran it crashed.")),
        },
    };
    let (start, end) = finding.edit.as_ref().map_or_else(|| whole_line(finding, lines), |edit| (edit.start, edit.end));
    let position = |(line, column): (u32, u32)| json!({"line": line, "column": column});
    let verdict = finding.verdict();
    Mutant {
        id: &finding.mutant.id,
        mutator_name: finding.mutant.operator.name(),
        description: &finding.mutant.description,
        location: json!({"start": position(start), "end": position(end)}),
        replacement: finding.edit.as_ref().map(|edit| edit.replacement.as_str()),
        status,
        status_reason,
        killed_by: verdict.map_or(&[], |verdict| verdict.killed_by.as_slice()),
        covered_by: verdict.map_or(&[], |verdict| &verdict.covered_by),
        tests_completed: verdict.map_or(0, |verdict| verdict.tests_run),
    }
}

fn whole_line(finding: &Finding, lines: &[&str]) -> ((u32, u32), (u32, u32)) {
    let line = finding.line().max(1);
    let text = lines.get(line as usize - 1).map_or("", |text| text.trim_end());
    let indent = text.chars().take_while(|character| character.is_whitespace()).count();
    ((line, indent as u32 + 1), (line, text.chars().count() as u32 + 1))
}

fn test_ids<S: Serializer>(tests: &[usize], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(tests.iter().map(usize::to_string))
}
