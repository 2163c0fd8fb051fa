//! What source code in the target's package is allowed to mention.

use super::Catalog;
use crate::model::{Access, Class, Nesting, Origin, Type, Wildcard};

impl Catalog<'_> {
    pub fn can_use(&self, access: Access, declared_in: &Class) -> bool {
        access == Access::Public
            || access != Access::Private && declared_in.name.package() == self.target.name.package()
    }

    pub fn can_name_class(&self, class: &Class) -> bool {
        let is_internal = class.origin == Origin::Jdk && !class.name.as_str().starts_with("java");
        let is_visible = match &class.nesting {
            Nesting::TopLevel => !class.name.package().is_empty() || self.target.name.package().is_empty(),
            Nesting::Member { outer, .. } => self.program.class(outer).is_some_and(|outer| self.can_name_class(&outer)),
            Nesting::Local { .. } => false,
        };
        is_visible && !is_internal && !class.is_synthetic && self.can_use(class.access, class)
    }

    pub fn can_name(&self, ty: &Type) -> bool {
        match ty {
            Type::Void | Type::Primitive(_) | Type::Wildcard(Wildcard::Any) => true,
            Type::Variable(_) => false,
            Type::Array(inner) | Type::Wildcard(Wildcard::Extends(inner) | Wildcard::Super(inner)) => {
                self.can_name(inner)
            }
            Type::Class(_, arguments) => {
                self.class_of(ty).is_some_and(|class| self.can_name_class(&class))
                    && arguments.iter().all(|argument| self.can_name(argument))
            }
        }
    }

    /// The type by which a variable can hold a value of this one.
    pub fn nearest_nameable(&self, ty: &Type) -> Type {
        let object = || Type::named("java.lang.Object");
        match (ty, self.class_of(ty)) {
            (Type::Wildcard(Wildcard::Extends(bound)), _) => self.nearest_nameable(bound),
            (Type::Wildcard(_), _) => object(),
            _ if self.can_name(ty) => ty.clone(),
            (Type::Array(element), _) => Type::Array(Box::new(self.nearest_nameable(element))),
            (Type::Class(name, arguments), Some(class)) if self.can_name_class(&class) => {
                let open = |one: &Type| if self.can_name(one) { one.clone() } else { Type::Wildcard(Wildcard::Any) };
                Type::Class(name.clone(), arguments.iter().map(open).collect())
            }
            (_, Some(class)) => class
                .supertypes
                .iter()
                .filter_map(|parent| self.program.as_supertype(ty, parent.class_name()?))
                .map(|parent| self.nearest_nameable(&parent))
                .find(|parent| *parent != object())
                .unwrap_or_else(object),
            _ => object(),
        }
    }
}
