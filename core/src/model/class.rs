//! What a class file declares.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ClassName, Type};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub name: ClassName,
    pub origin: Origin,
    pub kind: ClassKind,
    /// As declared in the source, also for a nested class.
    pub access: Access,
    pub nesting: Nesting,
    /// True for interfaces too.
    pub is_abstract: bool,
    pub is_sealed: bool,
    pub is_final: bool,
    pub is_synthetic: bool,
    pub is_deprecated: bool,
    pub type_parameters: Vec<TypeParameter>,
    /// The superclass, if any, then the interfaces.
    pub supertypes: Vec<Type>,
    /// In declaration order, without synthetic ones.
    pub fields: Vec<Field>,
    /// In declaration order, with constructors (`<init>`), without synthetic ones, bridges and `<clinit>`.
    pub methods: Vec<Method>,
    pub annotations: Vec<ClassName>,
    /// The strings and numbers that its code and constants hold. Filled for the project's classes only.
    pub constants: Vec<Constant>,
    /// The classes that its code names. Filled for the project's classes only.
    pub references: Vec<ClassName>,
    pub source_file: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Project,
    Dependency,
    Jdk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    Private,
    Package,
    Protected,
    Public,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nesting {
    TopLevel,
    /// A member class; unless it is static, its constructors take the outer instance first.
    Member {
        outer: ClassName,
        is_static: bool,
    },
    /// Local or anonymous: no test can name it.
    Local {
        outer: ClassName,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TypeParameter {
    pub name: Arc<str>,
    /// Empty where the only bound is `Object`.
    pub bounds: Vec<Type>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: Arc<str>,
    pub ty: Type,
    pub access: Access,
    pub is_static: bool,
    pub is_final: bool,
    pub is_deprecated: bool,
    pub annotations: Vec<Annotation>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Annotation {
    pub name: ClassName,
    /// The strings, whole numbers and booleans that were given.
    pub values: Vec<(String, Constant)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub name: Arc<str>,
    /// As in the class file: `(ILjava/lang/String;)V`.
    pub descriptor: Arc<str>,
    pub access: Access,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_varargs: bool,
    pub is_deprecated: bool,
    pub type_parameters: Vec<TypeParameter>,
    /// As written in the source: without an outer instance or an enum's name and ordinal.
    pub parameters: Vec<Type>,
    /// From the class file's debug or parameter tables; empty if it has none.
    pub parameter_names: Vec<Arc<str>>,
    /// For each parameter; empty if none has any.
    pub parameter_annotations: Vec<Vec<Annotation>>,
    pub returns: Type,
    pub throws: Vec<Type>,
    pub annotations: Vec<ClassName>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    Integer(i64),
    Real(f64),
    Text(String),
}

impl Method {
    pub fn is_constructor(&self) -> bool {
        &*self.name == "<init>"
    }
}
