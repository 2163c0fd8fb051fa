//! Tests as Java source, in the project's own libraries and manner.

mod assertion;
mod circumstances;
mod claim;
mod dialect;
mod expected;
mod expression;
mod fixture;
mod imports;
mod literal;
mod method;
mod mockito;
mod overloads;
mod stub;
mod table;
mod test_names;
mod variables;
mod wrap;
mod writer;

use itertools::Itertools;

pub use dialect::Dialect;
use fixture::Fixture;
use imports::Imports;
use writer::Writer;

use super::catalog::Catalog;
use super::finish::Test;
use crate::testfile::{TestFile, TestMethod};

/// One method, with the tests that it holds: several if it is parameterized.
pub struct Rendered<'a> {
    pub method: TestMethod,
    pub tests: Vec<&'a Test>,
}

/// With names, imports and fields that fit into `file`.
pub fn render<'a>(catalog: &Catalog, dialect: &Dialect, file: &TestFile, tests: &'a [Test]) -> Vec<Rendered<'a>> {
    let mut imports = Imports::new(catalog, file);
    let fixture = Fixture::of(dialect, &mut imports, file, tests);
    let groups = table::group(tests, |test| Writer::new(dialect, &mut imports.clone(), test).shape(&fixture));
    let taken = file.methods().iter().map(|method| method.name.clone()).collect();
    let names = test_names::test_names(catalog, &groups.iter().map(|group| &group.tests[..]).collect_vec(), taken);
    let rendered = |(group, name): (table::Group<'a>, String)| {
        let method = Writer::new(dialect, &mut imports, group.tests[0]).method(&fixture, &group.columns, name);
        Rendered { method, tests: group.tests }
    };
    groups.into_iter().zip(names).map(rendered).collect()
}
