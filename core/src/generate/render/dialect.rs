//! What the project's libraries and encoding allow a test to say, and how its own tests say it.

use crate::gate::{self, Framework};
use crate::run::Module;
use crate::testfile::UserFile;

pub struct Dialect {
    pub framework: Framework,
    pub uses_assertj: bool,
    pub has_assert_throws: bool,
    /// Whether `assertEquals(1, integer)` compiles.
    pub compares_wrappers: bool,
    pub has_instance_of: bool,
    pub has_tables: bool,
    pub has_mockito_extension: bool,
    /// Before Mockito 5, a matcher is applied to each of a variable number of arguments.
    pub matches_varargs_whole: bool,
    pub is_unicode: bool,
}

impl Dialect {
    pub fn of(module: &Module, user_files: &[UserFile]) -> Dialect {
        let users = |import: &str| user_files.iter().filter(|file| file.text.contains(import)).count();
        let is_assertj_at_hand =
            module.dependency("org.assertj", "assertj-core").is_some_and(|one| one.version.as_str() >= "3");
        let uses_assertj = is_assertj_at_hand
            && users("org.assertj.") >= users("org.junit.jupiter.api.Assertions") + users("org.junit.Assert");
        let has_params = module.dependency("org.junit.jupiter", "junit-jupiter-params").is_some();
        Dialect {
            framework: Framework::of(module),
            uses_assertj,
            has_assert_throws: uses_assertj || gate::has_assert_throws(module),
            compares_wrappers: gate::has_jupiter(module, 4),
            has_instance_of: gate::has_jupiter(module, 8),
            has_tables: has_params && gate::has_jupiter(module, 5),
            has_mockito_extension: module.dependency("org.mockito", "mockito-junit-jupiter").is_some(),
            matches_varargs_whole: gate::has_mockito(module, (5, 0)),
            is_unicode: module.encoding.eq_ignore_ascii_case("UTF-8"),
        }
    }

    pub fn needs_public(&self) -> bool {
        self.framework == Framework::JUnit4
    }

    pub(super) fn assertions(&self) -> &'static str {
        match self.framework {
            _ if self.uses_assertj => "org.assertj.core.api.Assertions",
            Framework::JUnit4 => "org.junit.Assert",
            Framework::Jupiter => "org.junit.jupiter.api.Assertions",
        }
    }
}
