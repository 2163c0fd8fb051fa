//! Comments that suppress mutants: `// unitgen:ignore(math, 3fa9c1d2e4b5) the reason`.

use std::iter;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tree_sitter::Node;

use crate::model::source;
use crate::mutant::{Mutant, Operator};

const MARK: &str = "unitgen:ignore";

#[derive(Debug)]
pub struct Suppression {
    lines: RangeInclusive<u32>,
    operators: Vec<Operator>,
    ids: Vec<String>,
    pub reason: String,
}

impl Suppression {
    /// `name` is the file's name in errors.
    pub fn all_in(name: &str, text: &str) -> Result<Vec<Suppression>> {
        if !text.contains(MARK) {
            return Ok(Vec::new());
        }
        let tree = source::parse(text)?;
        let nodes =
            text.match_indices(MARK).filter_map(|(at, _)| tree.root_node().descendant_for_byte_range(at, at + 1));
        let read = |comment: Node| {
            let body = text[comment.byte_range()].trim_end_matches("*/").trim_start_matches(['/', '*']);
            let parsed = Suppression::parse(body.trim().strip_prefix(MARK)?, scope(comment, text));
            Some(parsed.with_context(|| {
                let line = comment.start_position().row + 1;
                format!("{name}:{line}: write // {MARK} REASON, or // {MARK}(OPERATOR_OR_ID, ...) REASON")
            }))
        };
        nodes.filter(Node::is_extra).dedup().filter_map(read).collect()
    }

    pub fn covers(&self, mutant: &Mutant, line: u32) -> bool {
        self.lines.contains(&line) && (self.operators.contains(&mutant.operator) || self.ids.contains(&mutant.id))
    }

    fn parse(after_mark: &str, lines: RangeInclusive<u32>) -> Result<Suppression> {
        let (names, reason) = match after_mark.trim_start().strip_prefix('(') {
            Some(rest) => rest.split_once(')').context("the parenthesis is never closed")?,
            None => ("all", after_mark),
        };
        let reason = reason.trim_start_matches([' ', ':', '-']).split_whitespace().join(" ");
        ensure!(!reason.is_empty(), "the suppression gives no reason");
        let (mut operators, mut ids) = (Vec::new(), Vec::new());
        for name in names.split(',').map(str::trim) {
            ensure!(!name.is_empty(), "a name is missing in the parentheses");
            if name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                ids.push(name.to_owned());
            } else {
                operators.extend(Operator::parse_list(&[name])?);
            }
        }
        Ok(Suppression { lines, operators, ids, reason })
    }
}

/// The comment's own line if code precedes it there, else the declaration or the line of code that follows.
fn scope(comment: Node, text: &str) -> RangeInclusive<u32> {
    let line = |point: tree_sitter::Point| point.row as u32 + 1;
    let before = &text[comment.start_byte() - comment.start_position().column..comment.start_byte()];
    let next = iter::successors(Some(comment), Node::next_sibling).find(|node| !node.is_extra());
    match next.filter(|_| before.trim().is_empty()) {
        Some(next) if next.kind().ends_with("_declaration") => line(next.start_position())..=line(next.end_position()),
        Some(next) => line(next.start_position())..=line(next.start_position()),
        None => line(comment.start_position())..=line(comment.start_position()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"class A {
    // unitgen:ignore only for debugging
    /** Javadoc may mention unitgen:ignore. */
    String show() {
        return "// unitgen:ignore";
    }
    int f(int a) {
        a++; // unitgen:ignore(increments, 0123456789ab): a hint
        /* unitgen:ignore (returns) the same either way */

        if (a > 0) {
            return a;
        }
    }
}"#;

    #[test]
    fn a_comment_covers_its_line_the_next_line_or_the_next_declaration() {
        for source in [SOURCE.to_owned(), SOURCE.replace('\n', "\r\n")] {
            let all = Suppression::all_in("A.java", &source).unwrap();

            let scopes = all.iter().map(|one| (one.lines.clone(), one.reason.as_str())).collect_vec();
            assert_eq!(scopes, [(4..=6, "only for debugging"), (8..=8, "a hint"), (11..=11, "the same either way")]);
            assert_eq!(all[0].operators, Operator::ALL);
            assert_eq!((&all[1].operators[..], all[1].ids[0].as_str()), (&[Operator::Increments][..], "0123456789ab"));
        }
    }

    #[test]
    fn a_malformed_comment_is_refused_with_its_place() {
        for (rest, fault) in [("", "no reason"), ("(math", "never closed"), ("(maths) x", "maths"), ("() x", "missing")]
        {
            let error = Suppression::all_in("A.java", &format!("class A {{\n// {MARK}{rest}\n}}")).unwrap_err();
            assert!(error.to_string().starts_with("A.java:2: ") && format!("{error:#}").contains(fault), "{error:#}");
        }
    }
}
