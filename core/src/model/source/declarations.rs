//! What only a source file knows: its imports, and each method's parameter names and comment.

use std::iter;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use tree_sitter::Node;

use super::parse;
use crate::model::spelling::{Fit, fit, spelling};
use crate::model::{Class, Method};

#[derive(Default)]
pub struct Declarations {
    /// As written: `java.util.List`, `java.io.*`.
    pub imports: Vec<String>,
    /// Those of top-level and member classes.
    pub members: Vec<Arc<Declaration>>,
}

pub struct Declaration {
    /// The binary name without its package: `Map$Entry`.
    class: String,
    name: String,
    parameters: Vec<Parameter>,
    /// The documentation comment, with its `/**` or `///`.
    pub comment: Option<String>,
    /// Whether its own body assigns to anything but its local variables.
    pub assigns_fields: bool,
}

struct Parameter {
    /// Without annotations and type arguments: `Map.Entry[]`.
    ty: String,
    name: Arc<str>,
}

impl Declaration {
    pub fn declares(&self, class: &Class, method: &Method) -> bool {
        self.class == class.name.local()
            && *self.name == *method.name
            && self.parameters.len() == method.parameters.len()
            && self.parameters.iter().zip(&method.parameters).all(|(own, ty)| fit(&spelling(ty), &own.ty) != Fit::None)
    }

    pub fn parameter_names(&self) -> Vec<Arc<str>> {
        self.parameters.iter().map(|parameter| parameter.name.clone()).collect()
    }
}

pub fn declarations(text: &str) -> Result<Declarations> {
    let tree = parse(text)?;
    let mut found = Declarations::default();
    let mut bodies = vec![(String::new(), tree.root_node())];
    while let Some((class, body)) = bodies.pop() {
        for member in body.named_children(&mut body.walk()) {
            let name = member.child_by_field_name("name").map_or("", |name| &text[name.byte_range()]);
            let mut declare = |class: &str, name: &str, header: Node| {
                found.members.push(Arc::new(Declaration {
                    class: class.into(),
                    name: name.into(),
                    parameters: parameters(header, text),
                    comment: comment(member, text).or_else(|| comment(header, text)),
                    assigns_fields: name != "<init>" && assigns_fields(member, text),
                }))
            };
            match member.kind() {
                "method_declaration" => declare(&class, name, member),
                "constructor_declaration" => declare(&class, "<init>", member),
                "compact_constructor_declaration" => declare(&class, "<init>", body.parent().unwrap_or(member)),
                "enum_body_declarations" => bodies.push((class.clone(), member)),
                "import_declaration" => {
                    let parts =
                        member.named_children(&mut member.walk()).map(|part| &text[part.byte_range()]).join(".");
                    found.imports.push(parts);
                }
                kind if kind.ends_with("_declaration") => {
                    let nested = if class.is_empty() { name.to_owned() } else { format!("{class}${name}") };
                    if kind == "record_declaration" {
                        declare(&nested, "<init>", member);
                    }
                    bodies.extend(member.child_by_field_name("body").map(|body| (nested, body)));
                }
                _ => {}
            }
        }
    }
    // A record's written constructor wins over its header.
    found.members.reverse();
    Ok(found)
}

fn comment(declaration: Node, text: &str) -> Option<String> {
    let comments = iter::successors(declaration.prev_sibling(), Node::prev_sibling)
        .take_while(|node| node.kind().ends_with("_comment"))
        .map(|node| &text[node.byte_range()]);
    let is_markdown = |comment: &&str| comment.starts_with("///") && !comment.starts_with("////");
    let mut comments = comments.skip_while(|comment| !comment.starts_with("/**") && !is_markdown(comment)).peekable();
    if comments.peek()?.starts_with("/**") {
        return comments.next().map(String::from);
    }
    Some(comments.take_while(is_markdown).collect_vec().into_iter().rev().join("\n"))
}

fn assigns_fields(declaration: Node, text: &str) -> bool {
    let (mut locals, mut targets) = (Vec::new(), Vec::new());
    let mut pending = vec![declaration];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "variable_declarator" | "formal_parameter" => locals.extend(node.child_by_field_name("name")),
            "assignment_expression" | "update_expression" => targets.extend(node.named_child(0)),
            _ => {}
        }
        pending.extend(node.named_children(&mut node.walk()));
    }
    targets.iter().any(|target| locals.iter().all(|local| text[local.byte_range()] != text[target.byte_range()]))
}

fn parameters(declaration: Node, text: &str) -> Vec<Parameter> {
    let Some(list) = declaration.child_by_field_name("parameters") else { return Vec::new() };
    list.named_children(&mut list.walk())
        .filter(|node| matches!(node.kind(), "formal_parameter" | "spread_parameter"))
        .filter_map(|node| parameter(node, text))
        .collect()
}

/// The name is the one plain identifier. The other tokens spell the type, also where brackets follow the name.
fn parameter(node: Node, text: &str) -> Option<Parameter> {
    let (mut ty, mut name) = (String::new(), None);
    let mut pending = vec![node];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "modifiers" | "annotation" | "marker_annotation" | "type_arguments" | "line_comment" | "block_comment" => {}
            "identifier" => name = Some(text[node.byte_range()].into()),
            "..." => ty.push_str("[]"),
            _ if node.child_count() == 0 => ty.push_str(&text[node.byte_range()]),
            _ => pending.extend(node.children(&mut node.walk()).collect::<Vec<_>>().into_iter().rev()),
        }
    }
    // `this` names the receiver, which is no parameter.
    name.filter(|name: &Arc<str>| &**name != "this").map(|name| Parameter { ty, name })
}
