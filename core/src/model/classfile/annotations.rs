//! Reads annotations, whether they stand on a declaration or on its type.

use cafebabe::attributes::{self, AnnotationElementValue, AttributeData, AttributeInfo, TypeAnnotationTarget};
use cafebabe::descriptors::FieldType;

use super::class_name;
use crate::model::{Annotation, ClassName, Constant};

pub fn names(attributes: &[AttributeInfo]) -> Vec<ClassName> {
    declared(attributes).filter_map(read).map(|annotation| annotation.name).collect()
}

pub fn of_field(attributes: &[AttributeInfo]) -> Vec<Annotation> {
    let on_type = on_type(attributes, |target| matches!(target, TypeAnnotationTarget::Empty));
    declared(attributes).chain(on_type).filter_map(read).collect()
}

/// For the last `count` parameters; empty if none has any.
pub fn of_parameters(attributes: &[AttributeInfo], count: usize) -> Vec<Vec<Annotation>> {
    let of_one = |index: usize| -> Vec<Annotation> {
        let lists = attributes.iter().filter_map(|attribute| match &attribute.data {
            AttributeData::RuntimeVisibleParameterAnnotations(all)
            | AttributeData::RuntimeInvisibleParameterAnnotations(all) => {
                all.get((all.len() + index).checked_sub(count)?)
            }
            _ => None,
        });
        let is_its = |target: &_| matches!(target, TypeAnnotationTarget::FormalParameter { index: at } if usize::from(*at) == index);
        lists.flat_map(|list| &list.annotations).chain(on_type(attributes, is_its)).filter_map(read).collect()
    };
    let all: Vec<_> = (0..count).map(of_one).collect();
    if all.iter().all(Vec::is_empty) { Vec::new() } else { all }
}

fn declared<'a>(attributes: &'a [AttributeInfo<'a>]) -> impl Iterator<Item = &'a attributes::Annotation<'a>> {
    attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::RuntimeVisibleAnnotations(all) | AttributeData::RuntimeInvisibleAnnotations(all) => &all[..],
        _ => &[],
    })
}

/// Without those on a type argument or an array's element.
fn on_type<'a>(
    attributes: &'a [AttributeInfo<'a>],
    is_wanted: impl Fn(&TypeAnnotationTarget) -> bool,
) -> impl Iterator<Item = &'a attributes::Annotation<'a>> {
    let all = attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::RuntimeVisibleTypeAnnotations(all) | AttributeData::RuntimeInvisibleTypeAnnotations(all) => {
            &all[..]
        }
        _ => &[],
    });
    all.filter(move |one| one.target_path.is_empty() && is_wanted(&one.target_type)).map(|one| &one.annotation)
}

fn read(annotation: &attributes::Annotation) -> Option<Annotation> {
    let FieldType::Object(name) = &annotation.type_descriptor.field_type else { return None };
    let values = annotation.elements.iter().filter_map(|element| {
        let value = match &element.value {
            AnnotationElementValue::IntConstant(value) | AnnotationElementValue::BooleanConstant(value) => {
                Constant::Integer((*value).into())
            }
            AnnotationElementValue::LongConstant(value) => Constant::Integer(*value),
            AnnotationElementValue::StringConstant(text) => Constant::Text(text.to_string()),
            _ => return None,
        };
        Some((element.name.to_string(), value))
    });
    Some(Annotation { name: class_name(name), values: values.collect() })
}
