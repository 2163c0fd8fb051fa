//! Java sources: their encoding and their syntax.

mod charset;
mod declarations;
mod lookup;

use anyhow::{Context, Result};
use tree_sitter::{Parser, Tree};

pub use charset::{decode, encode};
pub use declarations::Declaration;
pub(super) use lookup::Sources;

/// Text that is not Java still gives a tree, with error nodes in it.
pub fn parse(text: &str) -> Result<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java_orchard::LANGUAGE.into())?;
    parser.parse(text, None).context("the Java parser gave up")
}
