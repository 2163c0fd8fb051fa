//! Turns the HTML, inline tags and Markdown of a comment into one line of text, with code between backticks.

use std::sync::LazyLock;

use fancy_regex::{Captures, Regex};
use itertools::Itertools;

pub const INHERIT_DOC: &str = "{@inheritDoc}";

/// Only known elements, since `a<b` is as common in a comment.
static HTML: LazyLock<Regex> = LazyLock::new(|| {
    let names = "code|tt|var|i|b|em|strong|u|p|br|ul|ol|li|pre|span|sup|sub|blockquote|a";
    Regex::new(&format!(r#"(?i)<(/?)({names})(\s+\w+\s*=[^<>]*)?\s*/?>"#)).expect("the pattern is valid")
});

/// `[List]` and `[#size()]`, but neither `a[i]` nor `[0, 1]`; and emphasis.
static MARKDOWN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<![\w\]])\[([A-Za-z#][\w.#()]*)\]|(?<![\w*])(\*{1,2}|_)([a-z][a-z ]*[a-z])\2(?![\w*])")
        .expect("the pattern is valid")
});

pub fn plain(marked: &str, is_markdown: bool) -> String {
    let mut text = String::new();
    let mut rest = marked;
    while let Some(start) = rest.find("{@") {
        let (tag, after) = inline_tag(&rest[start..]);
        text += &prose(&rest[..start], is_markdown);
        let (name, content) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        text += &match name {
            "inheritDoc" => INHERIT_DOC.into(),
            "link" | "linkplain" | "value" => link(content.trim()),
            "code" => format!("`{}`", content.trim()),
            _ => content.into(),
        };
        rest = after;
    }
    text += &prose(rest, is_markdown);
    html_escape::decode_html_entities(&text).split_whitespace().join(" ")
}

/// What stands between `{@` and its closing brace, and what follows.
pub fn inline_tag(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        if depth == 0 {
            return (&text[2..index], &text[index + 1..]);
        }
    }
    (&text[2..], "")
}

fn prose(text: &str, is_markdown: bool) -> String {
    let text = HTML.replace_all(text, |tag: &Captures<str>| match (&*tag[2].to_lowercase(), tag[1].is_empty()) {
        ("code" | "tt" | "var", _) => "`",
        ("sup", true) => "^",
        ("sub", true) => "_",
        ("li", true) => "; ",
        ("p" | "br" | "ul" | "ol" | "pre" | "blockquote", _) => " ",
        _ => "",
    });
    if !is_markdown {
        return text.into_owned();
    }
    let unmarked = |mark: &Captures<str>| mark.get(1).map_or_else(|| mark[3].into(), |target| link(target.as_str()));
    MARKDOWN.replace_all(&text, unmarked).into_owned()
}

/// The label, if there is one; else the target as code.
fn link(content: &str) -> String {
    let signature_end = content.find('(').filter(|open| !content[..*open].contains(char::is_whitespace));
    let from = signature_end.and_then(|_| content.find(')')).unwrap_or(0);
    match content[from..].split_once(char::is_whitespace) {
        Some((_, label)) => label.replace("{@code", "").replace('}', ""),
        None => format!("`{}`", content.trim_start_matches('#').replace('#', ".")),
    }
}
