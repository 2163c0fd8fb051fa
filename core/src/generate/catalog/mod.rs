//! What a test of one class can name, build and call. Everything is worked out on first use.

mod access;
mod calls;
mod ground;
mod jdk;
mod op;
mod producers;
mod stubs;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use op::{Op, OpKind, Stubbed, Ty};
pub use producers::Producer;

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
    returning: producers::ByResult,
    types: RefCell<FxHashMap<Type, Ty>>,
    assignable: RefCell<FxHashMap<(u32, u32), bool>>,
    producers: RefCell<FxHashMap<u32, Weighted<Producer>>>,
    methods: RefCell<FxHashMap<u32, Weighted<Rc<Op>>>>,
    op_count: Cell<usize>,
}

impl<'a> Catalog<'a> {
    pub fn new(program: &'a Program, target: Arc<Class>) -> Catalog<'a> {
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
            returning: producers::index_by_result(program),
            types: RefCell::default(),
            assignable: RefCell::default(),
            producers: RefCell::default(),
            methods: RefCell::default(),
            op_count: Cell::new(0),
        }
    }

    pub fn ty(&self, java: &Type) -> Ty {
        let mut types = self.types.borrow_mut();
        if let Some(known) = types.get(java) {
            return known.clone();
        }
        let ty = Ty { id: types.len() as u32, java: Rc::new(java.clone()) };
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
            recipe: None,
            record: op::Record::default(),
        }
    }
}
