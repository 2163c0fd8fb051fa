//! Operations with every type variable filled in.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::jdk::{CONTAINERS, Recipe};
use super::{Limit, Ty};
use crate::contract::Contract;
use crate::model::{Class, ClassKind, Method, Nesting};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OpKind {
    New,
    Static,
    Instance,
    Constant,
    /// The empty constructor of a JDK collection; its inputs are the types of an element.
    Container,
    /// A lambda or anonymous class; its inputs are an answer for each abstract method, then the constructor's.
    Stub,
    Read,
    /// Sets an instance field.
    Assign,
    /// Of an array.
    FirstElement,
    /// A bare constructor, after which Mockito sets a field for each input.
    Injected,
    /// The test's `@TempDir`.
    Scratch,
    /// Its name is that of the collaborator it stands for, if any.
    Mock,
    /// About one method of the mock that is its first input.
    OnMock(Mocking),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mocking {
    /// Its other inputs, one after the other.
    Returns,
    /// Returns the argument with this index.
    Echoes(u8),
    Throws,
    /// Gives the arguments of each call so far.
    Calls,
    /// Gives the argument with this index of the only call.
    Captured(u8),
}

/// A method that a stub or a mock answers.
#[derive(Debug, Clone)]
pub struct Stubbed {
    pub method: Method,
    pub parameters: Vec<Ty>,
    pub names: Vec<Arc<str>>,
}

pub struct Op {
    pub id: usize,
    pub kind: OpKind,
    /// Where it is declared.
    pub class: Arc<Class>,
    pub name: Arc<str>,
    pub descriptor: Arc<str>,
    /// Its index among the class's methods, unless it is a field or stubs an interface.
    pub(super) method: Option<usize>,
    /// The receiver or outer instance, if any, then the parameters.
    pub inputs: Vec<Ty>,
    /// The nearest type that a test can name.
    pub result: Ty,
    pub stubbed: Vec<Stubbed>,
    pub mocked: Option<Stubbed>,
    /// The fields that are injected, each as `class#name`.
    pub injected: Vec<String>,
    /// By input, the op that should make it. Shorter than the inputs if the rest has none.
    pub sources: Vec<Option<Rc<Op>>>,
    /// By argument; empty if none has any.
    pub limits: Vec<Limit>,
    /// Only if its Javadoc states a condition.
    pub contract: Option<Contract>,
    /// The names of the methods that a sequence with this op must call too.
    pub required_calls: Vec<Arc<str>>,
    /// Whether its use alone may explain a crash: it says so, is a stand-in or internal, or leaves fields unset.
    pub is_hazardous: bool,
    /// Whether it stands for what a container does before any call.
    pub is_wiring: bool,
    pub recipe: Option<&'static Recipe>,
    pub record: Record,
}

/// How calls of an op have gone so far.
#[derive(Default)]
pub struct Record {
    pub returned: Cell<u32>,
    pub failed: Cell<u32>,
    /// Calls that blocked or killed the worker, each of which costs thousands of others.
    pub stalled: Cell<u32>,
}

impl Record {
    pub fn success_rate(&self) -> f32 {
        (self.returned.get() + 1) as f32 / (self.returned.get() + self.failed.get() + 1) as f32
    }

    pub fn is_banned(&self) -> bool {
        self.stalled.get() >= if self.returned.get() == 0 { 2 } else { 4 }
    }
}

impl Op {
    pub fn method(&self) -> Option<&Method> {
        self.method.map(|index| &self.class.methods[index])
    }

    pub fn declaration_order(&self) -> usize {
        self.method.unwrap_or(0)
    }

    pub fn has_receiver(&self) -> bool {
        let is_inner = matches!(self.class.nesting, Nesting::Member { is_static: false, .. });
        match self.kind {
            OpKind::New => is_inner,
            kind => matches!(
                kind,
                OpKind::Instance | OpKind::Read | OpKind::Assign | OpKind::FirstElement | OpKind::OnMock(_)
            ),
        }
    }

    /// The index of the first input that stands between the call's parentheses.
    pub fn first_argument(&self) -> usize {
        usize::from(self.has_receiver()) + self.stubbed.len()
    }

    /// Whether calling it is pointless unless the result is used.
    pub fn builds_only(&self) -> bool {
        !matches!(self.kind, OpKind::Instance | OpKind::Static | OpKind::Assign | OpKind::OnMock(_))
    }

    /// Whether it runs code that a test can be about.
    pub fn can_be_act(&self) -> bool {
        matches!(self.kind, OpKind::New | OpKind::Static | OpKind::Instance | OpKind::Stub)
    }

    /// Whether the input is the array of a variable number of arguments.
    pub fn takes_rest_at(&self, index: usize) -> bool {
        index + 1 == self.inputs.len() && self.method().is_some_and(|method| method.is_varargs)
    }

    pub fn is_deprecated(&self) -> bool {
        let field = || self.class.fields.iter().any(|field| field.name == self.name && field.is_deprecated);
        self.class.is_deprecated || self.method().map_or_else(field, |method| method.is_deprecated)
    }

    /// How much a call weighs on a reader, where a literal weighs one.
    pub fn size(&self) -> u8 {
        let is_own = self.result.class_name() == Some(&self.class.name);
        let usual = match self.kind {
            OpKind::Container => {
                3 + CONTAINERS.iter().take_while(|(name, _)| *name != self.class.name.as_str()).count().min(4) as u8
            }
            OpKind::Constant if self.class.kind != ClassKind::Enum => 9,
            OpKind::New if self.method().is_some_and(|one| one.access < self.class.access) => 14,
            OpKind::Constant | OpKind::New | OpKind::Injected | OpKind::Scratch => 7,
            OpKind::Mock if self.name.is_empty() => 16,
            OpKind::Mock | OpKind::OnMock(Mocking::Echoes(_)) => 1,
            OpKind::Static if !is_own => 11,
            OpKind::Stub => 3 + 5 * self.stubbed.len().max(1) as u8,
            _ => 8,
        };
        usual + if self.is_deprecated() { 30 } else { 0 }
    }

    pub fn is_same_member(&self, other: &Op) -> bool {
        self.name == other.name && self.descriptor == other.descriptor && self.class.name == other.class.name
    }
}

impl PartialEq for Op {
    fn eq(&self, other: &Op) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.class.name.local(), self.name)
    }
}
