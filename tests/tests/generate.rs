//! `class`, `method` and `project` write tests that reach the code and pass under plain Maven.

use unitgen_e2e::{JUnit, Maven, Outcome, Pom, Project, goal, test_jdks};

const ROUTER: &str = "unitgen-tests/demo/RouterUnitgenTest.java";

fn generate(project: &Project, goal: &str) -> Maven {
    project.unitgen(goal).option("executions", 30_000)
}

#[track_caller]
fn assert_all_branches_covered(outcome: &Outcome, class: &str) {
    assert_eq!(outcome.percentages(class).first(), Some(&100), "{class} in:\n{}", outcome.log);
}

#[test]
fn a_project_gets_covering_tests_that_pass_ten_times_in_random_order() {
    let project = Project::new("shapes");

    let outcome = generate(&project, "project").arg(goal("copy")).succeeds();

    ["Lists", "Order", "Router", "Shape"].iter().for_each(|class| assert_all_branches_covered(&outcome, class));
    outcome.says("Order: skipped: it holds no code").says("[5/5]");
    let journal = project.journal();
    assert!(!journal.contains("does not compile"), "{journal}");
    project.passes_in_random_order(10);
}

#[test]
fn the_same_seed_and_executions_give_the_same_tests() {
    let written = [7, 7, 8].map(|seed| {
        let project = Project::new("shapes");
        generate(&project, "project").option("includes", "demo.Router,demo.Lists").option("seed", seed).succeeds();
        project.files("unitgen-tests/demo")
    });

    assert_eq!(written[0], written[1]);
    assert_ne!(written[0], written[2]);
}

#[test]
fn the_log_file_holds_the_phases_and_the_guards() {
    let project = Project::new("shapes");

    generate(&project, "class").arg("-DselectClass=Shape").succeeds();

    let journal = project.journal();
    for expected in ["phase search", "phase shrinking", "phase gate admit", "worker guards: calls System.exit"] {
        assert!(journal.contains(expected), "no {expected:?} in:\n{journal}");
    }
}

#[test]
fn method_selects_one_overload_or_all() {
    let project = Project::new("shapes");

    generate(&project, "method").arg("-DselectMethod=Router#route(String)").succeeds();
    let one = project.read(ROUTER);
    generate(&project, "method").arg("-DselectMethod=Router#route").succeeds();

    assert!(one.contains("Router.route((String) null)") && !one.contains("48220"), "{one}");
    assert!(project.read(ROUTER).contains("48220") && project.read(ROUTER).contains("(Integer) null"));
}

#[test]
fn an_unknown_or_ambiguous_name_lists_the_candidates() {
    let project = Project::new("shapes");

    project.unitgen("class").arg("-DselectClass=Order").fails().says("demo.Order").says("demo.other.Order");
    project.unitgen("class").arg("-DselectClass=Ruter").fails().says("demo.Router");
    project.unitgen("method").arg("-DselectMethod=Router#route(char)").fails().says("route(java.lang.String)");
    assert!(!project.exists("unitgen-tests"));
}

#[test]
fn an_earlier_test_that_now_fails_is_reported_and_left() {
    let project = Project::new("shapes");
    generate(&project, "class").arg("-DselectClass=Router").succeeds();
    let (source, before) = ("src/main/java/demo/Router.java", project.read(ROUTER));
    project.write(source, project.read(source).replace("\"magic\"", "\"changed\""));

    generate(&project, "class").arg("-DselectClass=Router").succeeds().says("was left as it is, but now fails");

    assert_eq!(project.read(ROUTER), before);
}

#[test]
fn tests_are_written_in_the_projects_junit_version() {
    for (junit, import) in [(JUnit::Four, "org.junit.Test"), (JUnit::Six, "org.junit.jupiter.api.Test")] {
        let project = Project::with("shapes", Pom { junit, ..Pom::default() });

        let outcome = generate(&project, "class").arg("-DselectClass=Router").arg(goal("copy")).arg("test").succeeds();

        assert_all_branches_covered(outcome.says("Running demo.RouterUnitgenTest"), "Router");
        assert!(project.read(ROUTER).contains(&format!("import {import};")));
    }
}

#[test]
fn without_a_test_framework_the_dependency_to_add_is_named() {
    let project = Project::with("shapes", Pom { junit: JUnit::Absent, ..Pom::default() });

    generate(&project, "class").arg("-DselectClass=Router").succeeds().says("<artifactId>junit-jupiter</artifactId>");

    assert!(project.read(ROUTER).contains("import org.junit.jupiter.api.Test;"));
}

#[test]
fn each_jdk_gets_tests_at_its_own_language_level() {
    for jdk in test_jdks() {
        let is_eight = jdk.join("jre").exists();
        let (fixture, class, release) = if is_eight { ("shapes", "Lists", 8) } else { ("modern", "Figures", 21) };
        let project = Project::with(fixture, Pom { release, ..Pom::default() });

        let maven = generate(&project, "class").option("selectClass", class).arg(goal("copy")).arg("test");
        let outcome = maven.on_jdk(&jdk).succeeds();

        outcome.says(&format!("Running demo.{class}UnitgenTest"));
        let written = project.read(&format!("unitgen-tests/demo/{class}UnitgenTest.java"));
        assert!(written.contains(if is_eight { "Lists.max(" } else { "\"wheel\"" }), "{written}");
    }
}
