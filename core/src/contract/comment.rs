//! The tags of a member's documentation comment, with those that it inherits.

use std::sync::Arc;

use super::markup::{INHERIT_DOC, inline_tag, plain};
use crate::model::{Class, ClassName, Method, Program};

#[derive(Debug, Clone, PartialEq)]
pub enum Topic {
    Parameter(usize),
    Return,
    /// As written, if no such class is found.
    Throws(ClassName),
}

#[derive(Debug, Clone)]
pub struct Tag {
    pub topic: Topic,
    /// One line, with code between backticks.
    pub text: String,
    /// The parameters as the text's author named them. An override may rename them.
    pub names: Vec<Arc<str>>,
}

pub fn tags(program: &Program, class: &Class, method: &Method) -> Vec<Tag> {
    let Some(declaration) = program.declaration(class, method) else { return Vec::new() };
    let names = declaration.parameter_names();
    let (description, blocks) = blocks(declaration.comment.as_deref().unwrap_or_default());
    let topic = |name: &str, text: &str| {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let word = word.trim_matches(['`', ',', ':']);
        Some(match name {
            "return" => (Topic::Return, text.to_owned()),
            "param" => (Topic::Parameter(names.iter().position(|name| **name == *word)?), rest.to_owned()),
            "throws" | "exception" if !word.is_empty() => {
                (Topic::Throws(program.resolve_name(class, word).unwrap_or_else(|| ClassName::new(word))), rest.into())
            }
            _ => return None,
        })
    };
    let own = blocks.iter().filter_map(|(name, text)| topic(name, text));
    let own: Vec<Tag> = own.map(|(topic, text)| Tag { topic, text, names: names.clone() }).collect();

    let overridden = program.overridden(class, method);
    let mut above = overridden.iter().filter(|(class, index)| has_comment(program, class, &class.methods[*index]));
    let inherited = above.next().map(|(class, index)| tags(program, class, &class.methods[*index])).unwrap_or_default();
    // Javadoc passes on an unchecked exception only on request. A comment that adds nothing is such a request.
    let defers = description.is_empty() || description.contains(INHERIT_DOC);
    let is_passed_on = |tag: &&Tag| match &tag.topic {
        topic if own.iter().any(|own| own.topic == *topic) => false,
        Topic::Throws(exception) => {
            let is_declared = method.throws.iter().any(|thrown| thrown.class_name() == Some(exception));
            is_declared || defers && program.is_subclass(exception, &ClassName::new("java.lang.RuntimeException"))
        }
        _ => true,
    };
    let missing = inherited.iter().filter(is_passed_on).cloned();
    own.iter().flat_map(|tag| expand(tag, &inherited)).chain(missing).collect()
}

fn has_comment(program: &Program, class: &Class, method: &Method) -> bool {
    program.declaration(class, method).is_some_and(|declaration| declaration.comment.is_some())
}

/// Fills in `{@inheritDoc}`.
fn expand(tag: &Tag, inherited: &[Tag]) -> Vec<Tag> {
    let sources: Vec<Tag> = inherited.iter().filter(|source| source.topic == tag.topic).cloned().collect();
    match sources.first() {
        Some(_) if tag.text == INHERIT_DOC => sources,
        Some(source) => vec![Tag { text: tag.text.replace(INHERIT_DOC, &source.text), ..tag.clone() }],
        None => vec![tag.clone()],
    }
}

/// The main description, and the name and text of each block tag.
fn blocks(comment: &str) -> (String, Vec<(String, String)>) {
    let is_markdown = comment.starts_with("///");
    let body = comment.strip_prefix("/**").and_then(|rest| rest.strip_suffix("*/")).unwrap_or(comment);
    let mut pieces = vec![String::new()];
    let mut open_braces = 0;
    for line in body.split(['\n', '\r']) {
        let line = line.trim_start().trim_start_matches(if is_markdown { '/' } else { '*' }).trim_start();
        let is_known_tag = ["@param", "@return", "@throws", "@exception"].iter().any(|tag| line.starts_with(tag));
        if is_known_tag || line.starts_with('@') && open_braces == 0 {
            pieces.push(String::new());
            open_braces = 0;
        }
        open_braces = (open_braces + line.matches('{').count()).saturating_sub(line.matches('}').count());
        pieces.last_mut().expect("there is a description").extend([line, " "]);
    }
    let description = pieces.remove(0);
    let description = description.trim();
    if description.starts_with("{@return") {
        pieces.insert(0, format!("@{}", inline_tag(description).0));
    }
    let tags = pieces.iter().filter_map(|piece| piece[1..].split_once(char::is_whitespace));
    (description.into(), tags.map(|(name, text)| (name.into(), plain(text, is_markdown))).collect())
}
