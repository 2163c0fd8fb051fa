//! The summary in plain text, for `summary.txt` and the end of the log.

use itertools::Itertools;

use crate::engine::Status;
use crate::mutate::finding::{Analysis, Finding, SourceFile};

/// The order in which outcomes are counted.
const LABELS: [&str; 8] =
    ["killed", "timed out", "out of memory", "survived", "not covered", "crashed", "suppressed", "not run"];

/// The log names no more mutants of one outcome than this.
const LOGGED_MUTANTS: usize = 200;

/// A heading and its mutants.
pub type Section<'a> = (&'static str, Vec<(&'a SourceFile, &'a Finding)>);

pub fn render(analysis: &Analysis) -> String {
    summary(analysis, usize::MAX)
}

/// A dry run is there to list its mutants, so it names them all.
pub fn log(analysis: &Analysis) -> String {
    let is_dry = analysis.findings().any(|(_, finding)| finding.is_pending());
    summary(analysis, if is_dry { usize::MAX } else { LOGGED_MUTANTS })
}

fn summary(analysis: &Analysis, limit: usize) -> String {
    let mut lines = analysis.left_out().map(|(test, reason)| format!("  {test}: {reason}")).collect_vec();
    if !lines.is_empty() {
        lines.insert(0, format!("Tests left out ({}):", lines.len()));
    }
    for (heading, findings) in sections(analysis).iter().rev() {
        lines.push(format!("{heading} ({}):", findings.len()));
        lines.extend(findings.iter().take(limit).map(|(file, finding)| {
            let reason = finding.suppression().map(|reason| format!(" {reason}")).unwrap_or_default();
            format!("  {}{reason}", line(file, finding))
        }));
        if findings.len() > limit {
            lines.push(format!("  and {} more in summary.txt", findings.len() - limit));
        }
    }
    lines.push(headline(analysis));
    lines.join("\n") + "\n"
}

/// The mutants that call for a look, the most telling first.
pub fn sections(analysis: &Analysis) -> Vec<Section<'_>> {
    let with = |test: fn(&Finding) -> bool| analysis.findings().filter(|(_, one)| test(one)).collect();
    let mut sections: Vec<Section> = vec![
        ("Survived", analysis.with_status(Status::Survived).collect()),
        ("Not covered by any test", analysis.with_status(Status::NoCoverage).collect()),
        ("Crashed their JVM, and not counted", analysis.with_status(Status::RunError).collect()),
        ("Mutants, not run", with(Finding::is_pending)),
        ("Suppressed", with(|finding| finding.suppression().is_some())),
    ];
    sections.retain(|(_, findings)| !findings.is_empty());
    sections
}

pub fn headline(analysis: &Analysis) -> String {
    let counts = analysis.findings().counts_by(|(_, finding)| finding.label());
    let mut counts = LABELS.iter().filter_map(|label| Some(format!("{} {label}", counts.get(label)?))).join(", ");
    if let left_out @ 1.. = analysis.left_out().count() {
        counts += &format!("; {left_out} of {} tests left out", analysis.tests.len());
    }
    match analysis.score() {
        _ if analysis.files.is_empty() => format!("Nothing to mutate in {}.", analysis.module),
        score if score.total() == 0 => format!("No mutation score: {counts}."),
        score => {
            format!("Mutation score: {score}, {} of {} mutants detected ({counts}).", score.detected, score.total())
        }
    }
}

pub fn line(file: &SourceFile, finding: &Finding) -> String {
    let mutant = &finding.mutant;
    format!("{}: {}  [{} {}]", finding.place(file), finding.change(), mutant.operator.name(), mutant.id)
}

/// What became of the mutant, with the test or the reason behind it.
pub fn outcome(analysis: &Analysis, finding: &Finding) -> String {
    let label = finding.label();
    match (analysis.killer(finding), finding.suppression()) {
        (Some(test), _) => format!("{label} in {test}"),
        (None, Some(reason)) => format!("{label}: {reason}"),
        (None, None) => label.to_owned(),
    }
}
