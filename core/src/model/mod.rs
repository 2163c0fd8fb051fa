//! The program model: types and members from class files; names, spans and literals from sources.

mod class;
pub mod source;
mod types;

pub use class::{Access, Class, ClassKind, Constant, Field, Method, Nesting, Origin, TypeParameter};
pub use types::{ClassName, Primitive, Type, Wildcard};
