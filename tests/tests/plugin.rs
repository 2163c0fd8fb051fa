//! What the Maven plugin does before the core takes over: help, skipping, options and the choice of a JDK.

use std::fs;

use unitgen_e2e::{Pom, Project, goal, test_jdks};

#[test]
fn help_lists_goals_and_options_without_a_project() {
    let project = Project::new("plugin");
    fs::remove_file(project.path("pom.xml")).unwrap();

    project
        .unitgen("help")
        .succeeds()
        .says("unitgen:restore  Undoes copy")
        .says("budget (class, method, project, strengthen)")
        .says("on average. Default: 20")
        .never_says("mojoExecution");
}

#[test]
fn skip_leaves_nothing_behind() {
    let project = Project::new("plugin");

    project.unitgen("project").option("skip", true).succeeds().says("Skipping plugin: unitgen.skip is set");

    assert!(!project.exists("target/unitgen") && !project.exists("unitgen-tests"));
}

#[test]
fn a_pom_module_is_skipped_with_its_reason() {
    let project = Project::with("plugin", Pom { extra: "<packaging>pom</packaging>", ..Pom::default() });

    project.unitgen("project").succeeds().says("packaging pom has no classes");
}

#[test]
fn a_bad_jvm_is_refused_with_the_remedy() {
    let project = Project::new("plugin");

    for (jvm, fault) in [("nowhere", "nowhere, which does not exist"), ("src", "src, which is not a JDK")] {
        project.unitgen("project").option("jvm", jvm).fails().says(fault).says("set unitgen.jvm to a JDK's home");
    }
}

#[test]
fn a_number_out_of_range_is_refused_by_name() {
    let project = Project::new("plugin");

    for (name, value) in [("budget", "NaN"), ("threads", "-1")] {
        project.unitgen("project").option(name, value).fails().says(&format!("unitgen.{name} is {value}; set it"));
    }
}

#[test]
fn a_jdk_is_found_from_its_executable_and_from_maven_itself() {
    let project = Project::new("plugin");

    for home in test_jdks() {
        let expected = format!("JDK {},", home.canonicalize().unwrap().display());

        project.unitgen("clean").option("jvm", home.join("bin/java").display()).succeeds();
        assert!(project.journal().contains(&expected), "{}", project.journal());

        project.unitgen("clean").on_jdk(&home).succeeds();
        assert!(project.journal().contains(&expected), "{}", project.journal());
    }
}

#[test]
fn parallel_modules_each_get_their_own_paths_from_another_folder() {
    let modules = "<packaging>pom</packaging><modules><module>left</module><module>right</module></modules>";
    let project = Project::with("plugin", Pom { extra: modules, ..Pom::default() });
    // A dependency of its own gives the plugin a second class loader in the right module.
    let plugin = format!(
        "<plugin><groupId>dev.unitgen</groupId><artifactId>unitgen-maven-plugin</artifactId><version>{}</version>\
         <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>\
         </dependency></dependencies></plugin>",
        env!("CARGO_PKG_VERSION")
    );
    project.write("left/pom.xml", Pom::default().xml("left"));
    project.write("right/pom.xml", Pom { plugins: &plugin, ..Pom::default() }.xml("right"));

    project.unitgen("clean").started_in(&project.path("src")).arg("-T2").arg("-f").arg(project.root()).succeeds();

    for module in ["left", "right"] {
        let journal = project.read(&format!("{module}/target/unitgen/unitgen.log"));
        assert!(journal.contains(&format!("{module}/unitgen-tests")), "{journal}");
    }
}

#[test]
fn the_toolchain_is_preferred_to_mavens_own_jdk() {
    let plugins = "<plugin><artifactId>maven-toolchains-plugin</artifactId><version>3.2.0</version>\
        <configuration><toolchains><jdk><id>chosen</id></jdk></toolchains></configuration></plugin>";
    let project = Project::with("plugin", Pom { plugins, ..Pom::default() });

    for home in test_jdks() {
        let home = home.canonicalize().unwrap().display().to_string();
        project.write(
            "toolchains.xml",
            format!(
                "<toolchains><toolchain><type>jdk</type><provides><id>chosen</id></provides>\
                 <configuration><jdkHome>{home}</jdkHome></configuration></toolchain></toolchains>"
            ),
        );

        project.mvn("toolchains:toolchain").arg(goal("clean")).arg("--toolchains=toolchains.xml").succeeds();

        assert!(project.journal().contains(&format!("JDK {home},")), "{}", project.journal());
    }
}

#[test]
fn the_core_loads_twice_at_once_and_after_a_clean() {
    let project = Project::new("plugin");

    for maven in [project.unitgen("restore").spawn(), project.unitgen("restore").spawn()] {
        maven.finish().says("BUILD SUCCESS");
    }
    project.unitgen("restore").arg("clean").arg(goal("restore")).succeeds();

    let unpacked: Vec<_> = project.files("target/unitgen/plugin").into_keys().collect();
    assert_eq!(unpacked, ["unitgen-agent-runtime.jar", "unitgen-agent.jar"]);
}
