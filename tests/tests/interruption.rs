//! A run that is cut short leaves no process and no half-written file; a killed worker is replaced.

use unitgen_e2e::{Process, Project, Running};

/// A branch that no input takes keeps the search going, here for as long as the test needs.
const STUBBORN: &str = "package demo;
public class Stubborn {
    public static int of(int value) throws InterruptedException {
        java.util.concurrent.locks.LockSupport.parkNanos(new java.io.File(\"hurry\").exists() ? 0 : 2_000_000);
        return value * 2 == 1 ? 0 : value;
    }
}";

fn searching() -> (Project, Running, Vec<Process>) {
    let project = Project::new("plugin");
    project.write("src/main/java/demo/Stubborn.java", STUBBORN);
    let mut running = project.unitgen("class").option("selectClass", "Stubborn").option("budget", 300).spawn();
    running.wait_until(|running| running.log().contains("goals left"));
    let workers = running.workers();
    assert_eq!(workers.len(), 3);
    (project, running, workers)
}

#[test]
fn ctrl_c_leaves_no_worker_and_no_file() {
    let (project, running, workers) = searching();

    running.press_ctrl_c();

    assert!(!running.finish().success);
    assert!(workers.iter().all(|worker| !worker.is_alive()));
    assert!(!project.exists("unitgen-tests"));
}

#[test]
fn workers_end_by_themselves_when_maven_is_killed() {
    let (project, running, workers) = searching();

    running.process().kill();

    running.finish();
    workers.iter().for_each(|worker| worker.await_end());
    assert!(!project.exists("unitgen-tests"));
}

#[test]
fn killed_workers_are_replaced_and_the_tests_are_written() {
    let (project, running, workers) = searching();

    workers.iter().for_each(|worker| worker.kill());
    project.write("hurry", "");

    assert!(running.finish().says("StubbornUnitgenTest.java").success);
    assert!(project.journal().contains("a worker JVM ended"));
    assert!(project.read("unitgen-tests/demo/StubbornUnitgenTest.java").contains("Stubborn.of("));
}

#[test]
fn an_interrupted_project_goes_on_where_it_stopped() {
    let project = Project::new("plugin");
    project.write(
        "src/main/java/demo/Stubborn.java",
        STUBBORN.replace("return value *", "value = value / 3 + 1; return value *"),
    );
    let generate = || project.unitgen("project").option("totalBudget", 600);
    let mut running = generate().spawn();
    running.wait_until(|running| running.log().contains("[1/2] Sign"));
    running.press_ctrl_c();
    running.finish();
    assert!(project.exists("unitgen-tests/demo/SignUnitgenTest.java"));
    project.write("hurry", "");

    let outcome = generate().succeeds();

    outcome.says("1 of 2 classes are done").says("[2/2] Stubborn").says("SignUnitgenTest.java").never_says("] Sign:");
}
