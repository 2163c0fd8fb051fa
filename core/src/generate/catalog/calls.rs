//! The calls that a test can make: those that enter the target, and those on an object it already holds.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::ground::PLAIN;
use super::jdk::{CALLABLE, NEVER_CALLED};
use super::{Catalog, Op, OpKind, Ty, Weighted};
use crate::model::{Access, Class, ClassKind, ClassName, Method, Origin, Primitive, Type};

/// Code that tests the class of a generic value needs more than strings.
const VARIABLE_CHOICES: [(&str, f32); 2] = [(PLAIN, 1.0), ("java.lang.Object", 0.1)];

const MAX_CLASS_TOKENS: usize = 30;

impl Catalog<'_> {
    /// The family's constructors and methods, and at a low weight the inherited ones, which may call its overrides.
    pub fn entry_points(&self) -> Vec<(Rc<Op>, f32)> {
        let mut ops: Vec<(Rc<Op>, f32)> = Vec::new();
        for class in self.family.iter().filter(|class| self.can_name_class(class)) {
            for (plain, weight) in VARIABLE_CHOICES {
                let has_variables = |op: &Op| {
                    !class.type_parameters.is_empty() || op.method().is_some_and(|one| !one.type_parameters.is_empty())
                };
                let own = (0..class.methods.len()).filter_map(|index| self.member_op(class, index, None, plain));
                ops.extend(own.filter(|op| plain == PLAIN || has_variables(op)).map(|op| (op, weight)));
            }
            ops.extend((0..class.methods.len()).flat_map(|index| self.for_other_classes(class, index)));
            let Some((ty, _)) = self.ground_class(class, Vec::new(), PLAIN) else { continue };
            ops.extend(self.stubs_of(class, &ty).into_iter().flatten().map(|stub| (stub, 1.0)));
            let methods = self.methods(&self.ty(&ty));
            let inherited = methods.iter().filter(|(op, _)| op.class.name != class.name);
            ops.extend(inherited.map(|(op, weight)| (op.clone(), weight / 4.0)));
        }
        ops.retain(|(op, _)| {
            op.can_be_act()
                && (!NEVER_CALLED.contains(&&*op.name) || op.class.origin != Origin::Jdk && &*op.name != "finalize")
        });
        ops
    }

    /// A `Class<T>` parameter has one value for each `T`, so trying another value means trying another type.
    fn for_other_classes(&self, class: &Arc<Class>, index: usize) -> Vec<(Rc<Op>, f32)> {
        let is_token = |ty: &Type| ty.is("java.lang.Class") && matches!(ty.arguments(), [Type::Variable(_)]);
        if !class.methods[index].parameters.iter().any(is_token) {
            return Vec::new();
        }
        let wrappers = Primitive::ALL.map(Primitive::wrapper).into_iter().chain(["java.lang.Void"]);
        let names = wrappers.chain(self.neighbours.iter().map(ClassName::as_str)).unique().take(MAX_CLASS_TOKENS);
        names.filter_map(|name| Some((self.member_op(class, index, None, name)?, 0.05))).collect()
    }

    /// The instance methods worth calling on a value of this type, and the fields worth setting.
    pub fn methods(&self, ty: &Ty) -> Weighted<Rc<Op>> {
        Self::cached(&self.methods, ty, || {
            let Some(class) = self.class_of(ty).filter(|class| self.is_callable(class)) else { return Vec::new() };
            let members = self.program.methods_of(ty).into_iter().filter_map(|mut member| {
                let method = &member.class.methods[member.index];
                let is_jdk = member.class.origin == Origin::Jdk;
                // Behind an interface or an abstract class, Object's methods may be the project's.
                let is_idle =
                    ["java.lang.Object", "java.lang.Enum"].contains(&member.class.name.as_str()) && !class.is_abstract;
                if is_jdk && (is_idle || NEVER_CALLED.contains(&&*method.name)) {
                    return None;
                }
                member.bindings.retain(|(name, _)| method.type_parameters.iter().all(|own| own.name != *name));
                let op = self.bound_op(&member.class, member.index, Some(ty), member.bindings, PLAIN)?;
                let weight = if is_jdk && !method.is_abstract { 0.3 } else { 1.0 };
                Some((op, weight))
            });
            members.chain(self.assignments(ty).into_iter().map(|op| (op, 1.0))).collect()
        })
    }

    fn is_callable(&self, class: &Class) -> bool {
        let name = class.name.as_str();
        let is_function = name.starts_with("java.util.function.") && class.kind == ClassKind::Interface;
        let is_view = || CALLABLE.iter().any(|view| self.program.is_subclass(&class.name, &ClassName::new(view)));
        class.origin != Origin::Jdk || is_function || is_view() && name != "java.nio.file.Path"
    }

    /// Empty if neither the class file nor the source tells.
    pub fn parameter_names(&self, op: &Op) -> Vec<Arc<str>> {
        op.method().map(|method| self.program.parameter_names(&op.class, method)).unwrap_or_default()
    }

    /// The other members of the same name that the compiler would weigh against this one.
    pub fn overloads(&self, op: &Op) -> Vec<Method> {
        let mut classes = vec![if op.has_receiver() && op.kind != OpKind::New {
            self.class_of(&op.inputs[0])
        } else {
            Some(op.class.clone())
        }];
        let mut found: Vec<Method> = Vec::new();
        while let Some(next) = classes.pop() {
            let Some(class) = next else { continue };
            let same_name = class.methods.iter().filter(|one| one.name == op.name && one.access != Access::Private);
            let parameters = |descriptor: &str| descriptor.split(')').next().map(str::to_owned);
            found.extend(same_name.filter(|one| parameters(&one.descriptor) != parameters(&op.descriptor)).cloned());
            if &*op.name != "<init>" {
                classes.extend(class.supertypes.iter().map(|parent| self.class_of(parent)));
            }
        }
        found
    }
}
