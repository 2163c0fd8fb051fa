//! A mutant that drops a value still computes it. These are the statements that do as much in the source.

use tree_sitter::Node;

use super::syntax::{children, operator};

const STATEMENT_EXPRESSIONS: &[&str] =
    &["method_invocation", "object_creation_expression", "assignment_expression", "update_expression"];

/// The calls, creations and assignments in the expressions, in order. Plain reads are left out.
pub fn statements(expressions: &[Node], text: &str) -> Vec<String> {
    let mut statements = Vec::new();
    let mut pending: Vec<Node> = expressions.iter().rev().copied().collect();
    while let Some(node) = pending.pop() {
        let source = &text[node.byte_range()];
        if STATEMENT_EXPRESSIONS.contains(&node.kind()) {
            statements.push(format!("{source};"));
        } else if matches!(node.kind(), "ternary_expression" | "switch_expression")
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

fn has_effect(expression: Node) -> bool {
    let mut pending = vec![expression];
    while let Some(node) = pending.pop() {
        if STATEMENT_EXPRESSIONS.contains(&node.kind()) {
            return true;
        } else if node.kind() != "lambda_expression" {
            pending.extend(children(node));
        }
    }
    false
}
