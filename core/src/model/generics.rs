//! Substitution, erasure and subtyping of generic types.

use std::sync::Arc;

use super::{Class, ClassName, OBJECT, Program, Type, TypeParameter, Wildcard};

/// Type variables by name, with what they stand for.
pub type Bindings = Vec<(Arc<str>, Type)>;

const ARRAY_SUPERTYPES: [&str; 3] = [OBJECT, "java.lang.Cloneable", "java.io.Serializable"];

/// Subtyping with wildcards is undecidable, so past this depth the answer is no.
const MAX_DEPTH: usize = 32;

impl Type {
    /// Variables without a binding stay. The first binding of a name counts.
    pub fn substitute(&self, bindings: &[(Arc<str>, Type)]) -> Type {
        match self {
            Type::Variable(name) => bindings.iter().find(|(key, _)| key == name).map_or(self, |(_, ty)| ty).clone(),
            Type::Class(name, arguments) => {
                Type::Class(name.clone(), arguments.iter().map(|argument| argument.substitute(bindings)).collect())
            }
            Type::Array(element) => Type::Array(Box::new(element.substitute(bindings).upper_bound())),
            Type::Wildcard(Wildcard::Extends(bound)) => Type::Wildcard(match bound.substitute(bindings) {
                Type::Wildcard(same @ Wildcard::Extends(_)) => same,
                Type::Wildcard(_) => Wildcard::Any,
                bound => Wildcard::Extends(Box::new(bound)),
            }),
            Type::Wildcard(Wildcard::Super(bound)) => Type::Wildcard(match bound.substitute(bindings) {
                Type::Wildcard(same @ Wildcard::Super(_)) => same,
                Type::Wildcard(_) => Wildcard::Any,
                bound => Wildcard::Super(Box::new(bound)),
            }),
            Type::Void | Type::Primitive(_) | Type::Wildcard(Wildcard::Any) => self.clone(),
        }
    }

    pub fn has_variables(&self) -> bool {
        match self {
            Type::Variable(_) => true,
            Type::Class(_, arguments) => arguments.iter().any(Type::has_variables),
            Type::Array(inner) | Type::Wildcard(Wildcard::Extends(inner) | Wildcard::Super(inner)) => {
                inner.has_variables()
            }
            Type::Void | Type::Primitive(_) | Type::Wildcard(Wildcard::Any) => false,
        }
    }

    /// `scope` declares the variables, innermost first. One that it lacks is erased to `Object`.
    pub fn erasure(&self, scope: &[TypeParameter]) -> Type {
        match self {
            Type::Class(name, _) => Type::Class(name.clone(), Vec::new()),
            Type::Array(element) => Type::Array(Box::new(element.erasure(scope))),
            Type::Wildcard(_) => self.clone().upper_bound().erasure(scope),
            Type::Variable(name) => {
                let mut rest = scope.to_vec();
                let own = rest.iter().position(|parameter| parameter.name == *name).map(|index| rest.remove(index));
                own.and_then(|own| Some(own.bounds.first()?.erasure(&rest))).unwrap_or_else(|| Type::named(OBJECT))
            }
            Type::Void | Type::Primitive(_) => self.clone(),
        }
    }

    /// What a value of a wildcard type is known to be. Any other type is its own bound.
    pub fn upper_bound(self) -> Type {
        match self {
            Type::Wildcard(Wildcard::Extends(bound)) => *bound,
            Type::Wildcard(_) => Type::named(OBJECT),
            other => other,
        }
    }

    /// Empty unless this is a parameterised class type.
    pub fn arguments(&self) -> &[Type] {
        if let Type::Class(_, arguments) = self { arguments } else { &[] }
    }
}

impl Class {
    /// Pairs the type parameters with the arguments of `ty`, a use of this class. Empty if it is raw.
    pub fn bindings(&self, ty: &Type) -> Bindings {
        self.type_parameters.iter().map(|parameter| parameter.name.clone()).zip(ty.arguments().to_vec()).collect()
    }
}

impl Program {
    /// `ArrayList<String>` as `Collection` is `Collection<String>`. The supertypes of a raw type are raw.
    pub fn as_supertype(&self, ty: &Type, target: &ClassName) -> Option<Type> {
        let raw = || Type::Class(target.clone(), Vec::new());
        if matches!(ty, Type::Array(_)) {
            return ARRAY_SUPERTYPES.contains(&target.as_str()).then(raw);
        }
        if target.as_str() == OBJECT {
            return ty.class_name().map(|_| raw());
        }
        let mut seen_as = ty.clone();
        for (class, supertype) in self.steps_up(ty.class_name()?, target)? {
            if seen_as.arguments().len() != class.type_parameters.len() {
                return Some(raw());
            }
            seen_as = supertype.substitute(&class.bindings(&seen_as));
        }
        Some(seen_as)
    }

    /// The way from `sub` up to `sup`: each class, with the supertype in its declaration that leads on.
    pub(super) fn steps_up(&self, sub: &ClassName, sup: &ClassName) -> Option<Vec<(Arc<Class>, Type)>> {
        let leads_on = |ty: &&Type| ty.class_name().is_some_and(|name| self.is_subclass(name, sup));
        let mut steps: Vec<(Arc<Class>, Type)> = Vec::new();
        let mut name = sub.clone();
        while name != *sup {
            // Stale class files can extend each other in a circle.
            let class = self.class(&name).filter(|_| steps.iter().all(|(passed, _)| passed.name != name))?;
            let supertype = class.supertypes.iter().find(leads_on)?.clone();
            name = supertype.class_name()?.clone();
            steps.push((class, supertype));
        }
        Some(steps)
    }

    /// Subtyping, without boxing, widening or unchecked conversion. In doubt, no.
    pub fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        self.is_subtype(from, to, 0)
    }

    fn is_subtype(&self, from: &Type, to: &Type, depth: usize) -> bool {
        match (from, to) {
            _ if from == to => true,
            _ if depth == MAX_DEPTH => false,
            (Type::Array(from), Type::Array(to)) => self.is_subtype(from, to, depth + 1),
            (Type::Variable(_), _) => to.is(OBJECT),
            (Type::Class(sub, _), Type::Class(sup, wanted)) if wanted.is_empty() => self.is_subclass(sub, sup),
            (_, Type::Class(sup, wanted)) => {
                let (captured, wildcards) = capture(from);
                let Some(seen_as) = self.as_supertype(&captured, sup) else { return false };
                if seen_as.arguments().len() != wanted.len() {
                    return wanted.iter().all(|argument| *argument == Type::Wildcard(Wildcard::Any));
                }
                seen_as.arguments().iter().zip(wanted).all(|(given, wanted)| match given {
                    Type::Variable(_) => self.contains(wanted, &given.substitute(&wildcards), depth + 1),
                    _ => self.contains(wanted, given, depth + 1),
                })
            }
            _ => false,
        }
    }

    fn contains(&self, wanted: &Type, given: &Type, depth: usize) -> bool {
        let Type::Wildcard(wildcard) = wanted else { return wanted == given };
        match (wildcard, given) {
            (Wildcard::Any, _) => true,
            (Wildcard::Extends(bound), _) => self.is_subtype(&given.clone().upper_bound(), bound, depth),
            (Wildcard::Super(bound), Type::Wildcard(Wildcard::Super(given))) => self.is_subtype(bound, given, depth),
            (Wildcard::Super(_), Type::Wildcard(_)) => false,
            (Wildcard::Super(bound), _) => self.is_subtype(bound, given, depth),
        }
    }
}

/// Gives each wildcard argument a name, so that a `Rows<?>` that extends `List<List<T>>` is no `List<List<?>>`.
fn capture(ty: &Type) -> (Type, Bindings) {
    let mut captured = ty.clone();
    let mut wildcards = Bindings::new();
    if let Type::Class(_, arguments) = &mut captured {
        for argument in arguments.iter_mut().filter(|argument| matches!(argument, Type::Wildcard(_))) {
            let name: Arc<str> = format!("?{}", wildcards.len()).into();
            wildcards.push((name.clone(), std::mem::replace(argument, Type::Variable(name))));
        }
    }
    (captured, wildcards)
}
