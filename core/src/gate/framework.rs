//! Which JUnit a module's tests use, and the jars it takes to run them.

use std::path::PathBuf;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::run::{Dependency, Module, Run};

const JUPITER: &str = "org.junit.jupiter";
const PLATFORM: &str = "org.junit.platform";
/// For modules without a framework: the last line of releases that runs on Java 8.
const DEFAULT_JUPITER: &str = "5.13.4";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framework {
    JUnit4,
    /// JUnit 5 or 6.
    Jupiter,
}

impl Framework {
    pub fn of(module: &Module) -> Framework {
        if jupiter(module).is_none() && junit4_minor(module).is_some() { Framework::JUnit4 } else { Framework::Jupiter }
    }

    /// How the agent's runner for it is called.
    pub(super) fn name(self) -> &'static str {
        match self {
            Framework::JUnit4 => "JUnit4",
            Framework::Jupiter => "Jupiter",
        }
    }

    pub fn test_annotation(self) -> &'static str {
        match self {
            Framework::JUnit4 => "org.junit.Test",
            Framework::Jupiter => "org.junit.jupiter.api.Test",
        }
    }
}

/// What the user must add to the pom before the written tests compile, if anything.
pub fn missing_dependency(module: &Module) -> Option<String> {
    (jupiter(module).is_none() && junit4_minor(module).is_none()).then(|| {
        format!(
            "<dependency>\n  <groupId>{JUPITER}</groupId>\n  <artifactId>junit-jupiter</artifactId>\n  \
             <version>{DEFAULT_JUPITER}</version>\n  <scope>test</scope>\n</dependency>"
        )
    })
}

pub fn has_assert_throws(module: &Module) -> bool {
    Framework::of(module) == Framework::Jupiter || junit4_minor(module) >= Some(13)
}

/// Whether tests can use what came with JUnit 5 in this minor version.
pub fn has_jupiter(module: &Module, minor: u32) -> bool {
    let version = jupiter(module).map_or(DEFAULT_JUPITER, |api| &api.version);
    let own = version.strip_prefix("5.").and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    Framework::of(module) == Framework::Jupiter && own.is_none_or(|own| own >= minor)
}

/// The oldest Mockito whose matchers and defaults generated tests can rely on.
pub const MOCKITO: (u32, u32) = (2, 0);

/// In at least this major and minor version.
pub fn has_mockito(module: &Module, wanted: (u32, u32)) -> bool {
    let version =
        |mockito: &Dependency| mockito.version.split(['.', '-']).map_while(|part| part.parse().ok()).next_tuple();
    module.dependency("org.mockito", "mockito-core").and_then(version) >= Some(wanted)
}

/// The module's dependencies, then what Surefire would add.
pub(super) fn test_class_path(run: &Run) -> Result<Vec<PathBuf>> {
    class_path_with(run, run.module, jars_to_add(run.module))
}

/// Coming last, an added jar never displaces the project's.
pub fn class_path_with(run: &Run, module: &Module, added: Vec<String>) -> Result<Vec<PathBuf>> {
    let mut jars: Vec<_> = module.dependencies.iter().map(|one| one.path.clone()).collect();
    for coordinates in added {
        let resolved = run.host.resolve(&coordinates);
        jars.extend(resolved.with_context(|| format!("cannot get {coordinates}, which is needed to run tests"))?);
    }
    Ok(jars.into_iter().unique().collect())
}

pub fn jars_to_add(module: &Module) -> Vec<String> {
    if Framework::of(module) == Framework::JUnit4 {
        return Vec::new();
    }
    let version = jupiter(module).map_or(DEFAULT_JUPITER, |api| &api.version);
    // Until JUnit 6, the platform's 1.x.y went with Jupiter's 5.x.y.
    let platform_version = version.strip_prefix("5.").map_or(version.to_owned(), |rest| format!("1.{rest}"));
    [(JUPITER, "junit-jupiter-engine", version), (PLATFORM, "junit-platform-launcher", &platform_version)]
        .into_iter()
        .filter(|(group, artifact, _)| module.dependency(group, artifact).is_none())
        .map(|(group, artifact, version)| format!("{group}:{artifact}:{version}"))
        .collect()
}

fn jupiter(module: &Module) -> Option<&Dependency> {
    module.dependency(JUPITER, "junit-jupiter-api")
}

fn junit4_minor(module: &Module) -> Option<u32> {
    module.dependency("junit", "junit")?.version.strip_prefix("4.")?.split(['.', '-']).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn module(coordinates: &[&str]) -> Module {
        let dependency = |one: &&str| {
            let (group, artifact, version) = one.split(':').map(str::to_owned).collect_tuple().unwrap();
            Dependency { group, artifact, version, path: PathBuf::new() }
        };
        Module { dependencies: coordinates.iter().map(dependency).collect(), ..Module::default() }
    }

    #[test]
    fn the_framework_follows_the_dependencies() {
        let api = "org.junit.jupiter:junit-jupiter-api:5.9.0";
        for (dependencies, expected) in [
            (&[][..], (Framework::Jupiter, true, true)),
            (&["junit:junit:3.8.1"], (Framework::Jupiter, true, true)),
            (&["junit:junit:4.8.2"], (Framework::JUnit4, false, false)),
            (&["junit:junit:4.13-rc-1"], (Framework::JUnit4, true, false)),
            (&["junit:junit:4.12", api], (Framework::Jupiter, true, false)),
        ] {
            let module = module(dependencies);
            let found = (Framework::of(&module), has_assert_throws(&module), missing_dependency(&module).is_some());
            assert_eq!(found, expected, "{dependencies:?}");
        }
    }

    #[test]
    fn only_absent_jars_are_added_at_the_projects_version() {
        let five = ["org.junit.jupiter:junit-jupiter-api:5.9.3", "org.junit.jupiter:junit-jupiter-engine:5.9.3"];
        assert_eq!(jars_to_add(&module(&five)), ["org.junit.platform:junit-platform-launcher:1.9.3"]);
        assert_eq!(
            jars_to_add(&module(&["org.junit.jupiter:junit-jupiter-api:6.0.1"])),
            ["org.junit.jupiter:junit-jupiter-engine:6.0.1", "org.junit.platform:junit-platform-launcher:6.0.1"]
        );
    }
}
