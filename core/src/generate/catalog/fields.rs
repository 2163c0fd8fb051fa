//! The instance fields that a test reads or sets, and those that a container would inject.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::{Catalog, Op, OpKind, Ty};
use crate::model::{Access, Class, Field, Method, Origin, Type};

const INJECTIONS: &[&str] = &["Autowired", "Inject", "Resource", "EJB", "PersistenceContext"];
const SETTINGS: &[&str] = &["Value", "ConfigProperty"];

fn is_marked(field: &Field, marks: &[&str]) -> bool {
    field.annotations.iter().any(|one| marks.contains(&one.name.local()))
}

pub fn asks_for_injection(method: &Method) -> bool {
    method.annotations.iter().any(|name| INJECTIONS.contains(&name.local()))
}

impl Catalog<'_> {
    /// Own and inherited ones, each with its class and its type as seen from `ty`.
    fn fields_of(&self, ty: &Type) -> Vec<(Arc<Class>, Field)> {
        let parent = |class: &Arc<Class>| self.class_of(class.supertypes.first()?);
        let classes = std::iter::successors(self.class_of(ty), parent).take_while(|class| class.origin != Origin::Jdk);
        let fields = classes.flat_map(|class| {
            let bindings =
                self.program.as_supertype(ty, &class.name).map(|seen| class.bindings(&seen)).unwrap_or_default();
            let own = class.fields.iter().filter(|field| !field.is_static);
            own.map(|field| (class.clone(), Field { ty: field.ty.substitute(&bindings), ..field.clone() }))
                .collect_vec()
        });
        fields.filter(|(_, field)| self.can_name(&field.ty)).unique_by(|(_, field)| field.name.clone()).collect()
    }

    /// Fields that are open only to their package are their class's own business, unless the class is too.
    fn is_api(&self, class: &Class, field: &Field) -> bool {
        self.can_use(field.access, class) && (field.access == Access::Public || class.access != Access::Public)
    }

    pub(super) fn reads(&self, ty: &Ty) -> Vec<Rc<Op>> {
        let open = self.fields_of(ty).into_iter().filter(|(class, field)| self.is_api(class, field));
        open.map(|(class, field)| {
            Rc::new(Op { inputs: vec![ty.clone()], ..self.blank_op(OpKind::Read, &class, &field.name, &field.ty) })
        })
        .collect()
    }

    /// Spring's test support sets the private ones that Mockito does not inject.
    pub(super) fn assignments(&self, ty: &Ty) -> Vec<Rc<Op>> {
        let injected =
            self.injection(ty).map(|op| op.sources.iter().flatten().map(|mock| mock.name.clone()).collect_vec());
        let is_settable = |(class, field): &(Arc<Class>, Field)| {
            let is_left = is_marked(field, SETTINGS)
                || is_marked(field, INJECTIONS) && !injected.iter().flatten().contains(&field.name);
            let is_reachable = self.can_use(field.access, class) || self.supplies.has_spring_test;
            !field.is_final && (self.is_api(class, field) || is_left && is_reachable)
        };
        let assignment = |(class, field): (Arc<Class>, Field)| {
            let mock = is_marked(&field, INJECTIONS).then(|| self.mock_op(&field.ty, &field.name)).flatten();
            let (inputs, sources) = (vec![ty.clone(), self.ty(&field.ty)], vec![None, mock]);
            let is_wiring = is_marked(&field, SETTINGS) || is_marked(&field, INJECTIONS);
            Rc::new(Op {
                inputs,
                sources,
                is_wiring,
                ..self.blank_op(OpKind::Assign, &class, &field.name, &Type::Void)
            })
        };
        self.fields_of(ty).into_iter().filter(is_settable).map(assignment).collect()
    }

    /// Whether one of its fields or constructors asks for injection.
    pub fn is_injected(&self, class: &Class) -> bool {
        class.methods.iter().any(asks_for_injection) || class.fields.iter().any(|field| is_marked(field, INJECTIONS))
    }

    /// `@InjectMocks`, for a class whose only constructor is bare and whose fields are injected.
    pub(super) fn injection(&self, ty: &Type) -> Option<Rc<Op>> {
        let class = self.class_of(ty).filter(|class| class.name == self.target.name && !class.is_abstract)?;
        let index = class.methods.iter().positions(|method| method.is_constructor()).exactly_one().ok()?;
        let fields = self.fields_of(ty).into_iter().filter(|(_, field)| is_marked(field, INJECTIONS));
        let is_container =
            |field: &Field| self.program.is_a(&field.ty, "java.lang.Iterable") || field.ty.is("java.util.Map");
        let mocks = fields.filter(|(_, field)| !is_container(field));
        let (holders, mocks): (Vec<_>, Vec<_>) = mocks
            .filter_map(|(holder, field)| Some((holder.name.clone(), self.mock_op(&field.ty, &field.name)?)))
            .unzip();
        (self.supplies.can_inject && class.methods[index].parameters.is_empty() && !mocks.is_empty()).then(|| {
            Rc::new(Op {
                inputs: mocks.iter().map(|mock| mock.result.clone()).collect(),
                injected: holders.iter().zip(&mocks).map(|(holder, mock)| format!("{holder}#{}", mock.name)).collect(),
                sources: mocks.into_iter().map(Some).collect(),
                ..self.blank_op(OpKind::Injected, &class, "<init>", ty)
            })
        })
    }
}
