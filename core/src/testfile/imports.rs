//! Decides which imports a file lacks, and where they belong.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::outline::Outline;
use super::{Insertion, tokens};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Import {
    /// As written: `java.util.Map.Entry`, `org.junit.Assert.*`.
    pub name: String,
    pub is_static: bool,
}

impl Import {
    pub fn simple_name(&self) -> &str {
        self.split().1
    }

    pub fn is_wildcard(&self) -> bool {
        self.simple_name() == "*"
    }

    fn split(&self) -> (&str, &str) {
        self.name.rsplit_once('.').unwrap_or(("", &self.name))
    }

    fn covers(&self, other: &Import) -> bool {
        self == other || (self.is_wildcard() && self.is_static == other.is_static && self.split().0 == other.split().0)
    }

    fn clashes_with(&self, other: &Import) -> bool {
        !self.is_wildcard() && self.simple_name() == other.simple_name() && self.name != other.name
    }
}

impl fmt::Display for Import {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "import {}{};", if self.is_static { "static " } else { "" }, self.name)
    }
}

/// Insertions at the same offset are in the order in which they must appear.
pub(super) fn insertions<'a>(file: &Outline, wanted: impl Iterator<Item = &'a Import>) -> Result<Vec<Insertion>> {
    let (statics, types): (Vec<_>, Vec<_>) = missing(file, wanted)?.into_iter().partition(|import| import.is_static);
    Ok([statics, types].iter().flat_map(|block| place_block(file, block)).collect())
}

fn missing<'a>(file: &Outline, wanted: impl Iterator<Item = &'a Import>) -> Result<Vec<&'a Import>> {
    let wanted: BTreeSet<&Import> = wanted.collect();
    let mut missing = Vec::new();
    for &import in &wanted {
        if let Some(other) = file.imports.iter().chain(wanted.iter().copied()).find(|other| other.clashes_with(import))
        {
            bail!("`{import}` clashes with `{other}` in {}; qualify one of the names", file.class);
        }
        if file.imports.iter().any(|present| present.covers(import)) {
            continue;
        }
        // The import would change the meaning of code that is already there.
        let name = import.simple_name();
        ensure!(
            import.is_static || import.is_wildcard() || !tokens::mention(&file.tokens, name),
            "`{import}` clashes with another {name} that {} uses; qualify one of the names",
            file.class
        );
        missing.push(import);
    }
    Ok(missing)
}

/// `block` is sorted, and either all static or all not.
fn place_block(file: &Outline, block: &[&Import]) -> Vec<Insertion> {
    let Some(is_static) = block.first().map(|import| import.is_static) else { return Vec::new() };
    let peers =
        file.imports.iter().zip(&file.import_spans).filter(|(peer, _)| peer.is_static == is_static).collect_vec();
    let Some((_, first_peer)) = peers.first() else {
        return vec![place_new_block(file, &block.iter().join("\n"), is_static)];
    };
    let place = |&import: &&Import| match peers.iter().filter(|(peer, _)| *peer < import).max_by_key(|(peer, _)| peer) {
        Some((_, predecessor)) => (predecessor.end, format!("\n{import}")),
        None => (first_peer.start, format!("{import}\n")),
    };
    block.iter().map(place).collect()
}

fn place_new_block(file: &Outline, lines: &str, is_static: bool) -> Insertion {
    let before = |offset| (offset, format!("{lines}\n\n"));
    let after = |offset| (offset, format!("\n\n{lines}"));
    match (file.import_spans.as_slice(), file.package_end) {
        ([first, ..], _) if is_static => before(first.start),
        ([.., last], _) => after(last.end),
        ([], Some(package_end)) => after(package_end),
        ([], None) => before(0),
    }
}
