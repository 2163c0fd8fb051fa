//! The goal `mutate` as a user meets it: choosing mutants, the reports, and the cache.

use std::process::Command;

use unitgen_e2e::{Pom, Project};

const FARE: &str = "src/main/java/demo/Fare.java";
const DOOR: &str = "src/main/java/demo/Door.java";
const REPORTS: &str = "target/unitgen/mutation";

fn git(project: &Project, arguments: &str) {
    let identity = "-c user.name=Test -c user.email=test@example.org -c commit.gpgSign=false";
    let mut git = Command::new("git");
    let output =
        git.current_dir(project.root()).args(identity.split(' ').chain(arguments.split(' '))).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[track_caller]
fn assert_has(project: &Project, outcomes: &[&str]) {
    let all = project.outcomes();
    assert!(outcomes.iter().all(|wanted| all.iter().any(|one| one == wanted)), "{outcomes:?} are not all in {all:#?}");
}

#[test]
fn a_threshold_fails_the_build_after_the_reports_and_a_survivor_can_be_replayed() {
    let project = Project::new("mutate-goal");

    let outcome = project.unitgen("mutate").option("threshold", 90).fails();

    let survivor = project.findings().into_iter().find(|finding| finding.status == "Survived").unwrap();
    outcome
        .says("Survived (1):")
        .says("src/main/java/demo/Fare.java:5:")
        .says(&format!("[conditional-boundary {}]", survivor.id))
        .says("only a hint")
        .says("Mutation score: 50.0%, 6 of 12 mutants detected")
        .says("the mutation score 50.0% is below the threshold of 90%");
    assert_has(&project, &["Fare.java:16 math Ignored", "Fare.java:16 primitive-return Killed"]);
    let reports = project.files(REPORTS);
    let names: Vec<_> = reports.keys().collect();
    assert_eq!(names, ["index.html", "mutations.json", "mutations.trx", "mutations.xml", "summary.md", "summary.txt"]);
    assert!(project.read(&format!("{REPORTS}/index.html")).contains("var MutationTestElements"));

    project.edit(FARE, "public class", "\n\npublic class");
    project.edit("src/test/java/demo/FareTest.java", "price(40)", "price(18)");
    let replay = project.unitgen("mutate").option("mutant", &survivor.id).succeeds();

    replay.says("Fare.java:7:").says(&format!("Mutant {}: killed in demo.FareTest.adultsPayMore", survivor.id));
    assert!(project.files(REPORTS) == reports);
}

#[test]
fn a_dry_run_lists_what_the_filters_leave_and_runs_no_test() {
    let project = Project::new("mutate-goal");

    let filters = ["-Dunitgen.allow=demo/Fare.java:5,16,Lost.java", "-Dunitgen.deny=Fare.java:6-12"];
    let maven = project.unitgen("mutate").arg(filters[0]).arg(filters[1]).option("dryRun", true);
    let outcome = maven.option("operators", "math,negate-conditional,empty-return").option("threshold", 100).succeeds();

    outcome.says("The allow rule Lost.java names no source file").says("Mutants, not run (2):");
    let expected = ["Fare.java:5 negate-conditional Pending", "Fare.java:16 math Ignored", "Fare.java:21 math Pending"];
    assert_eq!(project.outcomes(), expected);
    assert!(!project.journal().contains("baseline"));
}

#[test]
fn modules_that_are_excluded_or_lack_the_class_are_skipped() {
    let extra = "<packaging>pom</packaging>\
        <modules><module>door</module><module>fare</module><module>fare-demo</module></modules>";
    let project = Project::with("mutate-goal", Pom { extra, ..Pom::default() });
    for (module, source) in [("door", DOOR), ("fare", FARE), ("fare-demo", FARE)] {
        project.write(&format!("{module}/pom.xml"), Pom::default().xml(module));
        project.write(&format!("{module}/{source}"), project.read(source).replace('\n', "\r\n"));
    }

    let maven = project.unitgen("mutate").option("dryRun", true).option("excludedModules", "*-demo");
    let outcome = maven.arg("-DselectClass=Fare.Change").succeeds();

    outcome
        .says("Skipping door: it has no class Fare.Change")
        .says("Skipping fare-demo: unitgen.excludedModules names it")
        .says("Fare.java:21:20: paid - price  ->  paid + price");
    assert_eq!(project.findings_in("fare").len(), 2);
}

#[test]
fn since_takes_the_changed_lines_and_passes_with_none() {
    let project = Project::new("mutate-goal");
    git(&project, "init --initial-branch=main");
    git(&project, "add --all");
    git(&project, "commit --message=start");
    let mutate = || project.unitgen("mutate").option("since", "main").option("threshold", 100).succeeds();

    mutate().says("Nothing to mutate");
    assert_eq!(project.findings(), []);

    project.edit(FARE, "return 10;", "return 10; // the full fare");
    mutate().says("Mutation score: 100.0%");
    assert_eq!(project.outcomes(), ["Fare.java:8 primitive-return Killed"]);
}

#[test]
fn the_cache_moves_to_another_checkout_and_follows_every_change() {
    let (first, second) = (Project::new("mutate-goal"), Project::new("mutate-goal"));
    let mutate = |project: &Project| project.unitgen("mutate").option("cacheDir", "ci-cache").succeeds();
    mutate(&first).never_says("Reusing");
    assert_has(&first, &["Door.java:5 negate-conditional Killed", "Fare.java:5 conditional-boundary Survived"]);
    for (file, bytes) in first.files("ci-cache") {
        second.write(&format!("ci-cache/{file}"), bytes);
    }

    // Only the negated condition leads to this method: no test does.
    second.edit(DOOR, "return 2;", "return 1;");
    second.edit(FARE, "public class", "\npublic class");
    second.write("NOTES.md", "Read by no test.");
    mutate(&second).says("Reusing 5 verdicts");
    assert!(second.journal().contains("2 of 2 test classes reused"));
    assert_has(&second, &["Door.java:5 negate-conditional Survived", "Fare.java:6 negate-conditional Killed"]);

    second.write("ages/young.txt", "18\n");
    mutate(&second).never_says("Reusing");
    assert_has(&second, &["Fare.java:6 conditional-boundary Killed"]);
}

#[test]
fn every_mutant_lies_in_code_that_a_person_wrote() {
    let dependencies = "<dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>\
        <version>1.18.42</version><scope>provided</scope></dependency>";
    let properties = "<maven.compiler.proc>full</maven.compiler.proc>";
    let project = Project::with("mutate-compiler", Pom { dependencies, properties, ..Pom::default() });

    project.unitgen("mutate").succeeds().says("(2 killed, ");

    let source = project.read("src/main/java/demo/Written.java");
    let marks = source.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once(" // ")?.1)));
    let expected: Vec<(u64, &str)> =
        marks.flat_map(|(line, names)| names.split(' ').map(move |one| (line, one))).collect();
    let findings = project.findings();
    let mut found: Vec<_> = findings.iter().map(|finding| (finding.line, finding.operator.as_str())).collect();
    found.sort_unstable();
    assert_eq!(found, expected);
}
