//! What an expression's syntax alone tells of it.

use tree_sitter::Node;

/// Deeper code is not looked at, so its mutants get no edit.
pub const MAX_DEPTH: usize = 400;

/// Without comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub fn operator_node(node: Node) -> Option<Node> {
    match node.kind() {
        "update_expression" => node.children(&mut node.walk()).find(|child| !child.is_named()),
        _ => node.child_by_field_name("operator"),
    }
}

/// Empty for a node that has none.
pub fn operator(node: Node<'_>) -> &str {
    operator_node(node).map_or("", |operator| operator.kind())
}

pub fn binds_variable(node: Node) -> bool {
    node.kind() == "instanceof_expression"
        && ["name", "pattern"].iter().any(|field| node.child_by_field_name(field).is_some())
}

/// Whether the compiler works it out. A name in capitals may or may not be a constant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folded {
    No,
    Perhaps,
    Yes,
}

pub fn folded(node: Node, text: &str) -> Folded {
    let mut least = Folded::Yes;
    let mut pending = vec![node];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "binary_expression" | "unary_expression" | "parenthesized_expression" => pending.extend(children(node)),
            "cast_expression" => pending.extend(node.child_by_field_name("value")),
            "field_access" => pending.extend(node.child_by_field_name("field")),
            "identifier" if !text[node.byte_range()].contains(char::is_lowercase) => least = Folded::Perhaps,
            "null_literal" | "class_literal" => return Folded::No,
            kind if kind.ends_with("_literal") || kind == "true" || kind == "false" => {}
            _ => return Folded::No,
        }
    }
    least
}

/// For a sum: whether it joins strings, if one of its terms tells.
pub fn joins_strings(sum: Node) -> Option<bool> {
    let mut answer = None;
    let mut pending = children(sum);
    while let Some(term) = pending.pop() {
        match (term.kind(), operator(term)) {
            ("string_literal", _) => return Some(true),
            ("parenthesized_expression", _) | ("binary_expression", "+") => pending.extend(children(term)),
            ("binary_expression" | "decimal_integer_literal" | "decimal_floating_point_literal", _) => {
                answer = Some(false)
            }
            _ => {}
        }
    }
    answer
}
