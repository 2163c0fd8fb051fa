//! The user's tests run under mutants as they do under Surefire.

use std::collections::BTreeSet;

use unitgen_e2e::{JACOCO, JUnit, Pom, Project, dependencies, goal, test_jdks};

/// Moves the module's `surefire.xml` into its pom.
fn configure_surefire(project: &Project, module: &str) {
    let plugin = "<artifactId>maven-surefire-plugin</artifactId>";
    let configured = format!("{plugin}{}", project.read(&format!("{module}/surefire.xml")));
    let pom = format!("{module}/pom.xml");
    project.write(&pom, project.read(&pom).replace(plugin, &configured));
}

/// Asserts that each class has mutants, and that all of them have the status.
#[track_caller]
fn assert_all(project: &Project, module: &str, status: &str, classes: &[&str]) {
    let findings = project.findings_in(module);
    for class in classes {
        let of_class = findings.iter().filter(|finding| finding.file == format!("{class}.java"));
        assert_eq!(
            of_class.map(|finding| finding.status.as_str()).collect::<BTreeSet<_>>(),
            [status].into(),
            "{class}"
        );
    }
}

#[test]
fn surefires_settings_apply() {
    let project = Project::with("suite-settings", Pom { plugins: JACOCO, ..Pom::default() });
    configure_surefire(&project, ".");

    let outcome = project.mvn("test").arg(goal("mutate")).arg("-Dfrom.commandLine=given").succeeds();

    outcome.says("Tests run: 9, Failures: 0").never_says("left out");
    assert_all(&project, ".", "Killed", &["Configured", "Provided"]);
    assert_all(&project, ".", "NoCoverage", &["Excluded", "Tagged", "Unmatched"]);
}

#[test]
fn every_kind_of_test_kills_and_no_mutant_harms_the_users_files() {
    let libraries = [
        "org.mockito:mockito-junit-jupiter:5.20.0",
        "org.junit.vintage:junit-vintage-engine:5.13.4",
        "org.apache.commons:commons-lang3:3.18.0",
    ];
    let project =
        Project::with("suite-kinds", Pom { dependencies: &dependencies("test", &libraries), ..Pom::default() });

    project.unitgen("mutate").succeeds().never_says("left out");

    let jupiter = ["Inner", "Cases", "Made", "Prepared", "Price"];
    assert_all(&project, ".", "Killed", &jupiter);
    assert_all(&project, ".", "Killed", &["Rows", "Oldest", "Sweeper", "Parcel"]);
    assert_all(&project, ".", "Survived", &["Letter"]);
    assert_all(&project, ".", "NoCoverage", &["Unused"]);
    assert!(project.outcomes().contains(&"Startup.java:5 negate-conditional Killed".to_owned()));
    assert!(!project.exists("target/ran-after-failure"));
    assert_eq!(project.read("notes/precious.txt"), "the only copy\n");
    assert_eq!(project.files("notes").len(), 1);
}

#[test]
fn each_module_gets_its_own_framework_or_the_tests_that_depend_on_it() {
    let modules = "<packaging>pom</packaging><modules><module>core</module><module>service</module>\
                   <module>idle</module><module>testng</module><module>four</module></modules>";
    let absent = Pom { junit: JUnit::Absent, ..Pom::default() };
    let project = Project::with("suite-modules", Pom { extra: modules, ..absent });
    let jdk = test_jdks().into_iter().next();
    let (core, testng) =
        (dependencies("compile", &["demo:core:1"]), dependencies("test", &["org.testng:testng:7.11.0"]));
    for (module, pom) in [
        ("core", absent),
        ("idle", absent),
        ("service", Pom { junit: JUnit::Six, dependencies: &core, ..absent }),
        ("testng", Pom { dependencies: &testng, ..absent }),
        ("four", Pom { junit: JUnit::Four, release: 8, ..absent }),
    ] {
        project.write(&format!("{module}/pom.xml"), pom.xml(module));
    }
    configure_surefire(&project, "testng");
    configure_surefire(&project, "four");
    let mut maven = project.unitgen("mutate");
    if let Some(jdk) = jdk {
        let home = jdk.canonicalize().unwrap().display().to_string();
        let toolchains = format!(
            "<toolchains><toolchain><type>jdk</type><provides><vendor>fixture</vendor></provides>\
             <configuration><jdkHome>{home}</jdkHome></configuration></toolchain></toolchains>"
        );
        project.write("toolchains.xml", toolchains);
        maven = maven.arg("--toolchains=toolchains.xml").arg(format!("-Dtoolchain={home}"));
    }

    maven.succeeds().says("Skipping idle: it has no tests").never_says("left out");

    assert_all(&project, "core", "Killed", &["Core"]);
    assert_all(&project, "service", "Killed", &["Service"]);
    assert_all(&project, "testng", "Killed", &["Named", "Dependent"]);
    assert_all(&project, "testng", "NoCoverage", &["Unlisted"]);
    assert_all(&project, "four", "Killed", &["Quick"]);
    assert_all(&project, "four", "NoCoverage", &["Slow"]);
}

#[test]
fn a_spring_boot_suite_judges_its_beans() {
    let libraries = dependencies("compile", &["org.springframework.boot:spring-boot-autoconfigure:3.5.6"])
        + &dependencies("test", &["org.springframework.boot:spring-boot-test:3.5.6"]);
    let project = Project::with("suite-spring", Pom { dependencies: &libraries, ..Pom::default() });

    project.unitgen("mutate").succeeds().never_says("left out");

    assert_all(&project, ".", "Killed", &["Till"]);
    assert_all(&project, ".", "Survived", &["Unchecked"]);
}
