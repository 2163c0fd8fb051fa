//! The type through which a new object is used.

use std::sync::Arc;

use super::allocation::{Allocation, Place, Receiver};
use crate::model::{Class, ClassName, Method, Nesting, Program, Type, signature};

pub struct Usage {
    /// As in "variable lines".
    pub words: String,
    pub declared: Type,
    /// For an argument, what the callee's overloads take in its place.
    pub rivals: Vec<ClassName>,
}

/// `None` where the compiler infers the type, or the object is used in some other way.
pub fn of(program: &Program, allocation: &Allocation) -> Option<Usage> {
    let plain = |words, declared| Some(Usage { words, declared, rivals: Vec::new() });
    let Allocation { place, receiver, .. } = allocation;
    match receiver {
        Receiver::Unknown => None,
        Receiver::Variable { name, .. } => plain(format!("variable {name}"), type_of(program, receiver)?),
        Receiver::Field { name, .. } => plain(format!("field {name}"), type_of(program, receiver)?),
        Receiver::Result if place.is_in_lambda() => {
            let returns = signature::method(&place.descriptor)?.returns;
            // The lambda's type may have been inferred from this very object.
            plain("result of a lambda".to_owned(), returns).filter(|one| !one.declared.is(allocation.class.as_str()))
        }
        Receiver::Result => {
            let Place { class, method, descriptor, .. } = place;
            plain(format!("result of {method}"), find(program, class, method, descriptor)?.1.returns)
        }
        Receiver::Argument { owner, method, descriptor, index, target } => {
            let (class, callee) = find(program, owner, method, descriptor)?;
            argument(program, owner, (&class, &callee), *index, target)
        }
    }
}

fn argument(
    program: &Program,
    owner: &ClassName,
    (class, callee): (&Class, &Method),
    index: usize,
    target: &Receiver,
) -> Option<Usage> {
    if callee.is_constructor() && matches!(class.nesting, Nesting::Local { .. }) {
        return None;
    }
    let hidden = signature::method(&callee.descriptor)?.parameters.len().checked_sub(callee.parameters.len())?;
    let index = index.checked_sub(hidden)?;
    let seen_as = type_of(program, target).and_then(|target| program.as_supertype(&target, &class.name));
    let mut bindings = seen_as.map(|seen_as| class.bindings(&seen_as)).unwrap_or_default();
    bindings.retain(|(name, _)| callee.type_parameters.iter().all(|own| own.name != *name));

    let mut rivals = Vec::new();
    for class in program.ancestors(owner).iter().filter_map(|name| program.class(name)) {
        let is_rival = |other: &&Method| other.name == callee.name && other.parameters.len() == callee.parameters.len();
        let erased = class.methods.iter().filter(is_rival).map(|other| other.erased_parameters(&class.type_parameters));
        rivals.extend(erased.filter_map(|parameters| parameters[index].class_name().cloned()));
    }
    let name =
        if callee.is_constructor() { format!("new {}", program.source_name(owner)) } else { callee.name.to_string() };
    Some(Usage {
        words: format!("argument of {name}"),
        declared: callee.parameters[index].substitute(&bindings),
        rivals,
    })
}

fn type_of(program: &Program, holder: &Receiver) -> Option<Type> {
    match holder {
        Receiver::Variable { signature: text, .. } => signature::field(text),
        Receiver::Field { owner, name } => program.ancestors(owner).iter().find_map(|class| {
            Some(program.class(class)?.fields.iter().find(|field| *field.name == **name)?.ty.clone())
        }),
        _ => None,
    }
}

fn find(program: &Program, owner: &ClassName, name: &str, descriptor: &str) -> Option<(Arc<Class>, Method)> {
    program.ancestors(owner).iter().filter_map(|class| program.class(class)).find_map(|class| {
        let method = class.methods.iter().find(|method| *method.name == *name && *method.descriptor == *descriptor)?;
        Some((class.clone(), method.clone()))
    })
}
