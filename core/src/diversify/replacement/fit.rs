//! Whether another class would compile in the place of a constructor call, and mean the same to the compiler.

use std::sync::Arc;

use itertools::Itertools;

use crate::diversify::site::{Allocation, Usage};
use crate::model::{Access, Bindings, Class, ClassKind, ClassName, Method, Nesting, Origin, Program, Type};

pub struct Fit<'a> {
    pub program: &'a Program,
    pub call: &'a Allocation,
    pub usage: &'a Usage,
    pub interface: &'a ClassName,
    pub original: Arc<Class>,
    constructor: Method,
}

impl<'a> Fit<'a> {
    /// `None` where no other class can be put.
    pub fn at(program: &'a Program, call: &'a Allocation, usage: &'a Usage) -> Option<Fit<'a>> {
        let original = program.class(&call.class).filter(|class| is_free_standing(class))?;
        let constructor = constructor(&original, &call.descriptor)?.clone();
        let fit = Fit { program, call, usage, interface: usage.declared.class_name()?, original, constructor };
        // The swapped code casts to it.
        fit.can_name(fit.interface).then_some(fit)
    }

    /// Its constructors aside.
    pub fn admits(&self, class: &Class) -> bool {
        let Fit { program, call, original, .. } = self;
        let picks_another_overload =
            |rival: &ClassName| program.is_subclass(&class.name, rival) && !program.is_subclass(&original.name, rival);
        let builds_itself = class.name == call.place.class && call.place.method == "<init>";
        class.name != original.name
            && matches!(class.kind, ClassKind::Class | ClassKind::Record)
            && !(class.is_abstract || class.is_synthetic || builds_itself)
            && is_free_standing(class)
            && program.is_subclass(&class.name, self.interface)
            && self.can_name(&class.name)
            && self.takes_the_type_arguments(class)
            && !self.usage.rivals.iter().any(picks_another_overload)
    }

    pub fn takes_the_arguments(&self, class: &Class) -> bool {
        let parameters = |class: &Class, constructor: &Method| {
            constructor.parameters.iter().map(|parameter| parameter.substitute(&by_position(class))).collect_vec()
        };
        // The arguments' own types are not known here, and might suit an overload better. The JDK's agree in meaning.
        let is_overload = |other: &Method| {
            class.origin != Origin::Jdk
                && other.is_constructor()
                && other.parameters.len() == self.constructor.parameters.len()
                && constructor(&self.original, &other.descriptor).is_none()
        };
        self.callable(class, &self.call.descriptor).is_some_and(|own| {
            own.is_varargs == self.constructor.is_varargs
                && parameters(class, own) == parameters(&self.original, &self.constructor)
                && !class.methods.iter().any(is_overload)
        })
    }

    pub fn needs_no_arguments(&self, class: &Class) -> bool {
        self.callable(class, "()V").is_some()
    }

    fn callable<'c>(&self, class: &'c Class, descriptor: &str) -> Option<&'c Method> {
        // A new checked exception would go uncaught, and a missing one would leave its catch unreachable.
        constructor(class, descriptor)
            .filter(|own| self.can_use(own.access, &class.name) && self.checked(own) == self.checked(&self.constructor))
    }

    fn checked<'m>(&self, constructor: &'m Method) -> Vec<Option<&'m ClassName>> {
        let unchecked = ["java.lang.RuntimeException", "java.lang.Error"].map(ClassName::new);
        let is_unchecked = |thrown: &ClassName| unchecked.iter().any(|root| self.program.is_subclass(thrown, root));
        constructor
            .throws
            .iter()
            .map(Type::class_name)
            .filter(|thrown| !thrown.is_some_and(is_unchecked))
            .sorted()
            .collect()
    }

    /// A generic class must mean by them what the original does. Any other goes without.
    fn takes_the_type_arguments(&self, class: &Class) -> bool {
        let seen_as = |class: &Class| {
            let arguments = by_position(class).into_iter().map(|(_, argument)| argument).collect();
            self.program.as_supertype(&Type::Class(class.name.clone(), arguments), self.interface)
        };
        let bounds = |class: &Class| {
            let all = class.type_parameters.iter().map(|parameter| parameter.bounds.iter());
            all.map(|bounds| bounds.map(|bound| bound.substitute(&by_position(class))).collect_vec()).collect_vec()
        };
        let declared = &self.usage.declared;
        let is_alike = seen_as(class) == seen_as(&self.original);
        if class.type_parameters.is_empty() {
            let is_spelled_out = !declared.arguments().is_empty() && !declared.has_variables();
            is_alike || is_spelled_out && self.program.is_assignable(&Type::named(class.name.as_str()), declared)
        } else {
            is_alike && bounds(class) == bounds(&self.original)
        }
    }

    fn can_name(&self, class: &ClassName) -> bool {
        let is_in_reach = |name: &ClassName| self.program.class(name).is_some_and(|one| self.can_use(one.access, name));
        let is_in_default_package = class.package().is_empty() && !self.call.place.class.package().is_empty();
        !is_in_default_package && self.program.outwards(class).iter().all(is_in_reach)
    }

    fn can_use(&self, access: Access, owner: &ClassName) -> bool {
        let user = &self.call.place.class;
        match access {
            Access::Public => true,
            Access::Protected | Access::Package => owner.package() == user.package(),
            Access::Private => self.program.top_level(owner) == self.program.top_level(user),
        }
    }
}

/// Before Java 11, another class reaches a private constructor only through one that the compiler adds.
fn constructor<'c>(class: &'c Class, descriptor: &str) -> Option<&'c Method> {
    let fits = |method: &&Method| method.is_constructor() && *method.descriptor == *descriptor;
    class.methods.iter().find(fits).filter(|method| method.access != Access::Private)
}

fn is_free_standing(class: &Class) -> bool {
    matches!(class.nesting, Nesting::TopLevel | Nesting::Member { is_static: true, .. })
}

/// Names type parameters by their place, so that those of two classes can be compared.
fn by_position(class: &Class) -> Bindings {
    let variable = |place: usize| Type::Variable(place.to_string().into());
    class
        .type_parameters
        .iter()
        .enumerate()
        .map(|(place, parameter)| (parameter.name.clone(), variable(place)))
        .collect()
}
