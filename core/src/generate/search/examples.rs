//! Inputs that people have written down: in the option `values`, the project's tests and the target's comments.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::literals::MAX_TEXT;
use crate::generate::catalog::{Catalog, Op};
use crate::model::source;

const MAX_TEST_FILES: usize = 20;
const MAX_A_PARAMETER: usize = 200;

/// Numbers are kept as their text.
#[derive(Default)]
pub struct Examples {
    /// The user's, for any parameter.
    pub given: Vec<String>,
    pub found: Vec<String>,
    by_name: FxHashMap<String, Vec<String>>,
    /// By the name of a method or class, for each of its arguments.
    by_call: FxHashMap<String, Vec<Vec<String>>>,
}

impl Examples {
    pub fn new(catalog: &Catalog, values: &[String]) -> Examples {
        let mut examples = Examples::default();
        for value in values {
            examples.given.push(value.clone());
            if let Some((name, value)) = value.split_once('=') {
                examples.by_name.entry(name.trim().to_owned()).or_default().push(value.to_owned());
            }
        }
        let own = catalog.program.source_path(&catalog.target).and_then(|path| catalog.program.source_text(&path));
        let tests = catalog.supplies.user_files.iter().filter(|file| file.mentions(&catalog.target.name));
        for text in own.iter().chain(tests.take(MAX_TEST_FILES).map(|file| &file.text)) {
            let Ok(tree) = source::parse(text) else { continue };
            let mut pending = vec![tree.root_node()];
            while let Some(node) = pending.pop() {
                examples.take_in(node, text, Some(text) != own.as_ref());
                pending.extend(node.named_children(&mut node.walk()));
            }
        }
        examples.found.sort();
        examples.found.dedup();
        examples
    }

    /// The user's come first.
    pub fn for_argument(&self, catalog: &Catalog, op: &Op, argument: usize) -> Option<&Vec<String>> {
        let named = || self.by_name.get(&**catalog.parameter_names(op).get(argument)?);
        let callee = if op.builds_only() { op.class.name.local().rsplit('$').next()? } else { &op.name };
        (!self.by_name.is_empty()).then(named).flatten().or_else(|| self.by_call.get(callee)?.get(argument))
    }

    fn take_in(&mut self, node: Node, text: &str, is_test: bool) {
        match node.kind() {
            "block_comment" | "line_comment" if node.start_byte() > 0 => {
                let quoted = text[node.byte_range()].lines().flat_map(|line| line.split('"').skip(1).step_by(2));
                self.found.extend(quoted.filter(|example| example.len() <= MAX_TEXT).map(str::to_owned));
            }
            "string_literal" if is_test => self.found.extend(value_of(node, text)),
            "method_invocation" | "object_creation_expression" if is_test => {
                let callee = node.child_by_field_name("name").or(node.child_by_field_name("type"));
                let Some((callee, arguments)) = callee.zip(node.child_by_field_name("arguments")) else { return };
                let name = text[callee.byte_range()].split('<').next().and_then(|name| name.rsplit('.').next());
                let known = self.by_call.entry(name.unwrap_or_default().to_owned()).or_default();
                known.resize(known.len().max(arguments.named_child_count()), Vec::new());
                for (examples, argument) in known.iter_mut().zip(arguments.named_children(&mut node.walk())) {
                    examples.extend(value_of(argument, text).filter(|_| examples.len() < MAX_A_PARAMETER));
                }
            }
            _ => {}
        }
    }
}

/// JSON reads most of Java's strings.
fn value_of(literal: Node, text: &str) -> Option<String> {
    let written = &text[literal.byte_range()];
    match literal.kind() {
        "string_literal" => serde_json::from_str::<String>(written).ok().filter(|value| value.len() <= MAX_TEXT),
        "decimal_integer_literal" | "decimal_floating_point_literal" | "unary_expression" => {
            Some(written.replace('_', "").trim_end_matches(['L', 'l', 'f', 'F', 'd', 'D']).to_owned())
                .filter(|number| number.parse::<f64>().is_ok())
        }
        _ => None,
    }
}
