//! A Java test class as text that is only ever extended, by whole methods and what they need.

mod fields;
mod imports;
mod layout;
mod lint;
mod outline;
mod style;
#[cfg(test)]
mod tests;
mod tokens;
mod users;

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

pub use fields::TestField;
pub use imports::Import;
use layout::Layout;
pub use lint::suppress;
use outline::Outline;
use tokens::Token;
pub use tokens::TokenHash;
pub use users::UserFile;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TestMethod {
    pub name: String,
    pub imports: Vec<Import>,
    pub fields: Vec<TestField>,
    pub class_annotations: Vec<String>,
    /// The whole method with its annotations: unindented, four spaces a level, `\n` line ends.
    pub source: String,
}

/// A method declared directly in the test class.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MethodSpan {
    pub name: String,
    /// Counted from 1, with the annotations and the comments right above.
    pub lines: RangeInclusive<usize>,
    pub hash: TokenHash,
    with_comments: Range<usize>,
    declaration: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct TestFile {
    text: String,
    outline: Outline,
    /// One level of indentation, for as long as the class has no member to show it.
    level: Option<String>,
}

/// Text to put before the byte at an offset.
type Insertion = (usize, String);

impl TestFile {
    /// Fails on a syntax error, since no place in such a file is safe to insert at.
    pub fn parse(text: &str) -> Result<TestFile> {
        Ok(TestFile { outline: Outline::of(text)?, text: text.to_owned(), level: None })
    }

    /// # Panics
    /// If `package` or `class` is no Java name.
    pub fn empty(package: &str, class: &str, public: bool) -> TestFile {
        let header = if package.is_empty() { String::new() } else { format!("package {package};\n\n") };
        let modifier = if public { "public " } else { "" };
        TestFile::parse(&format!("{header}{modifier}class {class} {{}}\n")).expect("the names are Java names")
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn methods(&self) -> &[MethodSpan] {
        &self.outline.methods
    }

    pub fn imports(&self) -> &[Import] {
        &self.outline.imports
    }

    /// Blind to whitespace, line endings, the wrapping of comments and the order of imports.
    pub fn hash(&self) -> TokenHash {
        let imports: BTreeSet<String> = self.imports().iter().map(Import::to_string).collect();
        TokenHash::of(imports.iter().chain(self.outline.tokens.iter().map(|token| &token.text)))
    }

    /// Whether all that `other` says is here too, formatting aside.
    pub fn contains(&self, other: &TestFile) -> bool {
        let has_method = |theirs: &MethodSpan| {
            let mut namesakes = self.methods().iter().filter(|ours| ours.name == theirs.name);
            namesakes.any(|ours| tokens::include(self.tokens_of(ours), other.tokens_of(theirs)))
        };
        tokens::include(&self.outline.tokens, &other.outline.tokens)
            && other.imports().iter().all(|import| self.imports().contains(import))
            && other.methods().iter().all(has_method)
    }

    /// Adds the methods at the end of the class, and the imports they lack. Every existing byte stays.
    pub fn extended(&self, methods: &[TestMethod]) -> Result<TestFile> {
        if methods.is_empty() {
            return Ok(self.clone());
        }
        let mut names: BTreeSet<&str> = self.methods().iter().map(|method| method.name.as_str()).collect();
        for TestMethod { name, .. } in methods {
            ensure!(names.insert(name), "{} already has a method named {name}; rename one", self.outline.class);
        }
        let layout = self.layout();
        let mut insertions = imports::insertions(&self.outline, methods.iter().flat_map(|method| &method.imports))?;
        insertions.extend(self.field_insertions(methods, &layout)?);
        insertions.push(self.method_insertion(methods, &layout));
        insertions.sort_by_key(|(offset, _)| *offset);

        let mut text = self.text.clone();
        for (offset, addition) in insertions.iter().rev() {
            text.insert_str(*offset, &addition.replace('\n', layout.line_end));
        }
        TestFile::parse(&text).context("a method to add is not valid Java")
    }

    /// One of this file's methods, in the form in which another file can take it.
    pub fn extract(&self, method: &MethodSpan) -> TestMethod {
        let source = self.layout().unindent(&self.text[method.with_comments.clone()]);
        let mut extracted = TestMethod { name: method.name.clone(), source, ..TestMethod::default() };
        let mut tokens = self.tokens_of(method).to_vec();
        self.lend_fields(&mut extracted, &mut tokens);
        let is_needed = |import: &&Import| import.is_wildcard() || tokens::mention(&tokens, import.simple_name());
        TestMethod { imports: self.imports().iter().filter(is_needed).cloned().collect(), ..extracted }
    }

    /// The same file with its class under another name.
    pub fn renamed(&self, class: &str) -> Result<TestFile> {
        let mut text = self.text.clone();
        for token in self.outline.tokens.iter().rev().filter(|token| token.text == self.outline.class) {
            text.replace_range(token.offset..token.offset + token.text.len(), class);
        }
        TestFile::parse(&text)
    }

    fn tokens_of(&self, method: &MethodSpan) -> &[Token] {
        tokens::within(&self.outline.tokens, &method.declaration)
    }

    fn layout(&self) -> Layout<'_> {
        let found = Layout::of(&self.text, self.outline.first_member);
        Layout { level: self.level.as_deref().unwrap_or(found.level), ..found }
    }

    fn method_insertion(&self, methods: &[TestMethod], layout: &Layout) -> Insertion {
        let body = methods.iter().map(|method| layout.indent(&method.source)).join("\n\n");
        let brace = self.outline.closing_brace;
        let before = self.text[..brace].trim_end_matches([' ', '\t']);
        let line_ends = before[before.trim_end().len()..].matches('\n').count();
        let offset = if line_ends == 0 { brace } else { before.len() };
        (offset, format!("{}{body}\n", "\n".repeat(2usize.saturating_sub(line_ends))))
    }
}
