//! The checks that need no test to run: a candidate must assert something, and compile without a warning.

use anyhow::Result;
use itertools::Itertools;
use tree_sitter::Node;

use super::compile::{Classes, Diagnostic};
use super::jvm::Jvm;
use crate::model::{ClassName, source};
use crate::testfile::{TestFile, TestMethod, suppress};

/// Names of candidates, each with the reason to reject it.
pub type Faults = Vec<(String, String)>;

/// Source that cannot be parsed is left for the compiler to explain.
pub fn asserts_nothing(candidate: &TestMethod) -> bool {
    let text = format!("class Test {{\n{}\n}}", candidate.source);
    source::parse(&text).is_ok_and(|tree| !tree.root_node().has_error() && !holds_assertion(tree.root_node(), &text))
}

fn holds_assertion(node: Node, text: &str) -> bool {
    let field = |name| node.child_by_field_name(name).map_or("", |child| &text[child.byte_range()]);
    let is_assertion = match node.kind() {
        "method_invocation" => field("name").starts_with("assert") || ["fail", "verify"].contains(&field("name")),
        "element_value_pair" => field("key") == "expected",
        _ => false,
    };
    is_assertion || node.named_children(&mut node.walk()).any(|child| holds_assertion(child, text))
}

/// The base with the candidates, compiled; or at least one of the candidates that prevent it.
/// Warnings that a candidate cannot avoid, as of a raw type in the API under test, are suppressed in it.
pub fn build(
    jvm: &mut Jvm,
    class: &ClassName,
    base: &TestFile,
    candidates: &mut [TestMethod],
) -> Result<Result<(TestFile, Classes), Faults>> {
    let file = match base.extended(candidates) {
        Ok(file) => file,
        Err(error) => return Ok(Err(vec![first_misfit(base, candidates).ok_or(error)?])),
    };
    let fault = |candidate: &TestMethod, error: &Diagnostic| {
        (candidate.name.clone(), format!("does not compile: {}", error.message))
    };
    let failed = match jvm.compile_and_lint(class, file.text())? {
        Ok((classes, warnings)) => {
            let (mut faults, mut is_changed) = (Faults::new(), false);
            for candidate in candidates.iter_mut() {
                let own = warnings.iter().filter(|warning| is_to_blame(candidate, warning, &file)).collect_vec();
                for warning in own.into_iter().unique_by(|warning| &warning.lint) {
                    is_changed = true;
                    if warning.lint.is_empty() || !suppress(&mut candidate.source, &warning.lint) {
                        faults.push(fault(candidate, warning));
                    }
                }
            }
            return match (faults.is_empty(), is_changed) {
                (false, _) => Ok(Err(faults)),
                (true, true) => build(jvm, class, base, candidates),
                (true, false) => Ok(Ok((file, classes))),
            };
        }
        Err(failed) => failed,
    };
    let mut faults: Faults = candidates
        .iter()
        .filter_map(|one| Some(fault(one, failed.errors.iter().find(|error| is_to_blame(one, error, &file))?)))
        .collect();
    if faults.is_empty() {
        // The errors lie in the user's part: it is broken, or a new import changed the meaning of a name there.
        jvm.compile(class, base.text())??;
        for candidate in candidates.iter() {
            let alone = base.extended(std::slice::from_ref(candidate))?;
            if let Err(failed) = jvm.compile(class, alone.text())? {
                faults.extend(failed.errors.first().map(|error| fault(candidate, error)));
            }
        }
    }
    if faults.is_empty() { Err(failed.into()) } else { Ok(Err(faults)) }
}

fn first_misfit(base: &TestFile, candidates: &[TestMethod]) -> Option<(String, String)> {
    candidates.iter().enumerate().find_map(|(index, candidate)| {
        let error = base.extended(&candidates[..=index]).err()?;
        Some((candidate.name.clone(), format!("does not fit into the file: {error:#}")))
    })
}

fn is_to_blame(candidate: &TestMethod, error: &Diagnostic, file: &TestFile) -> bool {
    let line = file.text().lines().nth(error.line.wrapping_sub(1)).unwrap_or_default();
    let in_method = || file.methods().iter().any(|one| one.name == candidate.name && one.lines.contains(&error.line));
    let in_import = || candidate.imports.iter().any(|import| line.ends_with(&format!(" {};", import.name)));
    error.in_test_class && (in_method() || in_import())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_assertions_count() {
        for (source, expected) in [
            ("@Test void a() { assertTrue(b()); }", false),
            ("@Test void a() { try { b(); Assert.fail(); } catch (Error expected) {} }", false),
            ("@Test(expected = Error.class) public void a() { b(); }", false),
            ("@Test void assertsMuch() { b(\"assertTrue(x)\"); /* fail(); */ }", true),
        ] {
            let candidate = TestMethod { name: "a".to_owned(), source: source.to_owned(), ..TestMethod::default() };
            assert_eq!(asserts_nothing(&candidate), expected, "{source}");
        }
    }
}
