//! Tests run under the oracles from the Javadoc, and only in the build that asks for it.

use std::collections::BTreeMap;

use unitgen_e2e::{JACOCO, JUnit, Pom, Project, dependencies, goal, test_jdks};

const GO_ON: &str = "-Dmaven.test.failure.ignore";
const BOUND: &str = "<plugin><groupId>dev.unitgen</groupId><artifactId>unitgen-maven-plugin</artifactId>\
    <version>0.1.0</version><executions><execution><goals><goal>weave</goal></goals></execution></executions></plugin>";

/// What Surefire reports of each test of a class: `passed`, or the element that tells why not.
fn outcomes(project: &Project, class: &str) -> BTreeMap<String, String> {
    let report = project.read(&format!("target/surefire-reports/TEST-{class}.xml")).replace("&quot;", "\"");
    let outcome = |case: &str| {
        let name = case.split(['"', '(']).next().unwrap().to_owned();
        let reason = ["<failure", "<error", "<skipped"].iter().find_map(|element| case.find(element));
        (name, reason.map_or("passed", |start| case[start + 1..].lines().next().unwrap()).replace("&lt;", "<"))
    };
    report.split("<testcase name=\"").skip(1).map(outcome).collect()
}

/// Each outcome starts with the first text and contains the second.
#[track_caller]
fn assert_outcomes(project: &Project, class: &str, expected: &[(&str, &str, &str)]) {
    let outcomes = outcomes(project, class);
    for (test, kind, text) in expected {
        assert!(outcomes[*test].starts_with(kind) && outcomes[*test].contains(text), "{test}: {}", outcomes[*test]);
    }
    assert_eq!(outcomes.len(), expected.len(), "{outcomes:#?}");
}

#[test]
fn the_connection_example_swaps_its_verdicts_and_leaves_nothing_woven_behind() {
    let project = Project::example("connection");

    project.mvn("unitgen:weave").arg("test").arg(GO_ON).succeeds().says("Translated 4 of 5 Javadoc tags");
    let missing = "Connection.open() did not throw IllegalStateException, at ConnectionTest.java:21. \
                   Its Javadoc says: @throws IllegalStateException if the connection is already open";
    assert_outcomes(&project, "net.ConnectionTest", &[("sendsNull", "passed", ""), ("opensTwice", "failure", missing)]);

    project.mvn("test").arg(GO_ON).succeeds();
    let plain = [("sendsNull", "error", "NullPointerException"), ("opensTwice", "passed", "")];
    assert_outcomes(&project, "net.ConnectionTest", &plain);
}

#[test]
fn a_bound_execution_judges_junit_4_and_5_tests_beside_jacoco_and_mockito() {
    let libraries = ["org.junit.vintage:junit-vintage-engine:5.13.4", "org.mockito:mockito-core:5.20.0"];
    let (dependencies, plugins) = (dependencies("test", &libraries), format!("{JACOCO}{BOUND}"));
    let project = Project::with("oracles", Pom { dependencies: &dependencies, plugins: &plugins, ..Pom::default() });
    let calls = "till.total(1, 1);".repeat(5000);
    let huge = format!(
        "class HugeTest {{ @org.junit.jupiter.api.Test void all() {{ var till = new shop.Till(); {calls} }} }}"
    );
    project.write("src/test/java/HugeTest.java", huge);

    project.mvn("test").arg(GO_ON).succeeds().says("HugeTest.class runs without oracles").never_says("aroundBody");

    assert_outcomes(&project, "HugeTest", &[("all", "passed", "")]);
    let broken = [
        ("constructor", "new Till(-1) did not throw IllegalArgumentException, at BreaksTest.java:15"),
        ("innerConstructor", "if the title is null"),
        ("arrays", "Till.zip([1, 2], []) did not throw"),
        ("varargs", "Till.label(1, [\"a\", null]) did not throw NullPointerException"),
        ("generics", "Till.larger(\"a\", \"b\") returned null"),
        ("inherited", "Till.add(null) did not throw NullPointerException"),
        ("inheritDocThroughTheInterface", "Till.skip(-1) did not throw"),
        ("genericThroughTheInterface", "Till.add(null) did not throw"),
        ("anonymousImplementation", "Counter.skip(-2) did not throw"),
        ("packagePrivateSuperclass", "if coins is zero"),
        ("markdown", "if times is greater than LOUDEST"),
        (
            "postcondition",
            "returned -2, at BreaksTest.java:26. Its Javadoc says: @return the change, or 0 if paid <= price. A \"quote\", a \\\\u0022 and a café stay text.",
        ),
        ("throwsRuleOverPrecondition", "did not throw NullPointerException"),
        ("anotherException", "threw NullPointerException, not IllegalArgumentException"),
        ("reservedNames", "Call.around(null, 1)"),
        ("swallowed", "Till.ring(5)"),
        ("parameterized", "Till.ring(6)"),
    ];
    assert_outcomes(&project, "other.BreaksTest", &broken.map(|(test, text)| (test, "failure", text)));
    let kept = outcomes(&project, "shop.KeepsTest");
    assert!(kept.len() == 10 && kept.values().all(|outcome| outcome == "passed"), "{kept:#?}");
    let failing = [
        ("promised", "passed", ""),
        ("promisedSubclass", "passed", ""),
        ("breaksTheFirstPrecondition", "skipped", "invalid test: Till.total(0, 1) breaks a precondition"),
        ("breaksTheSecondPrecondition", "skipped", "@param count how many, at least 1"),
        ("keepsBothPreconditions", "failure", "expected"),
        ("notPromisedForThisInput", "error", "NumberFormatException"),
        ("untranslated", "error", "not tonight"),
    ];
    assert_outcomes(&project, "shop.FailsTest", &failing);
    assert_junit_4_outcomes(&project);

    let untranslated = project.read("target/unitgen/oracles/untranslated.txt");
    assert!(untranslated.contains("shop.Till#pray(): @throws IllegalArgumentException if the moon is in the wrong"));
    let mentions = |bytes: &[u8], text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
    assert!(mentions(&project.files("target")["jacoco.exec"], "shop/Till"));
    for (file, bytes) in project.files("target/classes").into_iter().chain(project.files("target/test-classes")) {
        assert!(!mentions(&bytes, "ajc$"), "{file} is woven");
    }
}

#[track_caller]
fn assert_junit_4_outcomes(project: &Project) {
    let expected = [
        ("expected", "passed", ""),
        ("rule", "passed", ""),
        ("promised", "passed", ""),
        ("invalid", "skipped", "invalid test"),
        ("missing", "failure", "did not throw NullPointerException"),
    ];
    assert_outcomes(project, "shop.OldTest", &expected);
}

#[test]
fn junit_4_alone_is_judged_on_every_jdk() {
    for jdk in test_jdks() {
        let project = Project::with("oracles", Pom { junit: JUnit::Four, release: 8, ..Pom::default() });
        for test in ["other/BreaksTest", "shop/KeepsTest", "shop/FailsTest"] {
            std::fs::remove_file(project.path(&format!("src/test/java/{test}.java"))).unwrap();
        }

        project.mvn(&goal("weave")).arg("test").arg(GO_ON).on_jdk(&jdk).succeeds();

        assert_junit_4_outcomes(&project);
    }
}

#[test]
fn the_goal_oracles_writes_its_files_where_it_is_told_and_spares_the_users() {
    let project = Project::new("oracles");
    project.write("aspects/Own.aj", "aspect Own {}");
    let oracles = || project.unitgen("oracles").option("aspectOutput", "aspects");

    oracles().option("includedTests", "Keeps*").succeeds();

    let aop = project.read("aspects/META-INF/aop.xml");
    assert!(
        aop.contains("\"shop.TillUnitgenOracles\"") && aop.contains("\"shop.KeepsTest\"") && !aop.contains("OldTest")
    );
    let json = |file: &str| -> Vec<serde_json::Value> {
        serde_json::from_str(&project.read(&format!("target/unitgen/oracles/{file}"))).unwrap()
    };
    let members = json("conditions.json");
    let member = |name: &str| members.iter().find(|member| member["name"] == name).unwrap();
    assert_eq!(member("total")["paramTags"][1]["condition"], "args[1] >= 1");
    assert_eq!(member("total")["paramTags"][1]["parameter"]["name"], "count");
    assert_eq!(member("total")["throwsTags"], serde_json::json!([]));
    assert_eq!(member("change")["returnTag"]["condition"], "args[1] <= args[0] ? methodResultID == 0");
    assert_eq!(member("lock")["throwsTags"][0]["condition"], "receiverObjectID.isLocked()");
    assert_eq!(member("lock")["throwsTags"][0]["exceptionType"]["qualifiedName"], "java.lang.IllegalStateException");
    assert_eq!(member("larger")["parameters"][0]["type"]["qualifiedName"], "java.lang.Comparable");
    assert_eq!(member("Receipt")["containingClass"]["qualifiedName"], "shop.Till.Receipt");
    let zip = json("randoop.json").into_iter().find(|one| one["operation"]["name"] == "zip").unwrap();
    assert_eq!(zip["operation"]["parameterTypes"], serde_json::json!(["[I", "[[J"]));
    assert_eq!(zip["throws"][0]["guard"]["condition"], "left != null && right != null && left.length != right.length");

    oracles().option("selectClass", "Counter").succeeds();
    assert!(!project.exists("aspects/shop/TillUnitgenOracles.aj") && project.exists("aspects/Own.aj"));

    project.write("aspects/META-INF/aop.xml", "<aspectj/>");
    oracles().fails().says("aop.xml was not written by unitgen");
    assert_eq!(project.read("aspects/META-INF/aop.xml"), "<aspectj/>");
}
