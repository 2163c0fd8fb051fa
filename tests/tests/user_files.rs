//! Whatever the user does between two goals, tests are only added and no edit is lost.

use std::fs;

use unitgen_e2e::{Maven, Pom, Project, goal};

const FIXTURE: &str = "user-files";
const GENERATED: &str = "unitgen-tests/demo/FareUnitgenTest.java";
const COPY: &str = "src/test/java/demo/FareUnitgenTest.java";

fn generate_class(project: &Project) -> Maven {
    project.unitgen("class").option("selectClass", "Fare").option("executions", 3000)
}

fn generate_method(project: &Project, method: &str) -> Maven {
    project.unitgen("method").option("selectMethod", format!("Fare#{method}")).option("executions", 3000)
}

fn add_comment(project: &Project, file: &str, comment: &str) {
    project.write(file, project.read(file).replacen("@Test", &format!("// {comment}\n    @Test"), 1));
}

#[track_caller]
fn assert_extends(after: &[u8], before: &[u8]) {
    let mut lines = after.split(|&byte| byte == b'\n');
    let is_kept = before.split(|&byte| byte == b'\n').all(|old| lines.any(|new| new == old));
    assert!(is_kept && after.len() > before.len(), "not an extension:\n{}", String::from_utf8_lossy(after));
}

#[test]
fn edits_survive_restore_clean_and_another_copy() {
    let project = Project::new(FIXTURE);
    generate_class(&project).arg(goal("copy")).succeeds();
    add_comment(&project, GENERATED, "Edited where it was generated.");
    add_comment(&project, COPY, "Edited in the copy.");
    let edited = [GENERATED, COPY].map(|file| project.read(file));

    let outcome = project.unitgen("restore").arg(goal("clean")).arg(goal("copy")).succeeds();

    outcome.says(&format!("Kept {COPY}: it was edited")).says(&format!("Kept {GENERATED}: it was edited"));
    assert_eq!([GENERATED, COPY].map(|file| project.read(file)), edited);
}

#[test]
fn later_goals_keep_earlier_tests_and_change_nothing_without_a_gain() {
    let project = Project::new(FIXTURE);
    generate_method(&project, "forAge").arg(goal("copy")).succeeds();
    let first = project.read(COPY);

    generate_class(&project).arg(goal("copy")).arg("test").succeeds().says("Running demo.FareUnitgenTest");
    assert_extends(project.read(GENERATED).as_bytes(), first.as_bytes());
    assert_eq!(project.read(COPY), project.read(GENERATED));

    let before = ["unitgen-tests", "src"].map(|folder| project.files(folder));
    generate_method(&project, "zone").arg(goal("copy")).succeeds().says("Nothing new to copy");
    assert_eq!(["unitgen-tests", "src"].map(|folder| project.files(folder)), before);
}

#[test]
fn files_are_still_ours_after_a_formatter_and_in_a_fresh_clone() {
    let origin = Project::new(FIXTURE);
    generate_class(&origin).arg(goal("copy")).succeeds();
    // Like `mvn clean`, a clone leaves the build folder behind.
    let clone = Project::new(FIXTURE);
    for (file, content) in origin.files("").into_iter().filter(|(file, _)| !file.starts_with("target/")) {
        clone.write(&file, content);
    }
    for file in [GENERATED, COPY] {
        clone.write(file, clone.read(file).replace("    ", "\t").replace(" {\n", "\n{\n").replace('\n', "\r\n"));
    }

    clone.unitgen("restore").arg(goal("clean")).succeeds();

    assert!(!clone.exists("src/test") && !clone.exists("unitgen-tests"));
}

#[test]
fn files_and_folders_with_our_names_are_never_touched() {
    let project = Project::new(FIXTURE);
    let theirs = [
        (COPY, "package demo;\n\nclass FareUnitgenTest {}\n"),
        ("unitgen-tests/demo/FareUnitgen2Test.java/notes.txt", "Notes.\n"),
    ];
    for (file, content) in theirs {
        project.write(file, content);
    }
    let before = ["unitgen-tests", "src"].map(|folder| project.files(folder));

    generate_class(&project).arg(goal("copy")).arg("test").succeeds().says("Running demo.FareUnitgen3Test");
    project.unitgen("restore").arg(goal("clean")).succeeds();

    assert_eq!(["unitgen-tests", "src"].map(|folder| project.files(folder)), before);
    assert!(!project.exists("target/test-classes/demo/FareUnitgen3Test.class"));
}

#[test]
fn paths_follow_the_module_wherever_maven_starts() {
    let project = Project::new(FIXTURE);
    fs::create_dir(project.path("fares")).unwrap();
    for entry in ["pom.xml", "src"] {
        fs::rename(project.path(entry), project.path("fares").join(entry)).unwrap();
    }
    project.write(
        "pom.xml",
        "<project><modelVersion>4.0.0</modelVersion><groupId>demo</groupId><artifactId>all</artifactId>\
         <version>1</version><packaging>pom</packaging><modules><module>fares</module></modules></project>",
    );
    let elsewhere = tempfile::tempdir().unwrap();

    generate_class(&project).arg("-pl").arg("fares").succeeds();
    project.unitgen("copy").started_in(elsewhere.path()).arg("-f").arg(project.path("fares/pom.xml")).succeeds();

    assert_eq!(project.read(&format!("fares/{COPY}")), project.read(&format!("fares/{GENERATED}")));
    assert!(!project.exists("unitgen-tests") && !project.exists("src"));
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
}

#[test]
fn the_output_may_be_the_test_source_folder() {
    let project = Project::new(FIXTURE);
    let in_place = |maven: Maven| maven.option("testOutput", "src/test/java");

    let outcome = in_place(generate_class(&project)).arg(goal("copy")).arg(goal("restore")).arg("test").succeeds();
    outcome.says("testOutput is the test source folder").says("Running demo.FareUnitgenTest");
    assert_eq!(project.files("src/test/java").into_keys().collect::<Vec<_>>(), ["demo/FareUnitgenTest.java"]);

    in_place(project.unitgen("clean")).succeeds();
    assert!(!project.exists("src/test") && !project.exists("unitgen-tests"));
    assert!(!project.exists("target/test-classes/demo/FareUnitgenTest.class"));
}

#[test]
fn a_file_in_latin_1_with_crlf_is_extended_in_kind() {
    let project = Project::with(FIXTURE, Pom { encoding: "ISO-8859-1", ..Pom::default() });
    generate_method(&project, "forAge").succeeds();
    let edited = [b"// Caf\xe9\r\n", project.read(GENERATED).replace('\n', "\r\n").as_bytes()].concat();
    project.write(GENERATED, &edited);

    generate_class(&project).arg(goal("copy")).arg("test").succeeds().says("Running demo.FareUnitgenTest");

    let copy = fs::read(project.path(COPY)).unwrap();
    assert_extends(&copy, &edited);
    assert!(copy.windows(2).all(|pair| pair[1] != b'\n' || pair[0] == b'\r'));
}
