//! The generator keeps to the Javadoc, and reports code that does not.

use unitgen_e2e::{Project, goal};

#[test]
fn contradictions_get_failing_reproducers_and_the_written_tests_pass_under_the_oracles() {
    let project = Project::new("documented");

    let outcome = project.unitgen("class").option("selectClass", "Tank").option("executions", 20_000).succeeds();

    outcome
        .says("seal throws nothing, but its Javadoc says: @throws IllegalStateException if the tank is already sealed");
    outcome.says("price throws nothing").says("Tank.price(73451)").says("room returns something else");
    outcome.never_says("suspected bug: width").never_says("suspected bug: fill");
    let written = project.read("unitgen-tests/demo/TankUnitgenTest.java");
    let amounts: Vec<_> =
        written.split(".fill(").skip(1).filter_map(|rest| rest.split(')').next()?.parse().ok()).collect();
    assert!(!amounts.is_empty() && amounts.iter().all(|litres: &i32| (500..=600).contains(litres)), "{written}");

    project.write("src/test/java/demo/TankUnitgenTest.java", written);
    project.write("src/test/java/demo/TankBugsTest.java", project.read("target/unitgen/bugs/demo/TankBugsTest.java"));
    let weave = project.mvn(&goal("weave")).option("includedTests", "*UnitgenTest");
    let tested = weave.arg("test").arg("-Dmaven.test.failure.ignore").succeeds();

    let summary = |class: &str| project.read(&format!("target/surefire-reports/demo.{class}.txt"));
    assert!(summary("TankBugsTest").contains("Tests run: 3, Failures: 3, Errors: 0"), "{}", tested.log);
    assert!(summary("TankUnitgenTest").contains("Failures: 0, Errors: 0, Skipped: 0"), "{}", tested.log);
}
