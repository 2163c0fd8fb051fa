//! The operations of a source file that mutants change, in the order in which javac writes their code.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::syntax::{Folded, MAX_DEPTH, binds_variable, children, folded, joins_strings, operator};

/// Each of their children has lines of its own in the compiled code.
const HOLDS_STATEMENTS: &[&str] = &[
    "block",
    "constructor_body",
    "class_body",
    "interface_body",
    "enum_body",
    "enum_body_declarations",
    "if_statement",
    "while_statement",
    "do_statement",
    "for_statement",
    "enhanced_for_statement",
    "synchronized_statement",
    "try_with_resources_statement",
    "switch_expression",
    "switch_block_statement_group",
    "switch_rule",
];

pub struct Operation<'tree> {
    pub node: Node<'tree>,
    /// In the words of the agent's `Sites`.
    symbol: String,
    pub host: Host<'tree>,
    /// Those of its statement.
    pub lines: RangeInclusive<u32>,
    /// Without types it cannot be told whether the compiler wrote code for it.
    pub is_doubtful: bool,
    /// For a test, the outcome on which its code jumps.
    pub jumps_when: bool,
}

/// The method that the code is compiled into, or for a lambda's the one around it.
#[derive(Clone, Copy)]
pub struct Host<'tree> {
    pub class: usize,
    pub name: &'tree str,
}

impl Operation<'_> {
    /// Before Java 11, a call to another class's private method goes through one that the compiler names.
    pub fn shows(&self, symbol: &str) -> bool {
        self.symbol == symbol || symbol.starts_with("access$") && self.symbol.ends_with("()")
    }
}

pub fn of<'tree>(root: Node<'tree>, text: &'tree str) -> Vec<Operation<'tree>> {
    let mut walk = Walk { text, found: Vec::new() };
    walk.value(root, Scope { host: Host { class: 0, name: "" }, statement: root, depth: 0 });
    walk.found
}

#[derive(Clone, Copy)]
struct Scope<'tree> {
    host: Host<'tree>,
    statement: Node<'tree>,
    depth: usize,
}

struct Walk<'tree> {
    text: &'tree str,
    found: Vec<Operation<'tree>>,
}

impl<'tree> Walk<'tree> {
    fn value(&mut self, node: Node<'tree>, scope: Scope<'tree>) {
        match (node.kind(), operator(node)) {
            ("assert_statement" | "annotation", _) => {}
            (_, "!" | "&&" | "||" | "==" | "!=" | "<" | "<=" | ">" | ">=") => self.condition(node, false, scope),
            _ if binds_variable(node) => self.condition(node, false, scope),
            _ => self.evaluate(node, scope),
        }
    }

    fn condition(&mut self, node: Node<'tree>, jumps_when: bool, scope: Scope<'tree>) {
        let Some(scope) = scope.deeper() else { return };
        let outcomes: &[bool] = match (node.kind(), operator(node)) {
            ("parenthesized_expression" | "guard", _) => &[jumps_when],
            ("ternary_expression", _) => &[false, false, jumps_when],
            (_, "!") => &[!jumps_when],
            (_, "&&") => &[false, jumps_when],
            (_, "||") => &[true, jumps_when],
            (_, operator) => {
                self.evaluate(node, scope);
                let symbol = if matches!(operator, "<" | "<=" | ">" | ">=") { "order" } else { "test" };
                if let Some(test) = self.add_unless_folded(node, symbol, scope) {
                    test.jumps_when = jumps_when;
                }
                return;
            }
        };
        for (part, &jumps_when) in children(node).into_iter().zip(outcomes) {
            self.condition(part, jumps_when, scope);
        }
    }

    /// The node's parts, then its own operation.
    fn evaluate(&mut self, node: Node<'tree>, scope: Scope<'tree>) {
        let Some(mut scope) = scope.deeper() else { return };
        let kind = node.kind();
        scope.host = self.host_within(node, scope.host);
        let mut parts = children(node);
        let test = node.child_by_field_name("condition").filter(|_| kind != "switch_expression");
        if kind == "for_statement" {
            let updates: Vec<Node> = node.children_by_field_name("update", &mut node.walk()).collect();
            parts.sort_by_key(|part| updates.contains(part));
        }
        for part in parts {
            let scope = if HOLDS_STATEMENTS.contains(&kind) { Scope { statement: part, ..scope } } else { scope };
            if Some(part) == test || part.kind() == "guard" {
                self.condition(part, kind == "do_statement" || part.kind() == "guard", scope);
            } else {
                self.value(part, scope);
            }
            if part.kind() == "method_invocation"
                && matches!(kind, "expression_statement" | "lambda_expression" | "for_statement")
                && let Some(name) = part.child_by_field_name("name")
            {
                self.add(part, &format!("{}()", &self.text[name.byte_range()]), scope);
            }
        }
        self.add_own(node, scope);
    }

    fn add_own(&mut self, node: Node<'tree>, scope: Scope<'tree>) {
        match (node.kind(), operator(node).trim_end_matches('=')) {
            ("return_statement", _) if !children(node).is_empty() => _ = self.add(node, "return", scope),
            ("lambda_expression", _) => {
                // As in the agent's `Outline`, a lambda that returns no value counts as returning once.
                if let Some(body) = node.child_by_field_name("body").filter(|&body| !has_value_return(body)) {
                    self.add(body, "return", scope);
                }
            }
            ("instanceof_expression", _) => _ = self.add(node, "instanceof", scope),
            ("unary_expression", "-") => _ = self.add_unless_folded(node, "negate", scope),
            ("unary_expression", "~") => _ = self.add_unless_folded(node, "^", scope),
            ("unary_expression", _) => {}
            (_, "-" | "++" | "--") => _ = self.add_unless_folded(node, "+", scope),
            (_, "+") => {
                let joins = joins_strings(node);
                if joins != Some(true)
                    && let Some(sum) = self.add_unless_folded(node, "+", scope)
                {
                    sum.is_doubtful |= joins.is_none();
                }
            }
            (_, symbol @ ("*" | "/" | "%" | "<<" | ">>" | ">>>" | "&" | "|" | "^")) => {
                self.add_unless_folded(node, symbol, scope);
            }
            _ => {}
        }
    }

    fn host_within(&self, node: Node<'tree>, around: Host<'tree>) -> Host<'tree> {
        let is_static = || {
            let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
            modifiers.is_some_and(|all| children(all).iter().any(|one| &self.text[one.byte_range()] == "static"))
        };
        let name = match node.kind() {
            "class_body" | "interface_body" | "enum_body" => return Host { class: node.id(), name: "<init>" },
            "method_declaration" => node.child_by_field_name("name").map_or("", |name| &self.text[name.byte_range()]),
            "static_initializer" | "constant_declaration" | "enum_constant" => "<clinit>",
            "field_declaration" if is_static() => "<clinit>",
            _ => around.name,
        };
        Host { name, ..around }
    }

    fn add_unless_folded(
        &mut self,
        node: Node<'tree>,
        symbol: &str,
        scope: Scope<'tree>,
    ) -> Option<&mut Operation<'tree>> {
        let folded = folded(node, self.text);
        (folded != Folded::Yes).then(|| {
            let operation = self.add(node, symbol, scope);
            operation.is_doubtful = folded == Folded::Perhaps;
            operation
        })
    }

    fn add(&mut self, node: Node<'tree>, symbol: &str, scope: Scope<'tree>) -> &mut Operation<'tree> {
        let Scope { host, statement, .. } = scope;
        let lines = statement.start_position().row as u32 + 1..=statement.end_position().row as u32 + 1;
        self.found.push(Operation {
            node,
            symbol: symbol.to_owned(),
            host,
            lines,
            is_doubtful: false,
            jumps_when: false,
        });
        let last = self.found.len() - 1;
        &mut self.found[last]
    }
}

impl Scope<'_> {
    fn deeper(self) -> Option<Self> {
        (self.depth < MAX_DEPTH).then_some(Scope { depth: self.depth + 1, ..self })
    }
}

/// Returns within further lambdas and classes are theirs.
fn has_value_return(body: Node) -> bool {
    let mut pending = vec![body];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "return_statement" => return !children(node).is_empty(),
            "lambda_expression" | "class_body" => {}
            _ => pending.extend(children(node)),
        }
    }
    false
}
