//! Finds the source text that each mutant changes, by aligning the operations of the code with those of the source.

mod edits;
mod effects;
mod operations;
mod syntax;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Mutant, Site};
use crate::model::{Program, source};
use operations::Operation;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub path: PathBuf,
    /// Line and column, both from 1. Columns count characters.
    pub start: (u32, u32),
    /// Just past the last character.
    pub end: (u32, u32),
    pub original: String,
    pub replacement: String,
}

/// One answer for each mutant: `None` where the source is missing, does not tell which text is meant, or has no one
/// edit that gives the mutant, as for a switch or a test that binds a pattern's variable.
pub fn locate(program: &Program, mutants: &[Mutant]) -> Vec<Option<Edit>> {
    let by_class = (0..mutants.len()).into_group_map_by(|&index| &mutants[index].class);
    let by_file = by_class
        .into_iter()
        .filter_map(|(class, indexes)| Some((program.source_path(&*program.class(class)?)?, indexes)))
        .into_group_map();
    let mut edits = vec![None; mutants.len()];
    for (path, indexes) in by_file {
        let Some(text) = program.source_text(&path) else { continue };
        let Ok(tree) = source::parse(&text) else { continue };
        let by_host = operations::of(tree.root_node(), &text).into_iter().into_group_map_by(|one| one.host.name);
        for index in indexes.concat() {
            let mutant = &mutants[index];
            let operation = by_host.get(mutant.site.host.as_str()).and_then(|all| find(all, &mutant.site, mutant.line));
            edits[index] = operation.and_then(|operation| edit(&path, &text, operation, mutant));
        }
    }
    edits
}

/// Of the operations in methods of the right name, which may be in several classes, the only one that fits.
fn find<'a, 'tree>(operations: &'a [Operation<'tree>], site: &Site, line: u32) -> Option<&'a Operation<'tree>> {
    let alike = operations.iter().filter(|one| one.shows(&site.symbol)).collect_vec();
    let classes = alike.iter().filter(|one| one.lines.contains(&line)).map(|one| one.host.class).unique();
    let of_class = |class| alike.iter().copied().filter(|one| one.host.class == class).collect_vec();
    classes.filter_map(|class| align(&of_class(class), site, line)).exactly_one().ok()
}

/// Pairs code and source in order, over the lines of the statements that touch the mutant's line.
fn align<'a, 'tree>(alike: &[&'a Operation<'tree>], site: &Site, line: u32) -> Option<&'a Operation<'tree>> {
    let window = widen(alike, line..=line);
    let rank = site.peers[..site.rank].iter().filter(|line| window.contains(line)).count();
    let count = site.peers.iter().filter(|line| window.contains(line)).count();
    let mut near = alike.iter().copied().filter(|one| window.contains(one.lines.start())).collect_vec();
    if near.len() != count {
        near.retain(|one| !one.is_doubtful);
    }
    (near.len() == count).then(|| near[rank]).filter(|found| found.lines.contains(&line))
}

fn widen(operations: &[&Operation], window: RangeInclusive<u32>) -> RangeInclusive<u32> {
    let touches = |lines: &&RangeInclusive<u32>| lines.start() <= window.end() && window.start() <= lines.end();
    let wider = operations
        .iter()
        .map(|one| &one.lines)
        .filter(touches)
        .fold(window.clone(), |wider, lines| *wider.start().min(lines.start())..=*wider.end().max(lines.end()));
    if wider == window { window } else { widen(operations, wider) }
}

fn edit(path: &Path, text: &str, operation: &Operation, mutant: &Mutant) -> Option<Edit> {
    let (node, replacement) = edits::change(text, operation, mutant)?;
    let place = |byte: usize, point: tree_sitter::Point| {
        (point.row as u32 + 1, text[byte - point.column..byte].chars().count() as u32 + 1)
    };
    Some(Edit {
        path: path.to_owned(),
        start: place(node.start_byte(), node.start_position()),
        end: place(node.end_byte(), node.end_position()),
        original: text[node.byte_range()].to_owned(),
        replacement,
    })
}
