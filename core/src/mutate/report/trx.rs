//! `mutations.trx`, Visual Studio's test results: a mutant is a test that passes if it is detected.

use std::ops::Range;
use std::time::SystemTime;

use itertools::Itertools;

use super::text;
use crate::engine::Status;
use crate::markup::{element, escape};
use crate::mutate::finding::{Analysis, Finding, SourceFile};

/// The format's own ids of the type "unit test", and of the list of results that are in no other.
const UNIT_TEST: &str = "13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b";
const DEFAULT_LIST: &str = "8c84fa94-04c1-424b-9868-57a2d4851a1d";

pub fn render(analysis: &Analysis, time: Range<SystemTime>) -> String {
    let (results, definitions, entries): (String, String, String) =
        analysis.findings().map(|(file, finding)| test(analysis, file, finding)).multiunzip();
    let (start, finish) = (humantime::format_rfc3339_millis(time.start), humantime::format_rfc3339_millis(time.end));
    let (id, module) = (guid(&analysis.module, &start.to_string()), escape(&analysis.module));
    let (passed, failed) = (analysis.score().detected, analysis.score().missed);
    let (total, errors) = (analysis.findings().count(), analysis.with_status(Status::RunError).count());
    let executed = passed + failed + errors;
    let not_executed = total - executed;
    let outcome = if executed == passed { "Completed" } else { "Failed" };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<TestRun id="{id}" name="Mutants of {module}" xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
<Times creation="{start}" queuing="{start}" start="{start}" finish="{finish}"/>
<Results>
{results}</Results>
<TestDefinitions>
{definitions}</TestDefinitions>
<TestEntries>
{entries}</TestEntries>
<TestLists><TestList name="Results Not in a List" id="{DEFAULT_LIST}"/></TestLists>
<ResultSummary outcome="{outcome}">
<Counters total="{total}" executed="{executed}" passed="{passed}" failed="{failed}" error="{errors}" notExecuted="{not_executed}"/>
</ResultSummary>
</TestRun>
"#
    )
}

/// The mutant's result, its definition, and the entry that links them.
fn test(analysis: &Analysis, file: &SourceFile, finding: &Finding) -> (String, String, String) {
    let (test, execution) = (guid(&finding.mutant.id, "test"), guid(&finding.mutant.id, "execution"));
    let ids = format!(r#"testId="{test}" executionId="{execution}" testListId="{DEFAULT_LIST}""#);
    let (name, module) = (escape(&text::line(file, finding)), escape(&analysis.module));
    let message = text::outcome(analysis, finding);
    let error = || format!("<ErrorInfo>{}</ErrorInfo>", element("Message", &message));
    let (outcome, output) = match finding.status() {
        None => ("NotExecuted", element("StdOut", &message)),
        Some(_) if finding.is_detected() => ("Passed", element("StdOut", &message)),
        Some(_) if finding.is_missed() => ("Failed", error()),
        Some(_) => ("Error", error()),
    };
    let result = format!(
        "<UnitTestResult {ids} testName=\"{name}\" testType=\"{UNIT_TEST}\" computerName=\"unitgen\" \
         outcome=\"{outcome}\"><Output>{output}</Output></UnitTestResult>\n"
    );
    let definition = format!(
        "<UnitTest id=\"{test}\" name=\"{name}\" storage=\"{module}\"><Execution id=\"{execution}\"/>\
         <TestMethod codeBase=\"{module}\" className=\"{}\" name=\"{name}\"/></UnitTest>\n",
        escape(finding.mutant.class.as_str())
    );
    (result, definition, format!("<TestEntry {ids}/>\n"))
}

fn guid(name: &str, role: &str) -> String {
    let hex = blake3::hash(format!("{role} {name}").as_bytes()).to_hex();
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..32]].join("-")
}
