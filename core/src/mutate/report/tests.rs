//! Each report of one analysis that holds every outcome, and text that looks like markup.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::*;
use crate::engine::{Status, TestRecord, Verdict};
use crate::model::ClassName;
use crate::mutant::{Edit, Mutant, Operator};
use crate::mutate::finding::{Finding, Outcome, Score, SourceFile};

const SOURCE: &str = "class Tag {\n  boolean f(int a) { return a < 1 | g(\"</script><!--`\"); }\n}\n";

fn finding(number: usize, outcome: Outcome) -> Finding {
    let mutant = Mutant {
        number,
        id: format!("{number:012x}"),
        class: ClassName::new("demo.Tag"),
        method: "<init>".into(),
        descriptor: "(I)Z".into(),
        line: 2,
        operator: Operator::Boundary,
        index: 4,
        block: 0,
        description: "changed conditional boundary".into(),
        site: Default::default(),
    };
    let (original, replacement) = ("a < 1 | g(\"</script><!--`\")".to_owned(), "true".to_owned());
    let edit = Edit { path: "Tag.java".into(), start: (2, 29), end: (2, 56), original, replacement };
    Finding { mutant, edit: (number == 3).then_some(edit), outcome }
}

fn analysis() -> Analysis {
    use Status::*;
    let judged = [Killed, TimedOut, MemoryError, Survived, NoCoverage, RunError].map(|status| {
        let covered_by = if status == NoCoverage { vec![] } else { vec![0] };
        let killed_by = (status == Killed).then_some(0);
        Outcome::Judged(Verdict { status, killed_by, tests_run: covered_by.len(), covered_by, entered: vec![] })
    });
    let outcomes = judged.into_iter().chain([Outcome::Suppressed("<b>same</b> & fine".into()), Outcome::Pending]);
    let findings = outcomes.enumerate().map(|(number, outcome)| finding(number, outcome)).collect();
    let test = |name: &str, left_out: Option<&str>| TestRecord {
        class: "demo.TagTest".into(),
        name: name.into(),
        left_out: left_out.map(String::from),
        ..TestRecord::default()
    };
    Analysis {
        module: "shop".into(),
        files: vec![SourceFile { name: "src/demo/Tag.java".into(), text: SOURCE.into(), findings }],
        tests: vec![test("reads<\u{1}>", None), test("broken", Some("fails with boom"))],
        threshold: Some(90.5),
    }
}

#[test]
fn the_text_ends_with_the_survivors_and_the_score() {
    assert_snapshot!(text::render(&analysis()));
}

#[test]
fn markdown_keeps_source_text_in_its_cell() {
    assert_snapshot!(markdown::render(&analysis()));
}

#[test]
fn pits_xml_has_all_but_the_suppressed() {
    assert_snapshot!(pit::render(&analysis()));
}

#[test]
fn trx_passes_the_detected_and_fails_the_missed() {
    assert_snapshot!(trx::render(&analysis(), UNIX_EPOCH..UNIX_EPOCH + Duration::from_secs(2)));
}

#[test]
fn json_has_the_schemas_statuses_and_a_place_for_every_mutant() {
    let report: Value = serde_json::from_str(&json::render(&analysis(), Path::new("/shop")).unwrap()).unwrap();

    let mutants = report["files"]["src/demo/Tag.java"]["mutants"].as_array().unwrap();
    let statuses: Vec<_> = mutants.iter().map(|mutant| mutant["status"].as_str().unwrap()).collect();
    assert_eq!(
        statuses,
        ["Killed", "Timeout", "Killed", "Survived", "NoCoverage", "RuntimeError", "Ignored", "Pending"]
    );
    assert_eq!(mutants[0]["killedBy"][0], report["testFiles"]["demo/TagTest"]["tests"][0]["id"]);
    assert_eq!(mutants[0]["location"], json!({"start": {"line": 2, "column": 3}, "end": {"line": 2, "column": 59}}));
    assert_eq!(mutants[3]["location"]["start"], json!({"line": 2, "column": 29}));
    assert_eq!(report["thresholds"], json!({"low": 91, "high": 91}));
}

#[test]
fn no_source_can_end_the_pages_script() {
    let json = json::render(&analysis(), Path::new("/shop")).unwrap();

    let page = html::render("a\"<b>", &json, "");

    let embedded = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    assert_eq!(serde_json::from_str::<Value>(embedded).unwrap(), serde_json::from_str::<Value>(&json).unwrap());
    assert!(!page.contains("<b>"));
}

#[test]
fn a_score_is_rounded_down() {
    assert_eq!(Score { detected: 7999, missed: 2001 }.to_string(), "79.9%");
    assert_eq!(Score { detected: 57, missed: 43 }.percent(), Some(57.0));
}
