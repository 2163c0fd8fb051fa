//! Dangerous, endless and moody code harms neither the machine, the run nor the tests that are written.

use std::io::ErrorKind;
use std::net::TcpListener;

use unitgen_e2e::{Maven, Project, goal};

fn generate(project: &Project) -> Maven {
    project.unitgen("project").option("executions", 6000).arg(goal("copy"))
}

fn written(project: &Project, class: &str) -> String {
    project.read(&format!("unitgen-tests/demo/{class}UnitgenTest.java"))
}

#[track_caller]
fn assert_mentions_none(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
    }
}

#[test]
fn files_exit_processes_and_sockets_are_out_of_reach_then_and_later() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let project = Project::new("hazards");
    let port = listener.local_addr().unwrap().port();
    project.write(
        "src/main/java/demo/Port.java",
        format!("package demo; class Port {{ static final int NUMBER = {port}; }}"),
    );
    project.write("precious.txt", "kept");

    let outcome = generate(&project).arg("test").succeeds();

    assert_eq!(project.read("precious.txt"), "kept");
    assert!(!project.exists("litter.txt"));
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    for reason in ["deletes a file", "writes a file", "calls System.exit", "starts a process", "opens a socket"] {
        outcome.says(&format!("each test that got there {reason}"));
    }
    outcome.says("Running demo.JanitorUnitgenTest").says("Eager: no test could be generated");
    outcome.says("has a static initialiser that deletes a file");
    let tests = written(&project, "Janitor");
    assert!(tests.contains(".exit("), "{tests}");
    assert_mentions_none(&tests, &[".delete", "\"failed\"", "Janitor(true)", ".purge(", ".spawn(", ".connect("]);
}

#[test]
fn endless_loops_recursion_waits_and_allocations_get_no_test() {
    let project = Project::new("runaway");

    let outcome = generate(&project).arg("test").succeeds();

    outcome.says("loops, sleeps or allocates past the budget").says("Running demo.RunawayUnitgenTest");
    let tests = written(&project, "Runaway");
    for method in ["spin", "recurse", "allocate", "hoard"] {
        assert_eq!(tests.matches(&format!("Runaway.{method}(")).count(), 1, "{method} in:\n{tests}");
    }
    assert_mentions_none(&tests, &["await", "assertThrows"]);
}

#[test]
fn static_state_leaks_neither_between_our_tests_nor_into_the_users() {
    let project = Project::new("statics");

    let outcome = generate(&project).succeeds();

    outcome.says("changes static state that other tests would see").says("one of the project's own tests depends on");
    let tests = ["Ticket", "Settings", "Squares", "Context"].map(|class| written(&project, class)).concat();
    assert!(["getHolder()", ".retries(", "Squares.of("].iter().all(|call| tests.contains(call)), "{tests}");
    assert_mentions_none(
        &tests,
        &["getNumber()", "setGreeting", "SHARED.retries", "cached()", "setDebug", "setTenant", "log("],
    );
    for order in ["alphabetical", "reversealphabetical"] {
        project.mvn("test").arg(format!("-Dsurefire.runOrder={order}")).succeeds();
    }
}

#[test]
fn nothing_is_asserted_that_depends_on_clock_chance_hashes_locale_or_zone() {
    let project = Project::new("moods");

    generate(&project).succeeds().says("has no result or state that stays the same from run to run");

    let tests = written(&project, "Moods");
    assert!(tests.contains("getName()") && tests.contains("\"end\" + System.lineSeparator()"), "{tests}");
    assert_mentions_none(&tests, &["getCreated", "year()", "isLucky", "offset()", "x,y,z", "1.50", "TITLE", "Object@"]);
    project.mvn("test").arg("-DargLine=-Duser.language=tr -Duser.country=TR -Duser.timezone=Asia/Tokyo").succeeds();
}
