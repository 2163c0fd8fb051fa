//! The ops that make and use the JDK's values.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::ground::{PLAIN, pattern_of};
use super::jdk::{CONSTANT_HOLDERS, CONTAINERS, RECIPES};
use super::producers::Groups;
use super::{Catalog, Op, OpKind, Producer, Ty};
use crate::model::{Class, ClassName, Type};

impl Catalog<'_> {
    pub(super) fn add_jdk(&self, groups: &mut Groups, class: &Arc<Class>, wanted: &Ty) {
        let named = |name: &str| self.program.class(&ClassName::new(name));
        let literals =
            [PLAIN, "java.lang.Integer", "java.lang.Double", "java.lang.Long"].map(|name| self.ty(&Type::named(name)));
        let fitting: Vec<_> = literals.into_iter().filter(|ty| self.is_assignable(ty, wanted)).collect();
        let scale = if fitting.is_empty() { 1.0 } else { 0.1 };
        groups.add_ranked(30.0, fitting.into_iter().map(Producer::Narrower));
        let containers = CONTAINERS.iter().filter_map(|(name, held_as)| self.container(&named(name)?, held_as, wanted));
        groups.add_ranked(30.0 * scale, containers.map(Producer::Op));
        let recipes = RECIPES
            .iter()
            .filter_map(|one| self.new_jdk_op(one.class, one.member, one.parameters, Some(wanted)))
            .map(Producer::Op);
        groups.add_ranked(20.0 * scale, recipes);
        groups.add(40.0, self.temp_files(wanted).into_iter().flatten().map(Producer::Op));
        let holders = CONSTANT_HOLDERS.iter().filter_map(|name| named(name)).chain([class.clone()]);
        let constants = holders.flat_map(|holder| {
            let ordinary = holder.fields.iter().filter(|field| !["MIN", "MAX"].contains(&&*field.name));
            ordinary.filter_map(|field| self.constant_op(&holder, field, wanted)).collect_vec()
        });
        groups.add(10.0 * scale, constants.map(Producer::Op));
        if self.program.is_subclass(&ClassName::new("java.lang.Class"), &class.name) && scale == 1.0 {
            groups.add(30.0, [Producer::Narrower(self.ty(&Type::named("java.lang.Class")))]);
        }
    }

    /// A JDK member by its name and the part of its descriptor between the parentheses.
    pub fn jdk_op(&self, class: &str, name: &str, parameters: &str, wanted: Option<&Ty>) -> Option<Rc<Op>> {
        let key = format!("{class}.{name}({parameters}){:?}", wanted.map(|ty| ty.id));
        self.memoised(key, || self.new_jdk_op(class, name, parameters, wanted.map(|ty| &**ty)))
    }

    pub fn list_of(&self, item: Type) -> Option<Rc<Op>> {
        let ((class, held_as), list) =
            (CONTAINERS[0], self.ty(&Type::Class(ClassName::new(CONTAINERS[0].1), vec![item])));
        self.memoised(format!("list {}", list.id), || {
            self.container(&self.program.class(&ClassName::new(class))?, held_as, &list)
        })
    }

    pub(super) fn new_jdk_op(
        &self,
        class: &str,
        name: &str,
        parameters: &str,
        wanted: Option<&Type>,
    ) -> Option<Rc<Op>> {
        let class = self.program.class(&ClassName::new(class))?;
        let start = format!("({parameters})");
        let index = class.methods.iter().position(|one| &*one.name == name && one.descriptor.starts_with(&start))?;
        self.member_op(&class, index, wanted, PLAIN)
    }

    fn container(&self, class: &Arc<Class>, held_as: &str, wanted: &Type) -> Option<Rc<Op>> {
        let (ty, _) = self.ground_class(class, self.bindings_for(&pattern_of(class), wanted), PLAIN)?;
        let interface = self.program.as_supertype(&ty, &ClassName::new(held_as))?;
        let held = [interface, ty.clone()].into_iter().find(|one| self.program.is_assignable(one, wanted))?;
        let Type::Class(_, arguments) = &ty else { return None };
        let texts = [Type::named(PLAIN), Type::named(PLAIN)];
        let inputs = if arguments.is_empty() { &texts[..] } else { arguments }.iter().map(|one| self.ty(one)).collect();
        Some(Rc::new(Op { inputs, ..self.blank_op(OpKind::Container, class, "<init>", &held) }))
    }
}
