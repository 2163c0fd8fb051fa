//! Which frameworks Surefire would run the tests with, and the class path that takes.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use crate::gate;
use crate::run::{Module, Run};

const PLATFORM: &str = "org.junit.platform";
const JUPITER: &str = "org.junit.jupiter";
/// Runs the tests of JUnit 3, which has no runner that can choose among them.
const JUNIT_4: &str = "junit:junit:4.13.2";

pub struct Frameworks {
    /// As the agent calls them.
    pub names: Vec<&'static str>,
    pub class_path: Vec<PathBuf>,
}

impl Frameworks {
    pub fn of(run: &Run) -> Result<Frameworks> {
        let tests = &run.module.tests;
        let dependencies = tests.iter().flat_map(|one| &one.dependencies).cloned().collect();
        let module = Module { dependencies, ..Module::default() };
        let engines: Vec<_> = tests.iter().flat_map(|one| one.engines.iter().cloned()).collect();
        let names = names(&module, &engines);
        let class_path = gate::class_path_with(run, &module, [engines, jars_to_add(&module)].concat())?;
        Ok(Frameworks { names, class_path })
    }
}

/// JUnit 4 tests never go through the vintage engine, which is slower and cannot be stopped.
fn names(module: &Module, engines: &[String]) -> Vec<&'static str> {
    let has = |group, artifact| module.dependency(group, artifact).is_some();
    let has_engine = has(PLATFORM, "junit-platform-engine") || !engines.is_empty();
    let on_platform = has_engine || has(JUPITER, "junit-jupiter-api");
    // Surefire adds the vintage engine only where it has to add Jupiter's.
    let has_vintage = !has_engine
        || has("org.junit.vintage", "junit-vintage-engine")
        || engines.iter().any(|engine| engine.contains(":junit-vintage-engine:"));
    let has_junit = has("junit", "junit") || has("junit", "junit-dep");
    [
        ("Platform", on_platform),
        ("JUnit4", has_junit && has_vintage),
        ("TestNG", !on_platform && has("org.testng", "testng")),
    ]
    .into_iter()
    .filter_map(|(name, is_used)| is_used.then_some(name))
    .collect()
}

fn jars_to_add(module: &Module) -> Vec<String> {
    let mut jars = match module.dependency(PLATFORM, "junit-platform-engine") {
        _ if module.dependency(JUPITER, "junit-jupiter-api").is_some() => gate::jars_to_add(module),
        Some(engine) => vec![format!("{PLATFORM}:junit-platform-launcher:{}", engine.version)],
        None => Vec::new(),
    };
    jars.extend(
        module.dependency("junit", "junit").filter(|junit| junit.version.starts_with("3.")).map(|_| JUNIT_4.into()),
    );
    jars.into_iter().unique().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Dependency;

    #[test]
    fn frameworks_follow_the_dependencies() {
        let (four, api) = ("junit:junit", "org.junit.jupiter:junit-jupiter-api");
        let (engine, testng) = ("org.junit.platform:junit-platform-engine", "org.testng:testng");
        for (artifacts, expected) in [
            (&[][..], &[][..]),
            (&[four], &["JUnit4"]),
            (&[four, api], &["Platform", "JUnit4"]),
            (&[four, api, engine], &["Platform"]),
            (&[four, engine, "org.junit.vintage:junit-vintage-engine"], &["Platform", "JUnit4"]),
            (&[four, testng], &["JUnit4", "TestNG"]),
            (&[api, testng], &["Platform"]),
        ] {
            let dependency = |one: &&str| {
                let (group, artifact) = one.split(':').map(str::to_owned).collect_tuple().unwrap();
                Dependency { group, artifact, version: String::new(), path: PathBuf::new() }
            };
            let module = Module { dependencies: artifacts.iter().map(dependency).collect(), ..Module::default() };
            assert_eq!(names(&module, &[]), expected, "{artifacts:?}");
        }
    }
}
