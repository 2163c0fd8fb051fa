//! The methods and constructors that a source file declares, with their parameters as written.

use std::sync::Arc;

use anyhow::Result;
use tree_sitter::Node;

use super::parse;
use crate::model::spelling::{Fit, fit, spelling};
use crate::model::{Class, Method};

pub struct Declaration {
    /// The binary name without its package: `Map$Entry`.
    class: String,
    name: String,
    parameters: Vec<Parameter>,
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

/// Those of top-level and member classes.
pub fn declarations(text: &str) -> Result<Vec<Declaration>> {
    let tree = parse(text)?;
    let mut found = Vec::new();
    let mut bodies = vec![(String::new(), tree.root_node())];
    while let Some((class, body)) = bodies.pop() {
        for member in body.named_children(&mut body.walk()) {
            let name = member.child_by_field_name("name").map_or("", |name| &text[name.byte_range()]);
            let mut declare = |name: &str| {
                found.push(Declaration {
                    class: class.clone(),
                    name: name.into(),
                    parameters: parameters(member, text),
                })
            };
            match member.kind() {
                "method_declaration" => declare(name),
                "constructor_declaration" => declare("<init>"),
                "enum_body_declarations" => bodies.push((class.clone(), member)),
                kind if kind.ends_with("_declaration") => {
                    let nested = if class.is_empty() { name.to_owned() } else { format!("{class}${name}") };
                    bodies.extend(member.child_by_field_name("body").map(|body| (nested, body)));
                }
                _ => {}
            }
        }
    }
    Ok(found)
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
