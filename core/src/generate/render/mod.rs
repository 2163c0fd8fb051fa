//! Tests as Java source, in the project's JUnit version.

mod assertion;
mod expression;
mod imports;
mod literal;
mod method;
mod overloads;
mod test_names;
mod variables;

use std::collections::BTreeMap;

use expression::Writer;
use imports::Imports;

use super::catalog::Catalog;
use super::finish::Test;
use crate::gate::{self, Framework};
use crate::run::Module;
use crate::testfile::{TestFile, TestMethod};

/// What the project's JUnit and source encoding allow.
pub struct Dialect {
    framework: Framework,
    has_assert_throws: bool,
    /// Whether `assertEquals(1, integer)` compiles.
    compares_wrappers: bool,
    is_unicode: bool,
}

impl Dialect {
    pub fn of(module: &Module) -> Dialect {
        let framework = Framework::of(module);
        let jupiter = module.dependency("org.junit.jupiter", "junit-jupiter-api");
        let is_early =
            jupiter.is_some_and(|api| ["5.0.", "5.1.", "5.2.", "5.3."].iter().any(|old| api.version.starts_with(old)));
        Dialect {
            framework,
            has_assert_throws: gate::has_assert_throws(module),
            compares_wrappers: framework == Framework::Jupiter && !is_early,
            is_unicode: module.encoding.eq_ignore_ascii_case("UTF-8"),
        }
    }

    pub fn needs_public(&self) -> bool {
        self.framework == Framework::JUnit4
    }

    fn modifier(&self) -> &'static str {
        if self.needs_public() { "public " } else { "" }
    }

    fn test_annotation(&self) -> &'static str {
        if self.framework == Framework::JUnit4 { "org.junit.Test" } else { "org.junit.jupiter.api.Test" }
    }

    fn assertions(&self) -> &'static str {
        if self.framework == Framework::JUnit4 { "org.junit.Assert" } else { "org.junit.jupiter.api.Assertions" }
    }
}

/// A method for each test, with names and imports that fit into `file`.
pub fn render(catalog: &Catalog, dialect: &Dialect, file: &TestFile, tests: &[Test]) -> Vec<TestMethod> {
    let taken = file.methods().iter().map(|method| method.name.clone()).collect();
    let mut imports = Imports::new(catalog, file);
    let methods = tests.iter().zip(test_names::test_names(catalog, tests, taken)).map(|(test, name)| {
        let writer = Writer {
            catalog,
            imports: &mut imports,
            is_unicode: dialect.is_unicode,
            sequence: &test.run.sequence,
            variables: variables::Variables::default(),
            names: BTreeMap::new(),
            checked_exceptions: Vec::new(),
            uses_deprecated: false,
        };
        let source = writer.method(dialect, test, &name);
        TestMethod { name, source, imports: imports.take_needed() }
    });
    methods.collect()
}
