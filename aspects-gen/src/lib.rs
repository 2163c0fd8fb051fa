//! Contracts in; AspectJ sources, `aop.xml` and Randoop's specifications out. It reads no English and touches no file.

mod aspect;
mod randoop;

pub use aspect::{MARK, SourceFile, sources};
pub use randoop::specifications;
use serde::Serialize;

/// In conditions, the object that is called.
pub const RECEIVER: &str = "self";
/// In postconditions, what was returned.
pub const RESULT: &str = "result";

/// The documented members of one class. Types and conditions are Java, valid in the class's package.
#[derive(Debug, Clone, Serialize)]
pub struct Class {
    /// Empty for the default package.
    pub package: String,
    /// As `Class.getName` gives it.
    pub binary_name: String,
    pub name: String,
    pub members: Vec<Member>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Member {
    /// `new` for a constructor.
    pub name: String,
    /// AspectJ's patterns for it, and for the declarations that it overrides.
    pub signatures: Vec<String>,
    pub has_receiver: bool,
    pub parameters: Vec<Parameter>,
    /// The wrapper, for a primitive.
    pub result: String,
    /// The parameters on which a condition calls a method.
    pub asked: Vec<String>,
    pub promises: Vec<Promise>,
    pub preconditions: Vec<Precondition>,
    pub postconditions: Vec<Postcondition>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Parameter {
    pub name: String,
    pub ty: String,
    /// As `Class.getName` gives it.
    pub binary_type: String,
    /// Whether an overridden declaration takes a wider type. AspectJ would not bind null to the narrow one.
    pub is_narrowed: bool,
}

/// A `@throws` tag.
#[derive(Debug, Clone, Serialize)]
pub struct Promise {
    pub sentence: String,
    pub exception: String,
    pub binary_exception: String,
    pub guard: Option<String>,
    /// If not, the exception is also allowed where the guard is false.
    pub is_complete: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Precondition {
    pub sentence: String,
    pub condition: String,
    /// The promises, by index, whose guard makes a call fair that breaks the condition.
    pub overruled_by: Vec<usize>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Postcondition {
    pub sentence: String,
    pub guard: String,
    pub property: String,
}

/// The name under which a parameter can stand in an aspect.
pub fn variable(name: &str) -> String {
    const TAKEN: [&str; 22] = [
        RECEIVER,
        RESULT,
        "call",
        "undecided",
        "java",
        "javax",
        "org",
        "com",
        "net",
        "dev",
        "io",
        "after",
        "args",
        "around",
        "aspect",
        "before",
        "declare",
        "pointcut",
        "privileged",
        "proceed",
        "target",
        "within",
    ];
    let is_ours = name.strip_prefix("due").is_some_and(|number| number.parse::<usize>().is_ok());
    if TAKEN.contains(&name) || is_ours || name.starts_with("thisJoinPoint") { format!("{name}_") } else { name.into() }
}
