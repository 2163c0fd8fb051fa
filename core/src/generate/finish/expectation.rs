//! Reduces an observation to what Java source can assert about an expression of a given type.

use crate::generate::catalog::{Catalog, Ty};
use crate::generate::execute::Observation;
use crate::generate::sequence::Literal;
use crate::model::{ClassName, Type};

/// None if nothing can be said.
pub fn assertable(catalog: &Catalog, seen: &Observation, ty: &Ty) -> Option<Observation> {
    let is_a = |class: &str| catalog.program.is_a(ty, class);
    let has_size = matches!(**ty, Type::Array(_)) || is_a("java.util.Collection") || is_a("java.util.Map");
    let all = |parts: &[Observation]| parts.iter().all(|part| is_expression(catalog, part));
    let sized = |size: usize| {
        if has_size || ty.is("java.util.Optional") { Observation::Sized(size) } else { Observation::NotNull }
    };
    Some(match seen {
        Observation::Unknown => return None,
        _ if ty.is_void() => return None,
        Observation::NotNull if !ty.is_reference() => return None,
        Observation::Array(parts) => match &**ty {
            Type::Array(element) if !parts.is_empty() && all(parts) && is_reifiable(element) => seen.clone(),
            _ => sized(parts.len()),
        },
        Observation::List(parts) | Observation::Set(parts) if parts.is_empty() && has_size || !all(parts) => {
            sized(parts.len())
        }
        Observation::Map(entries) if entries.is_empty() || !all(entries) || entries.len() > 1 && !has_size => {
            sized(entries.len())
        }
        Observation::Optional(content) if !all(content) => sized(content.len()),
        Observation::Calls(calls) => {
            let known =
                |one: &Observation| if is_expression(catalog, one) { one.clone() } else { Observation::Unknown };
            Observation::Calls(calls.iter().map(|arguments| arguments.iter().map(known).collect()).collect())
        }
        Observation::Sized(size) => sized(*size),
        Observation::Map(_)
        | Observation::List(_)
        | Observation::Set(_)
        | Observation::Printed(_)
        | Observation::Lines(_) => seen.clone(),
        _ if is_expression(catalog, seen) => seen.clone(),
        Observation::Instance(class) | Observation::Record(class, _)
            if ty.class_name() != Some(class) && can_name(catalog, class) =>
        {
            Observation::Instance(class.clone())
        }
        _ => Observation::NotNull,
    })
}

fn is_reifiable(ty: &Type) -> bool {
    matches!(ty, Type::Primitive(_) | Type::Class(..)) && ty.arguments().is_empty()
}

/// Whether an expression gives a value equal to the one observed.
fn is_expression(catalog: &Catalog, seen: &Observation) -> bool {
    match seen {
        Observation::Null | Observation::Literal(_) | Observation::Same(_) => true,
        Observation::Class(ty) => catalog.can_name(ty),
        Observation::Enum(class, _) | Observation::Parsed(class, _) => can_name(catalog, class),
        Observation::Record(class, parts) => {
            can_name(catalog, class) && parts.iter().all(|part| is_expression(catalog, part))
        }
        Observation::List(parts) | Observation::Optional(parts) => {
            parts.iter().all(|part| is_expression(catalog, part))
        }
        _ => false,
    }
}

fn can_name(catalog: &Catalog, class: &ClassName) -> bool {
    catalog.can_name(&Type::named(class.as_str()))
}

/// Whether it says more than that there is an object.
pub fn is_telling(seen: &Observation) -> bool {
    !matches!(seen, Observation::NotNull | Observation::Instance(_))
}

/// Whether a value that was never set would look the same.
pub fn is_blank(seen: &Observation) -> bool {
    match seen {
        Observation::Literal(Literal::Integer(_, value)) => *value == 0,
        Observation::Literal(Literal::Real(_, value)) => *value == 0.0,
        Observation::Literal(Literal::Text(text)) | Observation::Printed(text) => text.is_empty(),
        Observation::Calls(calls) => calls.is_empty(),
        other => matches!(other, Observation::Null | Observation::Sized(0)),
    }
}
