//! What each operator makes of the source text of an operation.

use std::iter;

use tree_sitter::Node;

use super::effects;
use super::operations::Operation;
use super::syntax::{binds_variable, children, operator, operator_node};
use crate::mutant::{Mutant, Operator};

const BOUNDARIES: &[(&str, &str)] = &[("<", "<="), ("<=", "<"), (">", ">="), (">=", ">")];
const NEGATIONS: &[(&str, &str)] = &[("==", "!="), ("!=", "=="), ("<", ">="), (">=", "<"), (">", "<="), ("<=", ">")];
const ARITHMETIC: &[(&str, &str)] = &[
    ("++", "--"),
    ("--", "++"),
    ("+", "-"),
    ("-", "+"),
    ("*", "/"),
    ("/", "*"),
    ("%", "*"),
    ("&", "|"),
    ("|", "&"),
    ("^", "&"),
    ("<<", ">>"),
    (">>", "<<"),
    (">>>", "<<"),
];

/// A node and the text that takes its place.
type Change<'tree> = (Node<'tree>, String);

pub fn change<'tree>(text: &str, operation: &Operation<'tree>, mutant: &Mutant) -> Option<Change<'tree>> {
    let node = operation.node;
    let source = &text[node.byte_range()];
    let fixed = |outcome: bool| Some((node, format!("({source} {})", if outcome { "|| true" } else { "&& false" })));
    match mutant.operator {
        // With the test changed, the variable would not be in scope where it is used.
        _ if binds_variable(node) && mutant.site.symbol != "return" => None,
        Operator::Boundary => Some((node, with_operator(text, node, lookup(BOUNDARIES, operator(node))?)?)),
        Operator::NegateConditional | Operator::NegateInstanceof => negate(text, node, mutant.site.compares_reals),
        Operator::EqualIf | Operator::OrderIf => fixed(!operation.jumps_when),
        Operator::EqualElse | Operator::OrderElse => fixed(operation.jumps_when),
        Operator::Math | Operator::Increments | Operator::InvertNegatives => arithmetic(text, node),
        Operator::VoidCall => remove_call(text, node),
        Operator::TrueReturn => return_instead(text, node, "true"),
        Operator::FalseReturn => return_instead(text, node, "false"),
        Operator::PrimitiveReturn | Operator::EmptyReturn => return_instead(text, node, empty(&mutant.descriptor)),
        Operator::NullReturn => return_instead(text, node, "null"),
        Operator::MinusOneReturn => return_instead(text, node, "-1"),
        Operator::ThrowReturn => Some((node, block(node, vec!["throw new RuntimeException();".to_owned()]))),
        Operator::Switch => None,
    }
}

fn lookup(table: &[(&str, &'static str)], operator: &str) -> Option<&'static str> {
    table.iter().find(|(from, _)| *from == operator).map(|(_, to)| *to)
}

fn with_operator(text: &str, node: Node, new: &str) -> Option<String> {
    let old = operator_node(node)?;
    let (before, after) = (&text[node.start_byte()..old.start_byte()], &text[old.end_byte()..node.end_byte()]);
    // `a+-b` must not become `a--b`.
    let space = if after.starts_with(['+', '-']) { " " } else { "" };
    Some(format!("{before}{new}{space}{after}"))
}

fn negate<'tree>(text: &str, test: Node<'tree>, compares_reals: bool) -> Option<Change<'tree>> {
    let (source, parent) = (&text[test.byte_range()], test.parent()?);
    // With NaN, `a >= b` is not the opposite of `a < b`.
    let has_opposite = !compares_reals || matches!(operator(test), "==" | "!=");
    Some(match lookup(NEGATIONS, operator(test)).filter(|_| has_opposite) {
        Some(opposite) => (test, with_operator(text, test, opposite)?),
        None if operator(parent) == "!" => (parent, source.to_owned()),
        None if test.kind().ends_with("_expression") => (test, format!("!({source})")),
        None => (test, format!("!{source}")),
    })
}

fn arithmetic<'tree>(text: &str, node: Node<'tree>) -> Option<Change<'tree>> {
    let old = operator(node);
    let replacement = match node.kind() {
        // `~a` is `a ^ -1`, and `a & -1` is `a`.
        "unary_expression" => text[node.child_by_field_name("operand")?.byte_range()].to_owned(),
        "assignment_expression" => {
            with_operator(text, node, &format!("{}=", lookup(ARITHMETIC, old.strip_suffix('=')?)?))?
        }
        _ if matches!(old, "|" | "^") => {
            let operand = |field| {
                let operand = node.child_by_field_name(field)?;
                Some(bracket(&text[operand.byte_range()], matches!(operator(operand), "|" | "^")))
            };
            format!("{} & {}", operand("left")?, operand("right")?)
        }
        _ => {
            let binds_too_loosely = old == "&" && matches!(operator(node.parent()?), "&" | "^");
            bracket(&with_operator(text, node, lookup(ARITHMETIC, old)?)?, binds_too_loosely)
        }
    };
    Some((node, replacement))
}

fn bracket(source: &str, is_needed: bool) -> String {
    if is_needed { format!("({source})") } else { source.to_owned() }
}

fn remove_call<'tree>(text: &str, call: Node<'tree>) -> Option<Change<'tree>> {
    let parent = call.parent()?;
    let mut statements = effects::statements(&children(call), text);
    if enclosing(call).any(|around| children(around).iter().any(|part| part.kind() == "catch_clause")) {
        // A checked exception may be caught only if some code can throw it.
        statements.push(format!("if (false) {};", &text[call.byte_range()]));
    }
    let in_list = parent
        .parent()
        .is_some_and(|list| matches!(list.kind(), "block" | "constructor_body" | "switch_block_statement_group"));
    match parent.kind() {
        "expression_statement" if in_list && statements.len() < 2 => Some((parent, statements.concat())),
        "expression_statement" => Some((parent, braces(&statements))),
        "lambda_expression" => Some((call, braces(&statements))),
        _ => None,
    }
}

/// Takes a return statement, or the expression that is a lambda's body.
fn return_instead<'tree>(text: &str, exit: Node<'tree>, value: &str) -> Option<Change<'tree>> {
    let is_statement = exit.kind() == "return_statement";
    let old = if is_statement { *children(exit).first()? } else { exit };
    let lambda = iter::successors(exit.parent(), Node::parent).find(|around| is_function(*around));
    let is_argument = lambda.and_then(|lambda| lambda.parent()).is_some_and(|list| list.kind() == "argument_list");
    // A call's types may be inferred from what its lambda returns, and these values tell nothing of them.
    let value = match is_argument && (value == "null" || value.starts_with("java.")) {
        true => &format!("true ? {value} : {}", &text[old.byte_range()]),
        false => value,
    };
    let mut statements = effects::statements(&[old], text);
    if statements.is_empty() && !is_statement {
        return Some((exit, value.to_owned()));
    }
    statements.push(format!("return {value};"));
    Some((exit, block(exit, statements)))
}

fn empty(descriptor: &str) -> &'static str {
    match descriptor.rsplit_once(')').map_or("", |(_, returned)| returned) {
        "Ljava/lang/String;" => "\"\"",
        "Ljava/lang/Long;" | "J" => "0L",
        "Ljava/lang/Float;" | "F" => "0.0f",
        "Ljava/lang/Double;" | "D" => "0.0",
        "Ljava/lang/Short;" => "(short) 0",
        "Ljava/lang/Character;" => "'\\0'",
        "Ljava/util/Optional;" => "java.util.Optional.empty()",
        "Ljava/util/stream/Stream;" => "java.util.stream.Stream.empty()",
        "Ljava/util/Map;" => "java.util.Collections.emptyMap()",
        "Ljava/util/Set;" => "java.util.Collections.emptySet()",
        "Ljava/util/List;" | "Ljava/util/Collection;" | "Ljava/lang/Iterable;" => "java.util.Collections.emptyList()",
        _ => "0",
    }
}

/// The statements in a form that can stand for a return statement or a lambda's body.
fn block(exit: Node, statements: Vec<String>) -> String {
    if statements.len() == 1 && exit.kind() == "return_statement" { statements.concat() } else { braces(&statements) }
}

fn braces(statements: &[String]) -> String {
    if statements.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", statements.join(" ")) }
}

/// The nodes around this one, within its method or lambda.
fn enclosing(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    iter::successors(node.parent(), Node::parent).take_while(|around| !is_function(*around))
}

fn is_function(node: Node) -> bool {
    matches!(node.kind(), "lambda_expression" | "method_declaration" | "class_body")
}
