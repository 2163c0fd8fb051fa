//! Finds the bytes of a class file in the JDK or in a dependency, by a name such as `java/util/List.class`.

mod archive;
mod jdk;
mod jimage;
mod library;

pub use jdk::Jdk;
pub use library::Library;

/// Far above any real class file; a damaged size field must not exhaust memory.
const MAX_FILE_BYTES: u64 = 64 << 20;
