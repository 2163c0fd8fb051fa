//! Finds the test class in a source file, with its methods and the places where text can be added.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tree_sitter::Node;

use super::tokens::{self, Token, TokenHash, is_comment};
use super::{Import, MethodSpan};
use crate::model::source;

#[derive(Debug, Clone)]
pub struct Outline {
    pub class: String,
    pub tokens: Vec<Token>,
    pub methods: Vec<MethodSpan>,
    /// Each with the name of its first variable.
    pub fields: Vec<(String, Range<usize>)>,
    /// Those of the class.
    pub annotations: Vec<Range<usize>>,
    pub imports: Vec<Import>,
    /// One for each import, with the comments that follow on its line.
    pub import_spans: Vec<Range<usize>>,
    pub package_end: Option<usize>,
    pub first_member: Option<usize>,
    pub class_start: usize,
    pub opening_brace: usize,
    pub closing_brace: usize,
}

impl Outline {
    pub fn of(text: &str) -> Result<Outline> {
        let tree = source::parse(text)?;
        let root = tree.root_node();
        if root.has_error() {
            bail!("syntax error at line {}", first_error(root).start_position().row + 1);
        }
        let class = test_class(root, text).context("the file declares no class")?;
        let body = class.child_by_field_name("body").context("the class has no body")?;
        let tokens = tokens::read(root, text);
        let imports = children(root, "import_declaration");
        Ok(Outline {
            class: name(class, text).to_owned(),
            methods: children(body, "method_declaration").into_iter().map(|one| span(one, text, &tokens)).collect(),
            tokens,
            import_spans: imports.iter().map(|&one| one.start_byte()..end_with_comments(one)).collect(),
            imports: imports.iter().map(|&one| import(one, text)).collect(),
            package_end: children(root, "package_declaration").first().map(|&one| end_with_comments(one)),
            first_member: body
                .named_children(&mut body.walk())
                .find(|&one| !is_comment(one))
                .map(|one| one.start_byte()),
            fields: (children(body, "field_declaration").into_iter())
                .filter_map(|one| {
                    Some((name(one.child_by_field_name("declarator")?, text).to_owned(), one.byte_range()))
                })
                .collect(),
            annotations: (children(class, "modifiers").into_iter())
                .flat_map(|modifiers| children(modifiers, "annotation"))
                .map(|one| one.byte_range())
                .collect(),
            class_start: class.start_byte(),
            opening_brace: body.start_byte(),
            closing_brace: body.end_byte() - 1,
        })
    }
}

fn children<'a>(parent: Node<'a>, kind: &str) -> Vec<Node<'a>> {
    parent.children(&mut parent.walk()).filter(|child| child.kind() == kind).collect()
}

fn name<'a>(declaration: Node, text: &'a str) -> &'a str {
    declaration.child_by_field_name("name").map_or("", |name| &text[name.byte_range()])
}

fn first_error(mut node: Node) -> Node {
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    node
}

/// The user may have put helper classes before or after the one that we named.
fn test_class<'a>(root: Node<'a>, text: &str) -> Option<Node<'a>> {
    children(root, "class_declaration").into_iter().min_by_key(|&class| {
        let name = name(class, text);
        Reverse((name.ends_with("Test"), name.contains("Unitgen")))
    })
}

fn import(declaration: Node, text: &str) -> Import {
    let mut cursor = declaration.walk();
    let parts = declaration.named_children(&mut cursor).filter(|&part| !is_comment(part));
    let name = parts.flat_map(|part| text[part.byte_range()].split('.')).map(str::trim).join(".");
    Import { name, is_static: !children(declaration, "static").is_empty() }
}

fn end_with_comments(mut node: Node) -> usize {
    while let Some(next) = node.next_sibling().filter(|&next| is_comment(next) && rows_between(node, next) == 0) {
        node = next;
    }
    node.end_byte()
}

fn span(method: Node, text: &str, tokens: &[Token]) -> MethodSpan {
    let starts_line = |node: Node| node.prev_sibling().is_none_or(|previous| rows_between(previous, node) > 0);
    let mut first = method;
    while let Some(comment) =
        first.prev_sibling().filter(|&above| is_comment(above) && rows_between(above, first) <= 1 && starts_line(above))
    {
        first = comment;
    }
    MethodSpan {
        name: name(method, text).to_owned(),
        lines: first.start_position().row + 1..=method.end_position().row + 1,
        // Without the comments above, which a formatter may attach or detach.
        hash: TokenHash::of(tokens::within(tokens, &method.byte_range()).iter().map(|token| &token.text)),
        declaration: method.byte_range(),
        with_comments: first.start_byte()..end_with_comments(method),
    }
}

fn rows_between(earlier: Node, later: Node) -> usize {
    later.start_position().row - earlier.end_position().row
}
