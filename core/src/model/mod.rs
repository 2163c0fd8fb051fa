//! The program model: types and members from class files; names, spans and literals from sources.

mod class;
mod classfile;
mod classpath;
mod generics;
mod hierarchy;
mod members;
mod memo;
mod program;
mod project;
mod select;
pub mod source;
mod spelling;
#[cfg(test)]
mod tests;
mod types;

pub use class::{Access, Annotation, Class, ClassKind, Constant, Field, Method, Nesting, Origin, TypeParameter};
pub use classfile::signature;
pub use generics::Bindings;
pub use members::MemberOf;
pub use program::Program;
pub use select::{class_globs, fits_glob};
pub use spelling::spelling;
pub use types::{ClassName, Primitive, Type, Wildcard};

const OBJECT: &str = "java.lang.Object";
