//! What test methods share: the fields of their class, and its annotations.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::layout::Layout;
use super::{Insertion, TestFile, TestMethod, tokens};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestField {
    pub name: String,
    /// In the same form as a method's.
    pub source: String,
}

impl TestFile {
    /// Whether the name is free, or belongs to this very field.
    pub fn accepts(&self, field: &TestField) -> bool {
        let mut namesakes = self.outline.fields.iter().filter(|(name, _)| *name == field.name);
        namesakes.all(|(_, span)| squeezed(&self.text[span.clone()]) == squeezed(&field.source))
    }

    /// A method that names one field may need them all, as when mocks are injected.
    pub(super) fn lend_fields(&self, method: &mut TestMethod, used: &mut Vec<tokens::Token>) {
        let outline = &self.outline;
        if outline.fields.iter().any(|(name, _)| tokens::mention(used, name)) {
            for (name, span) in &outline.fields {
                let source = self.layout().unindent(&self.text[span.clone()]);
                method.fields.push(TestField { name: name.clone(), source });
            }
            method.class_annotations.extend(outline.annotations.iter().map(|span| self.text[span.clone()].to_owned()));
            let spans = outline.fields.iter().map(|(_, span)| span).chain(&outline.annotations);
            used.extend(spans.flat_map(|span| tokens::within(&outline.tokens, span)).cloned());
        }
    }

    /// Fields that the class has by name are left as they are.
    pub(super) fn field_insertions(&self, methods: &[TestMethod], layout: &Layout) -> Result<Vec<Insertion>> {
        let outline = &self.outline;
        let wanted = methods.iter().flat_map(|method| &method.fields).unique_by(|field| &field.source).collect_vec();
        let clash = wanted.iter().map(|field| &field.name).duplicates().next();
        ensure!(clash.is_none(), "two fields of {} would be named {}", outline.class, clash.unwrap_or(&outline.class));
        let missing = wanted.iter().filter(|field| outline.fields.iter().all(|(name, _)| *name != field.name));
        let mut fields = String::new();
        for (index, field) in missing.enumerate() {
            let stands_apart = field.source.starts_with('@') || index == 0;
            fields += &format!("{}{}", if stands_apart { "\n\n" } else { "\n" }, layout.indent(&field.source));
        }
        let after = outline.fields.last().map_or(outline.opening_brace + 1, |(_, span)| span.end);
        let has = |wanted: &String| {
            outline.annotations.iter().any(|span| squeezed(&self.text[span.clone()]) == squeezed(wanted))
        };
        let annotations = methods.iter().flat_map(|method| &method.class_annotations).unique().filter(|one| !has(one));
        Ok(vec![(outline.class_start, annotations.map(|one| format!("{one}\n")).join("")), (after, fields)])
    }
}

fn squeezed(source: &str) -> String {
    source.split_whitespace().collect()
}
