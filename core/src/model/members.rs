//! The instance methods that a type declares or inherits.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Access, Bindings, Class, ClassKind, Method, OBJECT, Program, Type, TypeParameter};

#[derive(Debug, Clone)]
pub struct MemberOf {
    /// The class that declares the method.
    pub class: Arc<Class>,
    /// In `class.methods`.
    pub index: usize,
    /// The type variables of `class` as seen from the type that was asked about; empty if it is raw.
    pub bindings: Bindings,
}

impl MemberOf {
    pub fn method(&self) -> &Method {
        &self.class.methods[self.index]
    }
}

impl Program {
    /// Without private and overridden methods. The type's own come first, then those of its superclasses, of its
    /// interfaces, and of `Object`. Empty unless `ty` is a class type.
    pub fn methods_of(&self, ty: &Type) -> Vec<MemberOf> {
        let Some(start) = ty.class_name().and_then(|name| self.class(name)) else { return Vec::new() };
        let mut classes: Vec<_> = self.ancestors(&start.name).iter().filter_map(|name| self.class(name)).collect();
        // In a class, any superclass wins over an interface; in an interface, `Object` has the last word.
        classes.sort_by_key(|class| is_interface(class) != is_interface(&start));

        let mut members = Vec::new();
        let mut overridden = FxHashSet::default();
        for class in classes {
            let bindings = self.as_supertype(ty, &class.name).map(|seen| class.bindings(&seen)).unwrap_or_default();
            let narrowed = self.narrowed_parameters(&start, &class);
            let mut signatures = Vec::new();
            for (index, method) in class.methods.iter().enumerate().filter(|(_, m)| is_member(m, &class, &start)) {
                // An override repeats either the erased parameters or those that the subclass sees.
                let forms = [&class.type_parameters, &narrowed].map(|scope| erased_signature(method, scope));
                if !forms.iter().any(|form| overridden.contains(form)) {
                    members.push(MemberOf { class: class.clone(), index, bindings: bindings.clone() });
                }
                signatures.extend(forms);
            }
            overridden.extend(signatures);
        }
        members.sort_by_key(|member| member.class.name.as_str() == OBJECT);
        members
    }

    /// The methods that `method` of `class` overrides, each before those that it overrides itself.
    pub fn overridden(&self, class: &Class, method: &Method) -> Vec<(Arc<Class>, usize)> {
        if method.is_static || method.is_constructor() {
            return Vec::new();
        }
        let own = erased_signature(method, &class.type_parameters);
        let ancestors = self.ancestors(&class.name);
        let in_ancestor = |ancestor: Arc<Class>| {
            let index = ancestor.methods.iter().position(|other| {
                other.name == method.name
                    && is_member(other, &ancestor, class)
                    && (erased_signature(other, &ancestor.type_parameters) == own
                        || erased_signature(other, &self.narrowed_parameters(class, &ancestor)) == own)
            })?;
            Some((ancestor, index))
        };
        ancestors.iter().skip(1).filter_map(|name| self.class(name)).filter_map(in_ancestor).collect()
    }

    /// The type parameters of `sup`, each bounded by the erasure of what `sub` passes up for it.
    fn narrowed_parameters(&self, sub: &Class, sup: &Class) -> Vec<TypeParameter> {
        let mut scope = sub.type_parameters.clone();
        for (_, supertype) in self.steps_up(&sub.name, &sup.name).unwrap_or_default() {
            let class = supertype.class_name().and_then(|name| self.class(name));
            let mut parameters = class.map(|class| class.type_parameters.clone()).unwrap_or_default();
            for (parameter, argument) in parameters.iter_mut().zip(supertype.arguments()) {
                parameter.bounds = vec![argument.erasure(&scope)];
            }
            scope = parameters;
        }
        scope
    }
}

fn is_interface(class: &Class) -> bool {
    matches!(class.kind, ClassKind::Interface | ClassKind::Annotation)
}

fn is_member(method: &Method, declaring: &Class, heir: &Class) -> bool {
    let is_inherited = match method.access {
        Access::Public => true,
        Access::Protected => !is_interface(heir),
        Access::Package => declaring.name.package() == heir.name.package(),
        Access::Private => false,
    };
    is_inherited && !method.is_static && !method.is_constructor()
}

fn erased_signature(method: &Method, class_scope: &[TypeParameter]) -> (Arc<str>, Vec<Type>) {
    (method.name.clone(), method.erased_parameters(class_scope))
}

impl Method {
    /// `class_scope` holds the type parameters of the declaring class.
    pub fn erased_parameters(&self, class_scope: &[TypeParameter]) -> Vec<Type> {
        let scope = [&self.type_parameters, class_scope].concat();
        self.parameters.iter().map(|parameter| parameter.erasure(&scope)).collect()
    }
}
