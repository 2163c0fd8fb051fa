//! `strengthen` writes tests for what the user's own tests miss, and for nothing else.

use std::process::Command;

use unitgen_e2e::{Maven, Project, goal};

const TESTS: &str = "unitgen-tests/demo/PostageUnitgenTest.java";

fn strengthen(project: &Project) -> Maven {
    project.unitgen("strengthen").option("executions", 10_000)
}

fn git(project: &Project, arguments: &str) {
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    let output = Command::new("git").args(identity).args(arguments.split(' ')).current_dir(project.root()).output();
    assert!(output.unwrap().status.success());
}

#[test]
fn changed_lines_come_first_then_all_that_is_missed() {
    let project = Project::new("weak");
    ["init", "add .", "commit -m start"].iter().for_each(|arguments| git(&project, arguments));
    let source = "src/main/java/demo/Postage.java";
    project.write(source, project.read(source).replace("5000", "7500"));

    strengthen(&project).option("since", "HEAD").succeeds().says("0.0% before, 100.0% with the generated tests");
    let for_change = project.read(TESTS);
    let outcome = strengthen(&project).arg(goal("copy")).arg(goal("mutate")).option("threshold", 100).succeeds();

    assert!(for_change.contains("isFree(7500)") && !for_change.contains("cents("), "{for_change}");
    outcome.says("before, 100.0% with the generated tests").never_says("100.0% before");
    let tests = project.read(TESTS);
    assert!(tests.contains("cents(500)") && !tests.contains("zone("), "{tests}");
    assert_eq!(tests.matches("isFree(7500)").count(), 1, "{tests}");
}
