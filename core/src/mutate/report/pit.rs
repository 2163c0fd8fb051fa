//! `mutations.xml` as PIT writes it, for the tools that read PIT's reports.

use crate::engine::Status;
use crate::markup::element;
use crate::mutate::finding::{Analysis, Finding, SourceFile};

/// The format has no status for a suppressed mutant, so those are left out.
pub fn render(analysis: &Analysis) -> String {
    let findings = analysis.findings().filter(|(_, finding)| finding.suppression().is_none());
    let mutations: String = findings.map(|(file, finding)| mutation(analysis, file, finding)).collect();
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<mutations partial=\"true\">\n{mutations}</mutations>\n")
}

fn mutation(analysis: &Analysis, file: &SourceFile, finding: &Finding) -> String {
    let mutant = &finding.mutant;
    let status = match finding.status() {
        None => "NOT_STARTED",
        Some(Status::Killed) => "KILLED",
        Some(Status::TimedOut) => "TIMED_OUT",
        Some(Status::MemoryError) => "MEMORY_ERROR",
        Some(Status::Survived) => "SURVIVED",
        Some(Status::NoCoverage) => "NO_COVERAGE",
        Some(Status::RunError) => "RUN_ERROR",
    };
    let children = [
        element("sourceFile", file.name.rsplit('/').next().unwrap_or_default()),
        element("mutatedClass", mutant.class.as_str()),
        element("mutatedMethod", &mutant.method),
        element("methodDescription", &mutant.descriptor),
        element("lineNumber", &mutant.line.to_string()),
        element("mutator", &mutant.operator.pit_mutator()),
        format!("<indexes><index>{}</index></indexes><blocks><block>{}</block></blocks>", mutant.index, mutant.block),
        element("killingTest", &analysis.killer(finding).unwrap_or_default()),
        element("description", &mutant.description),
    ];
    format!(
        "<mutation detected='{}' status='{status}' numberOfTestsRun='{}'>{}</mutation>\n",
        finding.is_detected(),
        finding.verdict().map_or(0, |verdict| verdict.tests_run),
        children.concat()
    )
}
