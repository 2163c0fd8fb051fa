//! Compares a type's name as a person writes it with its binary name.

use super::Type;

/// From worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    End,
    Whole,
    Verbatim,
}

pub fn fit(binary_name: &str, wanted: &str) -> Fit {
    match binary_name.replace('$', ".").strip_suffix(&wanted.replace('$', ".")) {
        _ if binary_name == wanted => Fit::Verbatim,
        Some("") => Fit::Whole,
        Some(start) if start.ends_with('.') => Fit::End,
        _ => Fit::None,
    }
}

/// Without type arguments: `java.util.Map$Entry[]`.
pub fn spelling(ty: &Type) -> String {
    match ty {
        Type::Void => "void".into(),
        Type::Primitive(primitive) => primitive.keyword().into(),
        Type::Class(name, _) => name.to_string(),
        Type::Array(element) => spelling(element) + "[]",
        Type::Variable(name) => name.to_string(),
        Type::Wildcard(_) => "?".into(),
    }
}
