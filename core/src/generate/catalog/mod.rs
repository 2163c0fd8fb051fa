//! What a test of one class can name, build and call. Everything is worked out on first use.

mod access;
mod calls;
mod fields;
mod files;
mod ground;
mod jdk;
mod jdk_values;
mod limits;
mod mocks;
mod op;
mod producers;
mod queries;
mod stubs;
mod supplies;
mod ty;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use jdk::Recipe;
pub use limits::Limit;
pub use mocks::Mocked;
pub use op::{Mocking, Op, OpKind, Stubbed};
pub use producers::Producer;
pub use queries::{applied, is_query};
pub use supplies::Supplies;
pub use ty::Ty;

use crate::model::{Class, ClassName, Program, Type};

/// Choices with their weights.
pub type Weighted<T> = Rc<[(T, f32)]>;

pub struct Catalog<'a> {
    pub program: &'a Program,
    pub target: Arc<Class>,
    /// The target and the classes nested in it.
    pub family: Vec<Arc<Class>>,
    /// The classes that the family's code names.
    pub neighbours: Vec<ClassName>,
    pub supplies: &'a Supplies,
    types: RefCell<FxHashMap<Type, Ty>>,
    assignable: RefCell<FxHashMap<(u32, u32), bool>>,
    producers: RefCell<FxHashMap<u32, Weighted<Producer>>>,
    methods: RefCell<FxHashMap<u32, Weighted<Rc<Op>>>>,
    queries: RefCell<FxHashMap<u32, Rc<[queries::Query]>>>,
    mocks: RefCell<FxHashMap<(String, u32), Rc<Op>>>,
    mocked: RefCell<FxHashMap<u32, Vec<Rc<Mocked>>>>,
    named_ops: RefCell<FxHashMap<String, Option<Rc<Op>>>>,
    /// By package.
    null_marked: RefCell<FxHashMap<String, bool>>,
    op_count: Cell<usize>,
}

impl<'a> Catalog<'a> {
    pub fn new(supplies: &'a Supplies, target: Arc<Class>) -> Catalog<'a> {
        let program = &supplies.program;
        let nested = format!("{}$", target.name);
        let in_family = |class: &&Arc<Class>| class.name == target.name || class.name.as_str().starts_with(&nested);
        let family: Vec<_> = program.project_classes().iter().filter(in_family).cloned().collect();
        let mut neighbours: Vec<_> = family.iter().flat_map(|class| class.references.clone()).collect();
        neighbours.sort();
        neighbours.dedup();
        Catalog {
            program,
            target,
            family,
            neighbours,
            supplies,
            types: RefCell::default(),
            assignable: RefCell::default(),
            producers: RefCell::default(),
            methods: RefCell::default(),
            queries: RefCell::default(),
            mocks: RefCell::default(),
            mocked: RefCell::default(),
            named_ops: RefCell::default(),
            null_marked: RefCell::default(),
            op_count: Cell::new(0),
        }
    }

    pub fn ty(&self, java: &Type) -> Ty {
        if let Some(known) = self.types.borrow().get(java) {
            return known.clone();
        }
        let element = if let Type::Array(element) = java { Some(Rc::new(self.ty(element))) } else { None };
        let mut types = self.types.borrow_mut();
        let ty = Ty { id: types.len() as u32, java: Rc::new(java.clone()), element };
        types.insert(java.clone(), ty.clone());
        ty
    }

    pub fn is_assignable(&self, from: &Ty, to: &Ty) -> bool {
        let decide = || from.is_reference() && self.program.is_assignable(from, to);
        from == to || *self.assignable.borrow_mut().entry((from.id, to.id)).or_insert_with(decide)
    }

    pub fn class_of(&self, ty: &Type) -> Option<Arc<Class>> {
        self.program.class(ty.class_name()?)
    }

    pub fn is_in_family(&self, name: &ClassName) -> bool {
        self.family.iter().any(|class| class.name == *name)
    }

    /// Whether a call on it may be one of the family's own methods.
    pub fn concerns_family(&self, class: &Class) -> bool {
        self.family.iter().any(|own| self.program.is_subclass(&own.name, &class.name))
    }

    fn cached<T>(
        cache: &RefCell<FxHashMap<u32, Weighted<T>>>,
        ty: &Ty,
        compute: impl FnOnce() -> Vec<(T, f32)>,
    ) -> Weighted<T> {
        let known = cache.borrow().get(&ty.id).cloned();
        known.unwrap_or_else(|| {
            let computed: Weighted<T> = compute().into();
            cache.borrow_mut().insert(ty.id, computed.clone());
            computed
        })
    }

    /// So that the worker hears of each op once.
    fn memoised(&self, key: String, make: impl FnOnce() -> Option<Rc<Op>>) -> Option<Rc<Op>> {
        let known = self.named_ops.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = make();
            self.named_ops.borrow_mut().insert(key, made.clone());
            made
        })
    }

    /// An op without inputs, for the caller to complete.
    fn blank_op(&self, kind: OpKind, class: &Arc<Class>, name: &str, result: &Type) -> Op {
        Op {
            id: self.op_count.replace(self.op_count.get() + 1),
            kind,
            class: class.clone(),
            name: name.into(),
            descriptor: "()V".into(),
            method: None,
            inputs: Vec::new(),
            result: self.ty(&self.nearest_nameable(result)),
            stubbed: Vec::new(),
            mocked: None,
            injected: Vec::new(),
            sources: Vec::new(),
            limits: Vec::new(),
            contract: None,
            required_calls: Vec::new(),
            is_hazardous: kind == OpKind::Stub,
            is_wiring: false,
            recipe: None,
            record: op::Record::default(),
        }
    }
}
