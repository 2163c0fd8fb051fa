//! Starts a test class the way the project's other files start.

use super::TestFile;
use super::layout::Layout;
use super::tokens::is_comment;
use crate::model::source;

const LICENCE_WORDS: [&str; 4] = ["copyright", "license", "licence", "(c)"];

impl TestFile {
    /// Gives an empty class the licence header, indentation and line endings of a sample of Java source.
    pub fn styled_like(self, sample: &str) -> TestFile {
        let Layout { line_end, level } = Layout::of(sample, first_member(sample));
        let header = licence_header(sample).unwrap_or_default();
        let text = format!("{header}{}", self.text).replace("\r\n", "\n").replace('\n', line_end);
        TestFile::parse(&text).map_or(self, |file| TestFile { level: Some(level.to_owned()), ..file })
    }
}

fn first_member(sample: &str) -> Option<usize> {
    let tree = source::parse(sample).ok()?;
    let root = tree.root_node();
    let body = root.named_children(&mut root.walk()).find_map(|declaration| declaration.child_by_field_name("body"))?;
    body.named_child(0).map(|member| member.start_byte())
}

/// With the white space that follows it.
fn licence_header(sample: &str) -> Option<&str> {
    let tree = source::parse(sample).ok()?;
    let root = tree.root_node();
    let code = root.named_children(&mut root.walk()).find(|node| !is_comment(*node))?;
    let header = sample[..code.start_byte()].trim_start_matches('\u{feff}');
    let is_licence = LICENCE_WORDS.iter().any(|word| header.to_lowercase().contains(word));
    (is_licence && code.kind() == "package_declaration").then_some(header)
}

#[cfg(test)]
mod tests {
    use crate::testfile::TestMethod;

    use super::*;

    fn written_like(sample: &str) -> String {
        let source = "void a() {\n    b();\n}".to_owned();
        let method = TestMethod { name: "a".to_owned(), source, ..TestMethod::default() };
        TestFile::empty("p", "T", false).styled_like(sample).extended(&[method]).unwrap().text().to_owned()
    }

    #[test]
    fn the_header_tabs_and_line_ends_carry_over() {
        let sample = "// Copyright Acme\r\n// SPDX-License-Identifier: MIT\r\n\r\npackage q;\r\nenum E {\r\n\t/** One. */\r\n\tA\r\n}";
        assert_eq!(
            written_like(sample).replace("\r\n", "|"),
            "// Copyright Acme|// SPDX-License-Identifier: MIT||package p;||class T {||\tvoid a() {|\t\tb();|\t}|}|"
        );
    }

    #[test]
    fn other_comments_do_not() {
        let sample = "/* Parses dates. */\npackage q;\ninterface I {\n  void m();\n}";
        assert_eq!(written_like(sample), "package p;\n\nclass T {\n\n  void a() {\n    b();\n  }\n}\n");
    }
}
