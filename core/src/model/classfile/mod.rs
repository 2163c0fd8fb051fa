//! Turns the bytes of a class file into what its source declared.

/// The first attribute that fits a pattern.
macro_rules! attribute {
    ($attributes:expr, $pattern:pat => $value:expr) => {
        $attributes.iter().find_map(|attribute| match &attribute.data {
            $pattern => Some($value),
            _ => None,
        })
    };
}

mod annotations;
mod constants;
mod members;
pub mod signature;

use anyhow::Result;
use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::{AccessFlags, ClassFile, ParseOptions};

use super::{Access, Class, ClassKind, ClassName, Nesting, Origin, Type};

/// `java/util/Map$Entry.class`
pub fn file_name(name: &ClassName) -> String {
    name.as_str().replace('.', "/") + ".class"
}

/// The oldest Java that runs this class file.
pub fn java_version(bytes: &[u8]) -> Option<u32> {
    match *bytes {
        [0xca, 0xfe, 0xba, 0xbe, _, _, high, low, ..] => u32::from(u16::from_be_bytes([high, low])).checked_sub(44),
        _ => None,
    }
}

pub fn parse(bytes: &[u8], origin: Origin) -> Result<Class> {
    let is_project = origin == Origin::Project;
    let file = cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(is_project))?;
    let attributes = &file.attributes;
    let (nesting, flags) = nesting_and_flags(&file);
    let kind = kind(&file, flags);
    let (type_parameters, supertypes) = generic_signature(attributes).and_then(signature::class).unwrap_or_else(|| {
        let names = file.super_class.iter().chain(&file.interfaces);
        (Vec::new(), names.map(|name| Type::Class(class_name(name), Vec::new())).collect())
    });
    let hidden_parameters = match nesting {
        _ if kind == ClassKind::Enum => 2,
        Nesting::Member { is_static: false, .. } => 1,
        _ => 0,
    };
    Ok(Class {
        name: class_name(&file.this_class),
        origin,
        kind,
        access: access(flags),
        nesting,
        is_abstract: flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE),
        is_sealed: attribute!(attributes, AttributeData::PermittedSubclasses(_) => ()).is_some(),
        is_final: flags.contains(AccessFlags::FINAL),
        is_synthetic: is_synthetic(flags, attributes),
        is_deprecated: is_deprecated(attributes),
        type_parameters,
        supertypes,
        fields: file.fields.iter().filter_map(members::field).collect(),
        methods: file.methods.iter().filter_map(|method| members::method(method, hidden_parameters)).collect(),
        annotations: annotations::names(attributes),
        constants: if is_project { constants::literals(&file) } else { Vec::new() },
        references: if is_project { constants::references(&file) } else { Vec::new() },
        source_file: attribute!(attributes, AttributeData::SourceFile(name) => name.to_string()),
    })
}

/// A nested class's own flags are widened for the JVM; those of the source are in its `InnerClasses` entry.
fn nesting_and_flags(file: &ClassFile) -> (Nesting, AccessFlags) {
    let entry = attribute!(file.attributes, AttributeData::InnerClasses(entries) => entries)
        .and_then(|entries| entries.iter().find(|entry| *entry.inner_class_info == *file.this_class));
    let flags = AccessFlags::from_bits_truncate(entry.map_or(file.access_flags.bits(), |own| own.access_flags.bits()));
    let enclosing = attribute!(file.attributes, AttributeData::EnclosingMethod { class_name, .. } => class_name);
    let nesting = match (enclosing, entry.and_then(|own| own.outer_class_info.as_ref())) {
        (Some(outer), _) => Nesting::Local { outer: class_name(outer) },
        (None, Some(outer)) => {
            Nesting::Member { outer: class_name(outer), is_static: flags.contains(AccessFlags::STATIC) }
        }
        (None, None) => Nesting::TopLevel,
    };
    (nesting, flags)
}

fn kind(file: &ClassFile, flags: AccessFlags) -> ClassKind {
    match file.super_class.as_deref() {
        _ if flags.contains(AccessFlags::ANNOTATION) => ClassKind::Annotation,
        _ if flags.contains(AccessFlags::INTERFACE) => ClassKind::Interface,
        Some("java/lang/Enum") => ClassKind::Enum,
        Some("java/lang/Record") => ClassKind::Record,
        _ => ClassKind::Class,
    }
}

fn class_name(internal_name: &str) -> ClassName {
    ClassName::new(&internal_name.replace('/', "."))
}

fn access(flags: AccessFlags) -> Access {
    if flags.contains(AccessFlags::PUBLIC) {
        Access::Public
    } else if flags.contains(AccessFlags::PROTECTED) {
        Access::Protected
    } else if flags.contains(AccessFlags::PRIVATE) {
        Access::Private
    } else {
        Access::Package
    }
}

fn generic_signature<'a>(attributes: &'a [AttributeInfo]) -> Option<&'a str> {
    attribute!(attributes, AttributeData::Signature(text) => &**text)
}

fn is_synthetic(flags: AccessFlags, attributes: &[AttributeInfo]) -> bool {
    flags.contains(AccessFlags::SYNTHETIC) || attribute!(attributes, AttributeData::Synthetic => ()).is_some()
}

fn is_deprecated(attributes: &[AttributeInfo]) -> bool {
    attribute!(attributes, AttributeData::Deprecated => ()).is_some()
}
