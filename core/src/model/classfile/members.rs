//! Reads fields and methods, without what the compiler added.

use std::sync::Arc;

use cafebabe::attributes::AttributeData;
use cafebabe::descriptors::{FieldDescriptor, FieldType};
use cafebabe::{AccessFlags, FieldInfo, MethodInfo};

use super::{access, annotations, class_name, generic_signature, is_deprecated, is_synthetic, signature};
use crate::model::{Field, Method, Type};

pub fn field(info: &FieldInfo) -> Option<Field> {
    let flags = AccessFlags::from_bits_truncate(info.access_flags.bits());
    if is_synthetic(flags, &info.attributes) {
        return None;
    }
    let generic = generic_signature(&info.attributes).and_then(signature::field);
    Some(Field {
        name: Arc::from(&*info.name),
        ty: generic.or_else(|| signature::field(&info.descriptor.to_string()))?,
        access: access(flags),
        is_static: flags.contains(AccessFlags::STATIC),
        is_final: flags.contains(AccessFlags::FINAL),
        is_deprecated: is_deprecated(&info.attributes),
        annotations: annotations::of_field(&info.attributes),
    })
}

/// The compiler puts `hidden_parameters` in front of those of each constructor.
pub fn method(info: &MethodInfo, hidden_parameters: usize) -> Option<Method> {
    let flags = AccessFlags::from_bits_truncate(info.access_flags.bits());
    if info.name == "<clinit>" || flags.contains(AccessFlags::BRIDGE) || is_synthetic(flags, &info.attributes) {
        return None;
    }
    let is_static = flags.contains(AccessFlags::STATIC);
    let descriptor = info.descriptor.to_string();
    let hidden = if info.name == "<init>" { hidden_parameters } else { 0 };
    let written = info.descriptor.parameters.len().checked_sub(hidden)?;

    // Compilers differ on whether a generic signature lists the hidden parameters.
    let mut signature = generic_signature(&info.attributes)
        .and_then(signature::method)
        .filter(|generic| (written..=written + hidden).contains(&generic.parameters.len()))
        .or_else(|| signature::method(&descriptor))?;
    signature.parameters.drain(..signature.parameters.len().checked_sub(written)?);
    if signature.throws.is_empty() {
        let names = attribute!(info.attributes, AttributeData::Exceptions(names) => names).into_iter().flatten();
        signature.throws = names.map(|name| Type::Class(class_name(name), Vec::new())).collect();
    }
    Some(Method {
        name: Arc::from(&*info.name),
        descriptor: descriptor.into(),
        access: access(flags),
        is_static,
        is_abstract: flags.contains(AccessFlags::ABSTRACT),
        is_varargs: flags.contains(AccessFlags::VARARGS),
        is_deprecated: is_deprecated(&info.attributes),
        type_parameters: signature.type_parameters,
        parameters: signature.parameters,
        parameter_names: declared_names(info, written)
            .or_else(|| debug_names(info, is_static, hidden))
            .unwrap_or_default(),
        returns: signature.returns,
        throws: signature.throws,
        annotations: annotations::names(&info.attributes),
        parameter_annotations: annotations::of_parameters(&info.attributes, written),
    })
}

fn declared_names(info: &MethodInfo, written: usize) -> Option<Vec<Arc<str>>> {
    let entries = attribute!(info.attributes, AttributeData::MethodParameters(entries) => entries)?;
    entries[entries.len().checked_sub(written)?..].iter().map(|entry| entry.name.as_deref().map(Arc::from)).collect()
}

fn debug_names(info: &MethodInfo, is_static: bool, hidden: usize) -> Option<Vec<Arc<str>>> {
    let code = attribute!(info.attributes, AttributeData::Code(code) => code)?;
    let locals = attribute!(code.attributes, AttributeData::LocalVariableTable(locals) => locals)?;
    let slots = info.descriptor.parameters.iter().scan(usize::from(!is_static), |next, parameter| {
        let slot = *next;
        *next += slot_count(parameter);
        Some(slot)
    });
    let local_in = |slot| locals.iter().find(|local| local.start_pc == 0 && usize::from(local.index) == slot);
    slots.skip(hidden).map(|slot| local_in(slot).map(|local| Arc::from(&*local.name))).collect()
}

fn slot_count(parameter: &FieldDescriptor) -> usize {
    if parameter.dimensions == 0 && matches!(parameter.field_type, FieldType::Long | FieldType::Double) { 2 } else { 1 }
}
