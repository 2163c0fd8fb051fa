//! Verdicts that warm workers could get wrong: shared state, unreliable tests, runaway code and busy neighbours.

use std::net::TcpListener;

use serde_json::Value;
use unitgen_e2e::Project;

/// Each mutant as its file's name, the text of its line and its status, in the report's order.
#[derive(Debug, PartialEq)]
struct Verdicts(Vec<(String, String, String)>);

impl Verdicts {
    fn of(project: &Project) -> Verdicts {
        let report: Value = serde_json::from_str(&project.read("target/unitgen/mutation/mutations.json")).unwrap();
        let mut verdicts = Vec::new();
        for (name, file) in report["files"].as_object().unwrap() {
            let lines: Vec<_> = file["source"].as_str().unwrap().lines().collect();
            for mutant in file["mutants"].as_array().unwrap() {
                let line = lines[mutant["location"]["start"]["line"].as_u64().unwrap() as usize - 1];
                verdicts.push((name.clone(), line.to_owned(), mutant["status"].as_str().unwrap().to_owned()));
            }
        }
        Verdicts(verdicts)
    }

    /// The statuses on the lines that hold this code, sorted.
    fn on(&self, code: &str) -> Vec<&str> {
        let mut statuses: Vec<_> = self.0.iter().filter(|one| one.1.contains(code)).map(|one| one.2.as_str()).collect();
        statuses.sort_unstable();
        statuses
    }
}

#[test]
fn code_that_feeds_static_state_gets_the_verdict_of_a_fresh_jvm() {
    let project = Project::new("mutate-state");
    project.unitgen("mutate").option("threads", 1).succeeds();
    let warm = Verdicts::of(&project);
    assert_eq!(warm.on("100 + percent"), ["Killed"]);
    assert_eq!(warm.on("100 - percent"), ["Survived"]);
    assert_eq!(warm.on("number * number"), ["Killed"]);
    assert_eq!(warm.on("side * 9"), ["Killed", "Killed"]);
    assert_eq!(warm.on("code + 1"), ["Killed", "Killed"]);
    assert_eq!(warm.on("code + 7"), ["Killed", "Survived"]);
    assert_eq!(warm.on("number + number"), ["Killed", "Killed"]);
    assert_eq!(warm.on("always dropped"), ["Survived"]);
    assert_eq!(warm.on("seen by reflection"), ["Killed"]);
    assert_eq!(warm.on("total % 2"), ["Killed", "Killed", "Survived"]);

    project.unitgen("mutate").option("isolation", "jvm").option("cache", false).succeeds();
    assert_eq!(Verdicts::of(&project), warm);
}

#[test]
fn unreliable_tests_are_left_out_and_neither_a_crash_nor_a_stall_is_a_kill() {
    let project = Project::new("mutate-unruly");
    let outcome = project.unitgen("mutate").option("threads", 2).succeeds();
    outcome.says("alwaysFails").says("failsEveryOtherTime").says("failsAfterTheBaseline").says("is flaky");
    let verdicts = Verdicts::of(&project);
    assert_eq!(verdicts.on("number + 1"), ["Killed", "Killed"]);
    for code in ["number + 2", "number + 3", "number + 4"] {
        assert_eq!(verdicts.on(code), ["NoCoverage", "NoCoverage"], "{code}");
    }
    assert_eq!(verdicts.on("done + 1"), ["Timeout"]);
    assert_eq!(verdicts.on("latch.countDown()"), ["Timeout"]);
    assert_eq!(verdicts.on("lock.unlock()"), ["Timeout"]);
    assert_eq!(verdicts.on("number + 5"), ["RuntimeError", "RuntimeError"]);
    assert_eq!(verdicts.on("number + 7"), ["Survived", "Survived"]);
    assert_eq!(verdicts.on("number + 6"), ["Survived", "Survived"]);
}

#[test]
fn tests_that_share_a_port_do_not_kill_for_their_neighbours() {
    let project = Project::new("mutate-ports");
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    project.unitgen("mutate").option("threads", 2).arg(format!("-Dport={port}")).succeeds().never_says("holdsThePort");
    let verdicts = Verdicts::of(&project);
    assert_eq!(verdicts.on("axles * 2"), ["Survived"; 5]);
    assert_eq!(verdicts.on("axles * 5"), ["Survived"; 5]);
    assert_eq!(verdicts.on("axles * 8"), ["Killed"; 2]);
}
