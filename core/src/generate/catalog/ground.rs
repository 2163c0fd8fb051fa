//! Chooses types for type variables, so that generic members become plain ops.

use std::rc::Rc;
use std::sync::Arc;

use super::fields::asks_for_injection;
use super::jdk::RECIPES;
use super::{Catalog, Op, OpKind};
use crate::contract::Contract;
use crate::model::{Bindings, Class, ClassKind, Field, Method, Nesting, Origin, Type, TypeParameter, Wildcard};

/// What an unconstrained variable becomes: the plainest type that compares, prints and has literals.
pub const PLAIN: &str = "java.lang.String";

/// For variables that the plain type does not fit.
const STAND_INS: [&str; 2] = ["java.lang.Integer", "java.lang.RuntimeException"];

/// How the names end of the exceptions that are no accident where a method announces them.
const CRASHES: [&str; 3] = ["IndexOutOfBoundsException", "ArithmeticException", "NoSuchElementException"];

/// The class applied to its own variables.
pub fn pattern_of(class: &Class) -> Type {
    Type::Class(class.name.clone(), class.type_parameters.iter().map(|one| Type::Variable(one.name.clone())).collect())
}

fn unify(pattern: &Type, wanted: &Type, bindings: &mut Bindings) {
    match (pattern, wanted) {
        (_, Type::Wildcard(Wildcard::Any)) => {}
        (_, Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound))) => unify(pattern, bound, bindings),
        (Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)), _) => unify(bound, wanted, bindings),
        (Type::Variable(name), Type::Class(..) | Type::Array(_)) if !is_bound(bindings, name) => {
            bindings.push((name.clone(), wanted.clone()));
        }
        (Type::Array(pattern), Type::Array(wanted)) => unify(pattern, wanted, bindings),
        (Type::Class(name, patterns), Type::Class(other, wanted)) if name == other => {
            patterns.iter().zip(wanted).for_each(|(pattern, wanted)| unify(pattern, wanted, bindings));
        }
        _ => {}
    }
}

fn is_bound(bindings: &Bindings, name: &str) -> bool {
    bindings.iter().any(|(bound, _)| &**bound == name)
}

impl Catalog<'_> {
    /// The bindings under which a value of `pattern` can be given where `wanted` is asked for.
    pub(super) fn bindings_for(&self, pattern: &Type, wanted: &Type) -> Bindings {
        let mut bindings = Bindings::new();
        let seen_as = wanted.class_name().and_then(|name| self.program.as_supertype(pattern, name));
        unify(seen_as.as_ref().unwrap_or(pattern), wanted, &mut bindings);
        bindings
    }

    /// Binds the parameters that are still free. None if some bound cannot be met.
    pub(super) fn complete(
        &self,
        mut bindings: Bindings,
        parameters: &[TypeParameter],
        plain: &str,
    ) -> Option<Bindings> {
        // A bound may mention a later parameter, but an unbounded one mentions nothing.
        let (free, bounded): (Vec<_>, Vec<_>) = parameters.iter().partition(|one| one.bounds.is_empty());
        for parameter in free.into_iter().chain(bounded) {
            let given = bindings.iter().position(|(name, _)| *name == parameter.name).map(|at| bindings.remove(at).1);
            let choices = given.map_or_else(|| self.choices_for(parameter, &bindings, plain), |given| vec![given]);
            let choice = choices.into_iter().find(|choice| self.meets_bounds(choice, parameter, &bindings))?;
            bindings.push((parameter.name.clone(), choice));
        }
        Some(bindings)
    }

    fn choices_for(&self, parameter: &TypeParameter, bindings: &Bindings, plain: &str) -> Vec<Type> {
        let mut choices: Vec<Type> = [plain, PLAIN].iter().chain(&STAND_INS).map(|name| Type::named(name)).collect();
        if let Some(bound) = parameter.bounds.first() {
            choices.push(bound.substitute(bindings));
            let subtypes = bound.class_name().map(|name| self.program.subtypes(name)).unwrap_or_default();
            let classes = subtypes.iter().filter_map(|name| self.program.class(name));
            choices.extend(classes.filter(|class| class.type_parameters.is_empty()).map(|class| pattern_of(&class)));
            choices.push(Type::named("java.time.DayOfWeek"));
        }
        choices
    }

    fn meets_bounds(&self, choice: &Type, parameter: &TypeParameter, bindings: &Bindings) -> bool {
        let own = [(parameter.name.clone(), choice.clone())];
        let fits = |bound: Type| bound.has_variables() || self.program.is_assignable(choice, &bound);
        self.can_name(choice) && parameter.bounds.iter().all(|bound| fits(bound.substitute(&own).substitute(bindings)))
    }

    /// The class with `bindings`, and plain types for the rest.
    pub(super) fn ground_class(&self, class: &Class, bindings: Bindings, plain: &str) -> Option<(Type, Bindings)> {
        let bindings = self.complete(bindings, &class.type_parameters, plain)?;
        Some((pattern_of(class).substitute(&bindings), bindings))
    }

    /// A constructor, static method, or method on a receiver of the declaring class, that yields `wanted` if given.
    pub(super) fn member_op(
        &self,
        class: &Arc<Class>,
        index: usize,
        wanted: Option<&Type>,
        plain: &str,
    ) -> Option<Rc<Op>> {
        let method = &class.methods[index];
        let is_instantiable = !class.is_abstract && class.kind != ClassKind::Enum;
        if !self.can_name_class(class) || method.is_constructor() && !is_instantiable {
            return None;
        }
        let yields = if method.is_constructor() { &pattern_of(class) } else { &method.returns };
        let bindings = wanted.map(|wanted| self.bindings_for(yields, wanted)).unwrap_or_default();
        let (owner, bindings) = if method.is_static {
            (None, bindings)
        } else {
            self.ground_class(class, bindings, plain).map(|(ty, all)| (Some(ty), all))?
        };
        let injection = owner.as_ref().filter(|_| method.is_constructor()).and_then(|ty| self.injection(ty));
        let op = injection.or_else(|| self.bound_op(class, index, owner.as_ref(), bindings, plain))?;
        wanted.is_none_or(|wanted| self.program.is_assignable(&op.result, wanted)).then_some(op)
    }

    /// `owner` is the receiver's type, or the type that a constructor makes.
    pub(super) fn bound_op(
        &self,
        class: &Arc<Class>,
        index: usize,
        owner: Option<&Type>,
        bindings: Bindings,
        plain: &str,
    ) -> Option<Rc<Op>> {
        let method = &class.methods[index];
        if !self.can_use(method.access, class) || self.supplies.forbids(&class.name, &method.name) {
            return None;
        }
        let bindings = self.complete(bindings, &method.type_parameters, plain)?;
        // Nothing but null can be passed where the receiver's type has a wildcard.
        let exact: Bindings = bindings.iter().filter(|(_, ty)| !matches!(ty, Type::Wildcard(_))).cloned().collect();
        let parameters = method.parameters.iter().map(|parameter| parameter.substitute(&exact));
        let (kind, receiver, result) = match (owner, &class.nesting) {
            (None, _) => (OpKind::Static, None, method.returns.substitute(&bindings)),
            (Some(owner), _) if !method.is_constructor() => {
                (OpKind::Instance, Some(owner.clone()), method.returns.substitute(&bindings))
            }
            (Some(owner), Nesting::Member { outer, is_static: false }) => {
                (OpKind::New, Some(pattern_of(&*self.program.class(outer)?)), owner.clone())
            }
            (Some(owner), _) => (OpKind::New, None, owner.clone()),
        };
        let inputs: Vec<Type> = receiver.into_iter().chain(parameters).collect();
        inputs.iter().all(|input| self.can_name(input)).then(|| {
            let contract = Contract::of(self.program, class, method);
            let mut announced = contract
                .throws
                .iter()
                .map(|tag| &tag.exception)
                .chain(method.throws.iter().filter_map(Type::class_name));
            let announces_crash =
                announced.any(|exception| CRASHES.iter().any(|crash| exception.as_str().ends_with(crash)));
            let is_own = self.supplies.has_mockito && method.is_constructor() && class.name == self.target.name;
            Rc::new(Op {
                sources: if is_own {
                    self.collaborators(class, &self.program.parameter_names(class, method), &inputs)
                } else {
                    Vec::new()
                },
                is_wiring: asks_for_injection(method),
                limits: self.limits_of(class, method),
                contract: Some(contract).filter(|one| one.conditions().next().is_some()),
                required_calls: self.required_calls(class, method),
                is_hazardous: announces_crash || self.is_hazardous(class, method),
                descriptor: method.descriptor.clone(),
                method: Some(index),
                recipe: RECIPES.iter().find(|recipe| recipe.is_for(class, method)),
                inputs: inputs.iter().map(|input| self.ty(input)).collect(),
                ..self.blank_op(kind, class, &method.name, &result)
            })
        })
    }

    fn is_hazardous(&self, class: &Class, method: &Method) -> bool {
        let has_setters = class.methods.iter().any(|one| one.name.starts_with("set") && !one.is_static);
        let leaves_unset =
            method.is_constructor() && method.parameters.is_empty() && (has_setters || self.is_injected(class));
        let is_internal =
            method.access < class.access || class.name.package().split('.').any(|part| part == "internal");
        class.origin != Origin::Jdk && (is_internal || leaves_unset || class.name.as_str().ends_with("Builder"))
    }

    pub(super) fn constant_op(&self, class: &Arc<Class>, field: &Field, wanted: &Type) -> Option<Rc<Op>> {
        let is_usable = field.is_static && field.is_final && self.can_use(field.access, class);
        let fits = || self.program.is_assignable(&self.nearest_nameable(&field.ty), wanted);
        (is_usable && self.can_name_class(class) && fits())
            .then(|| Rc::new(self.blank_op(OpKind::Constant, class, &field.name, &field.ty)))
    }
}
