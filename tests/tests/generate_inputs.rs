//! Hard inputs, the user's hints and suspected bugs, in a project with a style and strict checks of its own.

use unitgen_e2e::{JUnit, Pom, Project, goal};

const JACOCO: &str = "<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.14</version>\
    <executions><execution><goals><goal>prepare-agent</goal></goals></execution>\
    <execution><id>report</id><phase>test</phase><goals><goal>report</goal></goals></execution></executions></plugin>";

const MOCKITO: &str = "<dependency><groupId>org.mockito</groupId><artifactId>mockito-core</artifactId>\
    <version>5.20.0</version><scope>test</scope></dependency>";

const OWN_TEST: &str = "// Copyright The Demo Authors\r\npackage demo;\r\n\r\nclass SirenTest {\r\n\t@org.junit.jupiter.api.Test\r\n\
    \tvoid wails() {\r\n\t\torg.junit.jupiter.api.Assertions.assertEquals(\"wail\", Siren.sound());\r\n\t}\r\n}\r\n";

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

#[test]
fn hard_inputs_are_found_and_the_tests_pass_the_teams_checks() {
    let project = Project::with("inputs", Pom { plugins: JACOCO, ..Pom::default() });
    let compiler = "<artifactId>maven-compiler-plugin</artifactId>";
    let strict = "<configuration><compilerArgs><arg>-Xlint:all</arg><arg>-Werror</arg></compilerArgs></configuration>";
    project.write("pom.xml", project.read("pom.xml").replace(compiler, &format!("{compiler}{strict}")));
    project.write("src/test/java/demo/SirenTest.java", OWN_TEST);

    let maven = project.unitgen("project").option("executions", 20_000).option("excludes", "Siren,Token");
    let maven = maven.option("values", "password=open sesame").option("neverCall", "Siren#sound");
    let outcome = maven.option("testSuffix", "AutoTest").arg(goal("copy")).arg("test").succeeds();

    let written = |class: &str| project.read(&format!("src/test/java/demo/{class}AutoTest.java"));
    for class in ["Formats", "Generics", "Notes", "Tally"] {
        assert_eq!(outcome.percentages(class)[..2], [100, 100], "{class} in:\n{}", outcome.log);
    }
    let formats = written("Formats");
    assert_mentions(
        &formats,
        &["@ParameterizedTest", "1024", "4096", "new BigDecimal(\"7351.25\")", "\r\n\t\tassertEquals("],
    );
    assert!(formats.starts_with("// Copyright The Demo Authors\r\npackage demo;\r\n"), "{formats}");
    assert!(!formats.replace("\r\n", "").contains('\n') && !formats.contains("    "), "{formats}");
    assert_mentions(
        &written("Generics"),
        &["Formats.class", "Stream.of(", ".add(", "Generics.hidden()", "@SuppressWarnings"],
    );
    assert_mentions(&written("Notes"), &["@TempDir Path directory", "Files.write("]);
    assert_mentions(&written("Tally"), &["for (int i = 0; i < "]);

    assert_mentions(&written("Vault"), &["\"open sesame\"", "Tokens.signed()", "Vault.alarm(false)"]);
    assert!(!written("Vault").contains("alarm(true)"));
    outcome.says("calls demo.Siren#sound, which neverCall forbids");

    outcome.says("Name: suspected bug: StringIndexOutOfBoundsException at demo.Name.initial(Name.java:11)");
    outcome.says("Name: suspected bug: equal objects have different hash codes");
    assert!(!written("Name").contains("IndexOutOfBounds"), "{}", written("Name"));

    let coverage = project.read("target/site/jacoco/jacoco.csv");
    let missed_branches =
        coverage.lines().find(|line| line.contains(",Formats,")).and_then(|line| line.split(',').nth(5));
    assert_eq!(missed_branches, Some("0"), "{coverage}");

    project.write("src/test/java/demo/NameBugsTest.java", project.read("target/unitgen/bugs/demo/NameBugsTest.java"));
    project
        .mvn("test")
        .arg("-Dtest=NameBugsTest")
        .arg("-Dmaven.test.failure.ignore")
        .succeeds()
        .says("Tests run: 2, Failures: 1, Errors: 1");
}

#[test]
fn the_reason_names_the_hint_and_the_hint_helps() {
    let project = Project::with("legacy", Pom { junit: JUnit::Four, dependencies: MOCKITO, ..Pom::default() });
    let generate = || project.unitgen("class").option("selectClass", "Monitor").option("executions", 10_000);

    generate().succeeds().says("opens a socket (if a collaborator does that, name its type in unitgen.alwaysMock)");
    let outcome = generate()
        .option("alwaysMock", "Wire")
        .option("neverCall", "Wire#port")
        .arg(goal("copy"))
        .arg("test")
        .succeeds();

    assert_eq!(
        outcome.says("Running demo.MonitorUnitgenTest").percentages("Monitor")[..2],
        [100, 100],
        "{}",
        outcome.log
    );
    let tests = project.read("src/test/java/demo/MonitorUnitgenTest.java");
    assert_mentions(
        &tests,
        &["private final Wire wire = mock(Wire.class);", "thenReturn(1024)", ".thenThrow(new IOException("],
    );
    assert_mentions(&tests, &["when(rows.next()).thenReturn(true).thenReturn(false);"]);
}
