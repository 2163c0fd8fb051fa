//! The `new` expressions of a source file, and which compiled constructor call belongs to which.

use std::iter;
use std::ops::{Range, RangeInclusive};

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tree_sitter::Node;

use super::allocation::Allocation;
use crate::model::{Program, source};

/// Deeper code is not looked at.
const MAX_DEPTH: usize = 400;

/// The ranges are bytes of the decoded source.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Creation {
    pub line: usize,
    /// With its type arguments.
    pub class: Range<usize>,
    pub type_arguments: String,
    /// With the brackets.
    pub arguments: Range<usize>,
    /// Leaving the arguments out loses no effect.
    pub has_idle_arguments: bool,
    /// It gives a `var` its type.
    pub is_inferred: bool,
}

struct Candidate<'t> {
    creation: Creation,
    name: &'t str,
    is_in_lambda: bool,
    statement: usize,
    /// Those that javac may give it: from its statement's first to that of the statement's last such expression.
    lines: RangeInclusive<usize>,
}

/// In the order of the source, each with its calls: a field's initialiser and a `finally` block are compiled many times.
pub fn pair<'a>(
    program: &Program,
    text: &str,
    calls: &[&'a Allocation],
) -> Result<Vec<(Creation, Vec<&'a Allocation>)>> {
    let candidates = candidates(text)?;
    let by_name =
        (0..candidates.len()).into_group_map_by(|place| (candidates[*place].name, candidates[*place].is_in_lambda));
    let alike = calls.iter().copied().into_group_map_by(|call| {
        let name = program.source_name(&call.class);
        let named = by_name.get(&(name.rsplit('.').next().unwrap_or_default(), call.place.is_in_lambda()));
        let fitting = named.into_iter().flatten().filter(|place| candidates[**place].lines.contains(&call.line));
        (fitting.copied().collect_vec(), &call.place.class, &call.place.method, &call.place.descriptor)
    });
    let mut paired = vec![Vec::new(); candidates.len()];
    for ((fitting, ..), calls) in alike.into_iter().sorted_by(|(one, _), (other, _)| one.cmp(other)) {
        if calls.len().is_multiple_of(fitting.len()) {
            for (place, call) in fitting.iter().cycle().zip(calls.into_iter().sorted_by_key(|call| call.order)) {
                paired[*place].push(call);
            }
        }
    }
    let pairs = candidates.into_iter().map(|candidate| candidate.creation).zip(paired);
    Ok(pairs.filter(|(_, calls)| !calls.is_empty()).collect())
}

fn candidates(text: &str) -> Result<Vec<Candidate<'_>>> {
    let tree = source::parse(text)?;
    let is_creation = |node: &Node| {
        node.kind() == "object_creation_expression" && parts(*node).iter().all(|part| part.kind() != "class_body")
    };
    let mut all =
        descendants(tree.root_node()).filter(is_creation).filter_map(|node| candidate(node, text)).collect_vec();
    let last_lines = all.iter().map(|one| ((one.statement, one.name), one.creation.line)).into_grouping_map().max();
    all.iter_mut().for_each(|one| one.lines = *one.lines.start()..=last_lines[&(one.statement, one.name)]);
    Ok(all)
}

fn candidate<'t>(node: Node, text: &'t str) -> Option<Candidate<'t>> {
    let (class, arguments) = (node.child_by_field_name("type")?, node.child_by_field_name("arguments")?);
    let type_arguments = parts(class).into_iter().find(|part| part.kind() == "type_arguments");
    let name = &text[class.start_byte()..type_arguments.map_or(class.end_byte(), |list| list.start_byte())];
    let around = || iter::successors(Some(node), Node::parent);
    let statement = around().find(|one| is_statement(*one))?;
    let function = around().find(|one| matches!(one.kind(), "lambda_expression" | "class_body"));
    let declared = statement.child_by_field_name("type").map(|declared| &text[declared.byte_range()]);
    let line = node.start_position().row + 1;
    Some(Candidate {
        creation: Creation {
            line,
            class: class.byte_range(),
            type_arguments: type_arguments.map_or("", |list| &text[list.byte_range()]).to_owned(),
            arguments: arguments.byte_range(),
            has_idle_arguments: descendants(arguments).all(|part| is_idle(part, text)),
            is_inferred: matches!(declared, Some("var" | "val"))
                && around().take_while(|one| *one != statement).all(|one| one.kind() != "argument_list"),
        },
        name: name.rsplit('.').next()?.trim(),
        is_in_lambda: function.is_some_and(|function| function.kind() == "lambda_expression"),
        statement: statement.id(),
        lines: statement.start_position().row + 1..=line,
    })
}

fn is_statement(node: Node) -> bool {
    ["_statement", "_declaration", "constructor_invocation", "enum_constant", "resource"]
        .iter()
        .any(|end| node.kind().ends_with(end))
        || node.parent().is_some_and(|parent| parent.kind() == "lambda_expression")
}

fn is_idle(node: Node, text: &str) -> bool {
    match node.kind() {
        "method_invocation" => {
            let name = node.child_by_field_name("name").map_or("", |name| &text[name.byte_range()]);
            matches!(name, "size" | "length" | "min" | "max")
        }
        kind => !matches!(kind, "assignment_expression" | "update_expression" | "object_creation_expression"),
    }
}

fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

/// In the order in which they start.
fn descendants(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut pending = vec![(root, 0)];
    iter::from_fn(move || {
        let (node, depth) = pending.pop()?;
        pending.extend(parts(node).into_iter().rev().filter(|_| depth < MAX_DEPTH).map(|part| (part, depth + 1)));
        Some(node)
    })
}
