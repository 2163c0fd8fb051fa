//! Puts contracts into the words of Java and AspectJ.

use std::iter;

use itertools::Itertools;
use unitgen_aspects::{self as aspects, Member, Parameter, Postcondition, Precondition, Promise, RECEIVER, RESULT};

use super::Documented;
use super::conditions::parameter_names;
use crate::contract::{Contract, Expr, ITEM, Names, can_name, erased_result};
use crate::model::{Access, Class, ClassName, Method, Nesting, Program, Type, spelling};

/// What every aspect imports.
const IMPORTED: [&str; 2] = ["Call", "Oracle"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    InPackage,
    Qualified,
}

/// `None` for a class without a condition that a test's call could be checked against.
pub fn of(
    program: &Program,
    Documented { class, contracts }: &Documented,
    spelling: Spelling,
) -> Option<aspects::Class> {
    let writer = Writer { program, class, spelling };
    let members = class.methods.iter().zip(contracts).filter_map(|(method, contract)| writer.member(method, contract));
    let members = members.collect_vec();
    (!members.is_empty()).then(|| aspects::Class {
        package: class.name.package().into(),
        binary_name: class.name.to_string(),
        name: writer.class_name(&class.name),
        members,
    })
}

pub fn type_name(ty: &Type, class_name: &dyn Fn(&ClassName) -> String) -> String {
    match ty {
        Type::Class(class, _) => class_name(class),
        Type::Array(component) => type_name(component, class_name) + "[]",
        other => spelling(other),
    }
}

struct Writer<'a> {
    program: &'a Program,
    class: &'a Class,
    spelling: Spelling,
}

impl Writer<'_> {
    fn member(&self, method: &Method, contract: &Contract) -> Option<Member> {
        let result = match erased_result(self.class, method) {
            Type::Primitive(primitive) => Type::named(primitive.wrapper()),
            other => other,
        };
        let types = method.erased_parameters(&self.class.type_parameters);
        let is_visible = method.access != Access::Private && self.can_name(&Type::named(self.class.name.as_str()));
        if contract.conditions().next().is_none()
            || !is_visible
            || !types.iter().chain([&result]).all(|ty| self.can_name(ty))
        {
            return None;
        }
        let written = parameter_names(self.program, self.class, method);
        let variable = |name: &String| if name == ITEM { format!("{name}_") } else { aspects::variable(name) };
        let arguments = written.iter().map(variable).collect_vec();
        let class = |class: &ClassName| self.class_name(class);
        let names = Names { arguments: &arguments, receiver: RECEIVER, result: RESULT, class: &class };

        let declarations = self.declarations(method);
        let parameter = |(ty, name): (Type, String), is_narrowed| Parameter {
            ty: type_name(&ty, &class),
            binary_type: binary_name(&ty),
            name,
            is_narrowed,
        };
        let outer = self.outer_instance(method).map(|ty| parameter((ty, "outer$".into()), false));
        let own = types.iter().cloned().zip(arguments.clone()).enumerate().map(|(index, typed)| {
            parameter(typed, declarations.iter().any(|(_, declared)| declared[index] != types[index]))
        });
        let is_asked = |index: &usize| {
            let asks = |part: &Expr| matches!(part, Expr::Query(..) | Expr::AnyItem { .. }) && part.asks();
            let mut parts = contract.conditions().flat_map(Expr::parts);
            parts.any(|part| asks(part) && part.mentions(&Expr::Argument(*index)))
        };
        let is_known = |exception: &ClassName| self.can_name(&Type::named(exception.as_str()));
        let throws = contract.throws.iter().filter(|tag| is_known(&tag.exception)).collect_vec();
        let promises = throws.iter().map(|tag| Promise {
            sentence: tag.sentence(),
            exception: class(&tag.exception),
            binary_exception: tag.exception.to_string(),
            guard: tag.guard.as_ref().map(|guard| guard.java(&names)),
            is_complete: tag.is_complete,
        });
        let preconditions = contract.parameters.iter().filter_map(|tag| {
            let overruled_by = throws.iter().positions(|throws| throws.overrules(tag)).collect();
            Some(Precondition {
                sentence: tag.sentence(&written),
                condition: tag.condition.as_ref()?.java(&names),
                overruled_by,
            })
        });
        let postconditions = contract.returns.iter().flat_map(|tag| {
            tag.cases.iter().map(|case| Postcondition {
                sentence: tag.sentence(),
                guard: case.guard.java(&names),
                property: case.property.java(&names),
            })
        });
        Some(Member {
            name: if method.is_constructor() { "new".into() } else { method.name.to_string() },
            signatures: declarations.iter().map(|(signature, _)| signature.clone()).collect(),
            has_receiver: !method.is_static && !method.is_constructor(),
            parameters: outer.into_iter().chain(own).collect(),
            result: type_name(&result, &class),
            asked: (0..arguments.len()).filter(is_asked).map(|index| arguments[index].clone()).collect(),
            promises: promises.collect(),
            preconditions: preconditions.collect(),
            postconditions: postconditions.collect(),
        })
    }

    /// The pattern and the parameter types of each declaration through which a test may call the method.
    ///
    /// A call through a supertype is told from others by `instanceof`, which a test may apply only to a public class.
    fn declarations(&self, method: &Method) -> Vec<(String, Vec<Type>)> {
        let overridden = self.program.overridden(self.class, method);
        let above = overridden.iter().map(|(class, index)| (&**class, &class.methods[*index]));
        let all = iter::once((self.class, method)).chain(above.filter(|_| self.class.access >= Access::Protected));
        let declaration = |(class, method): (&Class, &Method)| {
            let types = method.erased_parameters(&class.type_parameters);
            let is_nameable = types.iter().chain([&Type::named(class.name.as_str())]).all(|ty| self.can_name(ty));
            is_nameable.then(|| (self.signature(class, method), types))
        };
        all.filter_map(declaration).collect()
    }

    fn signature(&self, class: &Class, method: &Method) -> String {
        let types = self.outer_instance(method).into_iter().chain(method.erased_parameters(&class.type_parameters));
        let mut types = types.map(|ty| type_name(&ty, &|class| self.class_name(class))).join(", ");
        if method.is_varargs {
            types.replace_range(types.len() - "[]".len().., "...");
        }
        match self.class_name(&class.name) {
            owner if method.is_constructor() => format!("{owner}.new({types})"),
            owner => format!("* {owner}.{}({types})", method.name),
        }
    }

    /// The weaver sees it as an inner class's first argument.
    fn outer_instance(&self, method: &Method) -> Option<Type> {
        match &self.class.nesting {
            Nesting::Member { outer, is_static: false } if method.is_constructor() => Some(Type::named(outer.as_str())),
            _ => None,
        }
    }

    fn can_name(&self, ty: &Type) -> bool {
        match ty {
            Type::Class(class, _) => can_name(self.program, class, self.class.name.package()),
            Type::Array(component) => self.can_name(component),
            _ => true,
        }
    }

    fn class_name(&self, class: &ClassName) -> String {
        let package = self.class.name.package();
        let top_level = self.program.top_level(class);
        let is_hidden = || self.program.class(&ClassName::new(&format!("{package}.{}", top_level.local()))).is_some();
        let is_in_scope = class.package() == package || class.package() == "java.lang" && !is_hidden();
        if self.spelling == Spelling::InPackage && is_in_scope && !IMPORTED.contains(&top_level.local()) {
            return self.program.source_name(class);
        }
        self.program.canonical_name(class)
    }
}

/// As `Class.getName` gives it: `[Ljava.lang.String;`.
fn binary_name(ty: &Type) -> String {
    let Type::Array(component) = ty else { return spelling(ty) };
    match &**component {
        Type::Primitive(primitive) => format!("[{}", ["Z", "C", "B", "S", "I", "J", "F", "D"][*primitive as usize]),
        Type::Class(class, _) => format!("[L{class};"),
        array => format!("[{}", binary_name(array)),
    }
}
