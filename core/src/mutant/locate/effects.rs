//! A mutant that drops a value still computes it. These are the statements that do as much in the source.

use tree_sitter::Node;

use super::syntax::{children, operator};

const STATEMENT_EXPRESSIONS: &[&str] =
    &["method_invocation", "object_creation_expression", "assignment_expression", "update_expression"];

/// The calls, creations, assignments, divisions and array reads in the expressions, in order.
pub fn statements(expressions: &[Node], text: &str) -> Vec<String> {
    let mut statements = Vec::new();
    let mut pending: Vec<Node> = expressions.iter().rev().copied().collect();
    while let Some(node) = pending.pop() {
        let source = &text[node.byte_range()];
        if STATEMENT_EXPRESSIONS.contains(&node.kind()) {
            statements.push(format!("{source};"));
        } else if may_throw(node)
            || matches!(node.kind(), "ternary_expression" | "switch_expression")
            || matches!(operator(node), "&&" | "||")
        {
            if has_effect(node) {
                statements.push(format!("Object unused{} = {source};", statements.len() + 1));
            }
        } else if node.kind() != "lambda_expression" {
            pending.extend(children(node).into_iter().rev());
        }
    }
    statements
}

/// Reads of fields and casts can throw too, but keeping them all would bury the change.
fn may_throw(node: Node) -> bool {
    let divisor = node.child_by_field_name("right").filter(|_| matches!(operator(node), "/" | "%"));
    node.kind() == "array_access" || divisor.is_some_and(|divisor| !divisor.kind().ends_with("_literal"))
}

fn has_effect(expression: Node) -> bool {
    let mut pending = vec![expression];
    while let Some(node) = pending.pop() {
        if STATEMENT_EXPRESSIONS.contains(&node.kind()) || may_throw(node) {
            return true;
        } else if node.kind() != "lambda_expression" {
            pending.extend(children(node));
        }
    }
    false
}
