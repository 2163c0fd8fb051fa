//! A source file as the tokens that no formatter changes.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tree_sitter::Node;

const COMMENT: &str = "//";

#[derive(Debug, Clone)]
pub struct Token {
    pub offset: usize,
    pub text: String,
}

/// Stored in manifests: a change to what is hashed makes every recorded file look edited.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(String);

impl TokenHash {
    pub(super) fn of<'a>(tokens: impl Iterator<Item = &'a String>) -> TokenHash {
        let mut hasher = blake3::Hasher::new();
        for token in tokens {
            hasher.update(&(token.len() as u64).to_le_bytes()).update(token.as_bytes());
        }
        TokenHash(hasher.finalize().to_hex()[..32].to_owned())
    }
}

pub fn is_comment(node: Node) -> bool {
    matches!(node.kind(), "line_comment" | "block_comment")
}

/// Leaves out the imports, but not the comments in them. Uses no recursion, as nesting may be deep.
pub fn read(root: Node, text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut cursor = root.walk();
    let mut import_end = 0;
    loop {
        let node = cursor.node();
        let source = &text[node.byte_range()];
        let token = |text| Token { offset: node.start_byte(), text };
        if node.kind() == "import_declaration" {
            import_end = node.end_byte();
        }
        if is_comment(node) {
            // One mark for a run of comments, so that even an empty one counts but re-wrapping does not.
            if !tokens.last().is_some_and(|last| last.text.starts_with(COMMENT)) {
                tokens.push(token(COMMENT.to_owned()));
            }
            tokens.extend(comment_words(source).map(|word| token([COMMENT, word].concat())));
        } else if node.kind() == "string_literal" {
            tokens.push(token(without_margin(source)));
        } else if cursor.goto_first_child() {
            continue;
        } else if node.start_byte() >= import_end {
            tokens.push(token(source.to_owned()));
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return tokens;
            }
        }
    }
}

pub fn within<'a>(tokens: &'a [Token], bytes: &Range<usize>) -> &'a [Token] {
    let index = |offset| tokens.partition_point(|token| token.offset < offset);
    &tokens[index(bytes.start)..index(bytes.end)]
}

/// Whether `whole` is `part` with insertions.
pub fn include(whole: &[Token], part: &[Token]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|wanted| rest.any(|token| token.text == wanted.text))
}

/// Whether the name occurs unqualified, which is where an import decides its meaning.
pub fn mention(tokens: &[Token], name: &str) -> bool {
    tokens.iter().enumerate().any(|(index, token)| token.text == name && (index == 0 || tokens[index - 1].text != "."))
}

fn comment_words(comment: &str) -> impl Iterator<Item = &str> {
    let (body, decoration) = match comment.strip_prefix("/*") {
        Some(block) => (block.strip_suffix("*/").unwrap_or(block), '*'),
        None => (comment, '/'),
    };
    body.lines().flat_map(move |line| line.trim_start().trim_start_matches(decoration).split_whitespace())
}

/// Drops the whitespace of a text block that the compiler drops too.
fn without_margin(literal: &str) -> String {
    let lines = literal.lines().map(|line| line.trim_ascii_end()).collect_vec();
    let content = lines.iter().skip(1).filter(|line| !line.is_empty());
    let margin = content.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    let rest = lines.iter().skip(1).map(|line| line.get(margin..).unwrap_or(""));
    lines.iter().take(1).copied().chain(rest).join("\n")
}
