//! Mockito's mocks: which types get one, and what a test can tell and ask it.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::ground::{PLAIN, pattern_of};
use super::{Catalog, Mocking, Op, OpKind, Stubbed, Ty};
use crate::model::{Class, ClassKind, ClassName, Origin, Type};

/// Spring's and Jakarta's marks of a class that a container builds.
const STEREOTYPES: &[&str] = &[
    "Service",
    "Repository",
    "Component",
    "Controller",
    "RestController",
    "FeignClient",
    "Named",
    "Singleton",
    "ApplicationScoped",
    "RequestScoped",
    "Stateless",
    "Stateful",
];

/// How the names of collaborators end, as opposed to those of values.
const ROLES: &[&str] = &["Repository", "Service", "Client", "Gateway", "Dao", "DAO", "Publisher", "Sender", "Store"];

const MAX_EXCEPTIONS: usize = 4;

/// A method that the code under test was seen to call on a mock.
pub struct Mocked {
    /// `name(parameters)`, with the class that the call was given, if any.
    key: (String, String),
    /// The ways to tell the mock what to do, by weight.
    pub answers: Vec<(Rc<Op>, f32)>,
    pub calls: Rc<Op>,
    /// One for each argument that is an object.
    pub captors: Vec<Rc<Op>>,
}

pub fn is_component(class: &Class) -> bool {
    class.annotations.iter().any(|name| STEREOTYPES.contains(&name.local()))
}

pub fn has_role(class: &Class) -> bool {
    ROLES.iter().any(|role| class.name.as_str().ends_with(role))
}

impl Catalog<'_> {
    /// Whether a test should never build one.
    pub(super) fn must_mock(&self, class: &Class) -> bool {
        self.supplies.must_mock(&class.name) || is_component(class)
    }

    /// Whether its methods do work, and are no way to get a value.
    pub(super) fn is_collaborator(&self, class: &Class) -> bool {
        self.must_mock(class) || self.supplies.has_mockito && has_role(class)
    }

    /// With a name, it is the collaborator of that name, which becomes a field of the test class.
    pub(super) fn mock_op(&self, wanted: &Type, name: &str) -> Option<Rc<Op>> {
        let class = self.class_of(wanted).filter(|class| self.can_mock(class))?;
        let (ty, _) = self.ground_class(&class, self.bindings_for(&pattern_of(&class), wanted), PLAIN)?;
        let key = (name.to_owned(), self.ty(&ty).id);
        let make = || Rc::new(self.blank_op(OpKind::Mock, &class, name, &ty));
        Some(self.mocks.borrow_mut().entry(key).or_insert_with(make).clone())
    }

    fn can_mock(&self, class: &Class) -> bool {
        let is_open =
            !class.is_final && !class.is_sealed && matches!(class.kind, ClassKind::Class | ClassKind::Interface);
        let is_stand_in = class.origin != Origin::Jdk || class.is_abstract;
        self.supplies.has_mockito
            && is_open
            && is_stand_in
            && self.can_name_class(class)
            && !self.is_in_family(&class.name)
    }

    /// The methods that have been seen on mocks of this type.
    pub fn mocked(&self, ty: &Ty) -> Vec<Rc<Mocked>> {
        self.mocked.borrow().get(&ty.id).cloned().unwrap_or_default()
    }

    /// Takes in a call of `name(parameters)`. A class among its arguments stands for the method's type variable.
    pub fn learn_call(&self, mock: &Ty, method: &str, token: &str) -> Option<Rc<Mocked>> {
        let key = (method.to_owned(), token.to_owned());
        if let Some(known) = self.mocked(mock).into_iter().find(|one| one.key == key) {
            return Some(known);
        }
        let is_it = |name: &str, descriptor: &str| format!("{name}{descriptor}").starts_with(method);
        let mut member = self
            .program
            .methods_of(mock)
            .into_iter()
            .find(|one| is_it(&one.method().name, &one.method().descriptor))?;
        let declared = member.method().clone();
        self.can_use(declared.access, &member.class).then_some(())?;
        member.bindings.retain(|(name, _)| declared.type_parameters.iter().all(|own| own.name != *name));
        let bindings =
            self.complete(member.bindings, &declared.type_parameters, if token.is_empty() { PLAIN } else { token })?;
        let ground = |ty: &Type| self.ty(&self.nearest_nameable(&ty.substitute(&bindings)));
        let (parameters, result) = (declared.parameters.iter().map(ground).collect_vec(), ground(&declared.returns));
        let names = self.program.parameter_names(&member.class, &declared);
        let stubbed = Stubbed { method: declared.clone(), parameters: parameters.clone(), names };
        let op = |mocking, answers: &[&Ty], result: &Type| {
            Rc::new(Op {
                descriptor: declared.descriptor.clone(),
                inputs: [mock].iter().chain(answers).map(|ty| (*ty).clone()).collect(),
                mocked: Some(stubbed.clone()),
                ..self.blank_op(OpKind::OnMock(mocking), &member.class, &declared.name, result)
            })
        };

        let mut answers = Vec::new();
        if !result.is_void() {
            answers.push((op(Mocking::Returns, &[&result], &Type::Void), 10.0));
            answers.push((op(Mocking::Returns, &[&result, &result], &Type::Void), 1.0));
            let echoed = parameters.iter().position(|one| !one.is_literal() && self.is_assignable(one, &result));
            answers.extend(echoed.map(|index| (op(Mocking::Echoes(index as u8), &[], &Type::Void), 30.0)));
        }
        let exceptions = self.exceptions_for(&declared.throws);
        let share = 1.5 / exceptions.len() as f32;
        answers.extend(exceptions.iter().map(|thrown| (op(Mocking::Throws, &[thrown], &Type::Void), share)));
        let objects = parameters.iter().enumerate().filter(|(_, ty)| ty.class_name().is_some() && !ty.is_literal());
        let captors = objects.map(|(index, ty)| op(Mocking::Captured(index as u8), &[], ty)).collect();
        let mocked =
            Rc::new(Mocked { key, answers, captors, calls: op(Mocking::Calls, &[], &Type::named("java.lang.Object")) });
        self.mocked.borrow_mut().entry(mock.id).or_default().push(mocked.clone());
        Some(mocked)
    }

    /// Those that the target's code names, so may catch, and that the method can throw.
    fn exceptions_for(&self, declared: &[Type]) -> Vec<Ty> {
        let unchecked = Type::named("java.lang.RuntimeException");
        let fits = |ty: &Type| declared.iter().chain([&unchecked]).any(|thrown| self.program.is_assignable(ty, thrown));
        let catches_all = self.neighbours.contains(&ClassName::new("java.lang.Exception"));
        let named = self.neighbours.iter().map(|name| Type::named(name.as_str()));
        let all = declared.iter().cloned().chain(catches_all.then(|| unchecked.clone())).chain(named);
        let usable = all.filter(|ty| self.can_name(ty) && fits(ty)).unique().map(|ty| self.ty(&ty));
        let is_built = |ty: &Ty| !self.producers(ty).is_empty();
        usable
            .filter(is_built)
            .sorted_by_key(|ty| ty.is("java.lang.IllegalArgumentException"))
            .take(MAX_EXCEPTIONS)
            .collect()
    }

    /// For each of a constructor's parameters, the mock that it should get; empty if none should.
    pub(super) fn collaborators(&self, class: &Class, names: &[Arc<str>], types: &[Type]) -> Vec<Option<Rc<Op>>> {
        let is_bean = is_component(class) || self.is_injected(class);
        let should_mock = |ty: &Type| {
            self.class_of(ty).is_some_and(|wanted| {
                let is_interface = wanted.kind == ClassKind::Interface && wanted.origin != Origin::Jdk;
                let is_abstraction = is_interface && (is_bean || self.program.subtypes(&wanted.name).is_empty());
                self.must_mock(&wanted)
                    || has_role(&wanted)
                    || is_abstraction
                    || is_bean && wanted.origin == Origin::Dependency
            })
        };
        let mock = |(ty, name): (&Type, &Arc<str>)| should_mock(ty).then(|| self.mock_op(ty, name))?;
        let mocks = types.iter().zip(names).map(mock).collect_vec();
        if mocks.iter().any(Option::is_some) { mocks } else { Vec::new() }
    }
}
