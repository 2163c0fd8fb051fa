//! Lambdas and anonymous classes, for interfaces and abstract classes that are small enough to write out.

use std::rc::Rc;
use std::sync::Arc;

use super::ground::{PLAIN, pattern_of};
use super::{Catalog, Op, OpKind, Stubbed, Ty};
use crate::model::{Access, Class, ClassKind, Nesting, Origin, Type};

const MAX_METHODS: usize = 6;

impl Catalog<'_> {
    /// One for each constructor that a subclass can call.
    pub(super) fn stubs_of(&self, class: &Arc<Class>, wanted: &Type) -> Option<Vec<Rc<Op>>> {
        let is_open =
            class.is_abstract && !class.is_sealed && matches!(class.kind, ClassKind::Class | ClassKind::Interface);
        if !is_open || !self.can_name_class(class) || matches!(class.nesting, Nesting::Member { is_static: false, .. })
        {
            return None;
        }
        let (ty, bindings) = self.ground_class(class, self.bindings_for(&pattern_of(class), wanted), PLAIN)?;
        let (stubbed, answers): (Vec<Stubbed>, Vec<Ty>) = self.abstract_methods(&ty)?.into_iter().unzip();
        let is_lambda = class.kind == ClassKind::Interface && stubbed.len() == 1;
        if class.origin == Origin::Jdk && !is_lambda || !self.program.is_assignable(&ty, wanted) {
            return None;
        }
        let stub =
            |inputs| Op { inputs, stubbed: stubbed.clone(), ..self.blank_op(OpKind::Stub, class, "<init>", &ty) };
        if class.kind == ClassKind::Interface {
            return Some(vec![Rc::new(stub(answers))]);
        }
        let constructors = class.methods.iter().enumerate().filter(|(_, method)| {
            method.is_constructor() && (method.access == Access::Protected || self.can_use(method.access, class))
        });
        let ops = constructors.filter_map(|(index, constructor)| {
            let parameters = self.nameable(&constructor.parameters, &bindings)?;
            let inputs = answers.iter().cloned().chain(parameters).collect();
            Some(Rc::new(Op { descriptor: constructor.descriptor.clone(), method: Some(index), ..stub(inputs) }))
        });
        Some(ops.collect())
    }

    /// Each with its result type. None if a test could not implement them all.
    fn abstract_methods(&self, ty: &Type) -> Option<Vec<(Stubbed, Ty)>> {
        let is_interface = self.class_of(ty)?.kind == ClassKind::Interface;
        let mut found = Vec::new();
        for member in self.program.methods_of(ty) {
            let method = &member.class.methods[member.index];
            let signature = format!("{}{}", method.name, method.descriptor);
            let is_objects =
                ["equals(Ljava/lang/Object;)Z", "hashCode()I", "toString()Ljava/lang/String;"].contains(&&*signature);
            if !method.is_abstract || is_interface && is_objects {
                continue;
            }
            let can_override = method.access == Access::Protected || self.can_use(method.access, &member.class);
            if !can_override || !method.type_parameters.is_empty() || found.len() == MAX_METHODS {
                return None;
            }
            let parameters = self.nameable(&method.parameters, &member.bindings)?;
            let result = self.nameable(std::slice::from_ref(&method.returns), &member.bindings)?.remove(0);
            let names = self.program.parameter_names(&member.class, method);
            found.push((Stubbed { method: method.clone(), parameters, names }, result));
        }
        Some(found)
    }

    fn nameable(&self, types: &[Type], bindings: &[(Arc<str>, Type)]) -> Option<Vec<Ty>> {
        types
            .iter()
            .map(|ty| Some(ty.substitute(bindings)).filter(|ty| self.can_name(ty)).map(|ty| self.ty(&ty)))
            .collect()
    }
}
