//! What the gate lets through, across JDKs and versions of JUnit.

use std::collections::BTreeSet;
use std::path::Path;

use unitgen_core::gate::{Admission, DoesNotCompile, Framework, Gate};
use unitgen_core::model::ClassName;
use unitgen_core::testfile::{Import, TestFile, TestMethod};
use unitgen_core::worker::GoalKind;

use crate::project::{Project, jdks};

const JUPITER: &str = "org.junit.jupiter:junit-jupiter:5.13.4";

/// A candidate's name and body, and a part of the reason to reject it; empty if it must be kept.
type Case<'a> = (&'a str, &'a str, &'a str);

fn till() -> ClassName {
    ClassName::new("shop.Till")
}

fn test_class() -> ClassName {
    ClassName::new("shop.TillUnitgenTest")
}

fn method(project: &Project, name: &str, body: &str) -> TestMethod {
    let (test, assertions) = match Framework::of(&project.module) {
        Framework::JUnit4 => ("org.junit.Test", "org.junit.Assert"),
        Framework::Jupiter => ("org.junit.jupiter.api.Test", "org.junit.jupiter.api.Assertions"),
    };
    let imports = vec![
        Import { name: test.to_owned(), is_static: false },
        Import { name: format!("{assertions}.assertEquals"), is_static: true },
    ];
    TestMethod {
        name: name.to_owned(),
        imports,
        source: format!("@Test\npublic void {name}() {{\n    {body}\n}}"),
        ..TestMethod::default()
    }
}

fn file_with(project: &Project, tests: &[(&str, &str)]) -> TestFile {
    let methods: Vec<_> = tests.iter().map(|(name, body)| method(project, name, body)).collect();
    TestFile::empty("shop", "TillUnitgenTest", true).extended(&methods).unwrap()
}

fn check(project: &Project, existing: &[(&str, &str)], cases: &[Case]) -> Admission {
    let mut gate = Gate::start(&project.run()).unwrap();
    let base = file_with(project, existing);
    let before = gate.measure(&till(), &test_class(), &base).unwrap();
    assert_eq!(before.failing, []);
    let candidates = cases.iter().map(|(name, body, _)| (method(project, name, body), BTreeSet::new())).collect();
    let admission = gate.admit(&till(), &test_class(), &base, &before.covered, candidates).unwrap();
    for (name, _, expected) in cases {
        let reason = admission.rejected.iter().find(|one| one.name == *name).map_or("", |one| &one.reason);
        assert!(reason.contains(expected), "{name}: {reason}\n{}", project.log());
        assert_eq!(admission.kept.iter().any(|kept| kept == name), expected.is_empty(), "{name}: {reason}");
    }
    let after = gate.measure(&till(), &test_class(), &admission.file).unwrap();
    let is_known = |goal: &usize| after.goals[*goal].kind != GoalKind::Mutant || before.covered.contains(goal);
    let reached: BTreeSet<_> = after.covered.iter().copied().filter(is_known).collect();
    assert_eq!((&reached, &after.failing), (&admission.covered, &Vec::new()));
    drop(gate);
    assert!(project.leftovers().is_empty());
    println!("{}", project.log());
    admission
}

fn check_framework(jdk: &Path, coordinates: &[&str]) {
    let project = Project::new(jdk, coordinates);
    project.write(
        "src/test/resources/junit-platform.properties",
        "junit.jupiter.execution.parallel.enabled=true\njunit.jupiter.execution.parallel.mode.default=concurrent\n\
         junit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName\n",
    );
    project.write("src/test/resources/META-INF/services/org.junit.platform.launcher.TestExecutionListener", "Absent");
    let admission = check(
        &project,
        &[("positive", "assertEquals(1, Till.sign(1));")],
        &[
            ("credited", "assertEquals(1, Till.sign(2));", "nothing new"),
            ("wrong", "assertEquals(1, Till.sign(-1));", "fails with"),
            ("negative", "assertEquals(-1, Till.sign(-1));", ""),
            ("negativeAgain", "assertEquals(-1, Till.sign(-2));", "nothing new"),
            ("idle", "Till.receipt();", "asserts nothing"),
            ("mistyped", "assertEquals(1, Till.sign(\"1\"));", "does not compile"),
            ("unchecked", "assertEquals(1, 1); throw new Exception();", "does not compile"),
            ("tooNew", "assertEquals(\"\", \" \".strip());", "does not compile"),
            ("garbled", "assertEquals(1, ;", "does not fit"),
            ("firstTicket", "assertEquals(1, Till.nextTicket());", "another order"),
            ("secondTicket", "assertEquals(2, Till.nextTicket());", "another order"),
            ("endless", "assertEquals(0, Till.spin(0));", "too long"),
            ("accented", "assertEquals(4, new Till().price(\"café\"));", ""),
        ],
    );
    assert_eq!(admission.file.methods().len(), 3);
}

#[test]
fn a_module_without_a_framework_is_gated_on_every_jdk() {
    jdks().iter().for_each(|jdk| check_framework(jdk, &[]));
}

#[test]
fn junit_4_is_gated() {
    check_framework(&jdks()[0], &["junit:junit:4.8.2"]);
    check_framework(&jdks()[0], &["junit:junit:4.13.2"]);
}

#[test]
fn the_oldest_and_the_newest_jupiter_are_gated() {
    check_framework(&jdks()[0], &["org.junit.jupiter:junit-jupiter-api:5.0.3"]);
    check_framework(&jdks()[0], &["org.junit.jupiter:junit-jupiter:6.1.0"]);
}

#[test]
fn tests_that_harm_or_depend_on_their_surroundings_are_rejected() {
    let project = Project::new(&jdks()[0], &[JUPITER]);
    let precious = project.write("precious.txt", "kept");
    check(
        &project,
        &[
            ("paysInEuros", "assertEquals(\"EUR\", Till.currency);"),
            ("setsOnce", "assertEquals(null, System.setProperty(\"shop\", \"open\"));"),
        ],
        &[
            ("spoils", "assertEquals(\"USD\", Till.switchTo(\"USD\"));", "already there"),
            ("harmless", "assertEquals(\"EUR\", Till.switchTo(\"EUR\"));", ""),
            ("deletes", "assertEquals(true, Till.discard(\"precious.txt\"));", "deletes a file"),
            ("dated", "assertEquals(true, Till.year() == YEAR);".replace("YEAR", &this_year()).as_str(), "environment"),
            ("sets", "System.setProperty(\"till\", \"open\"); assertEquals(1, Till.sign(1));", "system property"),
            ("lingers", "new java.util.Timer(); assertEquals(-1, Till.sign(-1));", "thread"),
            ("unixOnly", "assertEquals(\"total\\n\", Till.receipt());", "environment"),
        ],
    );
    assert!(precious.exists());
}

fn this_year() -> String {
    let date = std::process::Command::new("date").arg("+%Y").output().unwrap();
    String::from_utf8(date.stdout).unwrap().trim().to_owned()
}

#[test]
fn a_kill_earns_a_test_its_place_only_if_it_is_real() {
    let project = Project::new(&jdks()[0], &[JUPITER]);
    let mut gate = Gate::start(&project.run()).unwrap();
    let base = file_with(&project, &[("weak", "Till.sign(1); assertEquals(2, 1 + 1);")]);
    let before = gate.measure(&till(), &test_class(), &base).unwrap();
    let mutants: BTreeSet<_> =
        (0..before.goals.len()).filter(|goal| before.goals[*goal].kind == GoalKind::Mutant).collect();
    let mut admitted = |body: &str| {
        let candidates = vec![(method(&project, "candidate", body), mutants.clone())];
        gate.admit(&till(), &test_class(), &base, &before.covered, candidates).unwrap()
    };

    assert!(before.covered.is_disjoint(&mutants));
    assert!(admitted("Till.sign(2); assertEquals(3, 1 + 2);").kept.is_empty());
    let strong = admitted("assertEquals(1, Till.sign(2));");
    let killed: BTreeSet<_> = strong.covered.intersection(&mutants).map(|goal| &*before.goals[*goal].method).collect();
    assert_eq!((strong.kept.len(), killed), (1, ["sign"].into()));
}

#[test]
fn a_test_that_ends_its_run_costs_only_itself() {
    let cases = [
        ("hangs", "assertEquals(0, Till.hang());", "never ends"),
        ("hoards", "assertEquals(0, Till.hoard());", "memory"),
        ("negative", "assertEquals(-1, Till.sign(-1));", ""),
    ];
    check(&Project::new(&jdks()[0], &[JUPITER]), &[], &cases);
}

#[test]
fn a_hand_edited_file_is_measured() {
    for jdk in jdks() {
        let is_jdk_8 = jdk.join("jre").is_dir();
        let mockito = if is_jdk_8 { "4.11.0" } else { "5.20.0" };
        let project = Project::new(&jdk, &[JUPITER, &format!("org.mockito:mockito-core:{mockito}")]);
        let helper = "package shop; class Tills { static Till open() { return new Till(); } }";
        project.write("src/test/java/shop/Tills.java", helper);
        project.write("src/test/resources/prices.txt", "");
        let file = TestFile::parse(include_str!("fixture/HandEdited.java")).unwrap();
        let measured = Gate::start(&project.run()).unwrap().measure(&till(), &test_class(), &file).unwrap();
        let failing: Vec<_> = measured.failing.iter().map(|(name, _)| name).collect();
        assert_eq!(failing, ["Prices.areWrong"], "{:?}", measured.failing);
        let methods: BTreeSet<_> = measured.covered.iter().map(|&goal| &*measured.goals[goal].method).collect();
        assert!(methods.is_superset(&["<init>", "price", "sign"].into()), "{methods:?}");
        assert!(methods.is_disjoint(&["receipt", "year"].into()), "{methods:?}");
    }
}

#[test]
fn a_file_that_does_not_compile_is_a_distinct_error() {
    let project = Project::new(&jdks()[0], &[JUPITER]);
    let mut gate = Gate::start(&project.run()).unwrap();
    let base = file_with(&project, &[("stale", "Till.removed();")]);
    let sound = vec![(method(&project, "sound", "assertEquals(1, Till.sign(1));"), BTreeSet::new())];
    let measuring = gate.measure(&till(), &test_class(), &base).unwrap_err();
    let admitting = gate.admit(&till(), &test_class(), &base, &BTreeSet::new(), sound).unwrap_err();
    for error in [measuring, admitting] {
        assert!(error.is::<DoesNotCompile>() && error.to_string().contains("removed()"), "{error}");
    }
}

#[test]
fn a_test_that_breaks_a_neighbouring_class_is_named() {
    let project = Project::new(&jdks()[0], &[JUPITER]);
    let tests = [("euros", "assertEquals(\"EUR\", Till.currency);"), ("fails", "assertEquals(0, Till.sign(1));")];
    let neighbour = file_with(&project, &tests).renamed("TillTest").unwrap();
    project.write("src/test/java/shop/TillTest.java", neighbour.text());
    project.write("src/test/java/shop/BrokenTest.java", "package shop; import org.junit.Absent; class B { Till t; }");
    let file = file_with(&project, &[("counts", "Till.nextTicket();"), ("switches", "Till.switchTo(\"USD\");")]);
    let suspects = ["counts", "switches"].map(str::to_owned);
    let guilty = Gate::start(&project.run()).unwrap().disturbed_neighbours(&till(), &test_class(), &file, &suspects);
    assert_eq!(guilty.unwrap(), ["switches"]);
}
