//! Names a test's variables after the parameters they are passed to, or else after their types.

use std::collections::BTreeSet;

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::generate::catalog::Catalog;
use crate::generate::sequence::{Sequence, Statement, Value};
use crate::model::{Origin, Type};

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
    enum extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public return short static strictfp super switch synchronized this throw throws \
    transient true try void volatile while var yield java org com";

#[derive(Default, Clone)]
pub struct Variables(BTreeSet<String>);

impl Variables {
    /// The first of `name`, `otherName`, `name3` and so on that is free.
    pub fn claim(&mut self, name: &str) -> String {
        let name = if RESERVED.split(' ').any(|word| word == name) || name.is_empty() { "value" } else { name };
        let other = format!("other_{name}").to_lower_camel_case();
        let mut choices = [name.to_owned(), other].into_iter().chain((3..).map(|number| format!("{name}{number}")));
        choices.find(|choice| self.0.insert(choice.clone())).unwrap_or_default()
    }

    pub fn claim_for(&mut self, catalog: &Catalog, sequence: &Sequence, statement: &Statement) -> String {
        let is_built = statement.value.op().is_none_or(|op| op.builds_only());
        let is_receiver = sequence.statements.iter().any(|one| one.value.receiver() == Some(statement.var));
        let uses = sequence.places().into_iter().rev().filter(|place| *place.value == Value::Var(statement.var));
        let mut as_parameter = uses.filter_map(|place| {
            let (op, index) = place.input_of.filter(|(op, _)| op.class.origin != Origin::Jdk)?;
            catalog.parameter_names(op).get(index.checked_sub(op.first_argument())?).cloned()
        });
        let is_acted_on = sequence.act().value.receiver() == Some(statement.var);
        match as_parameter.find(|name| name.len() > 2 && !name.starts_with("arg")) {
            Some(name) if !is_acted_on => self.claim(&name),
            _ if statement.var == sequence.act().var && !is_built && !is_receiver => self.claim("result"),
            _ => self.claim(&after_type(catalog, &statement.ty)),
        }
    }
}

pub fn after_type(catalog: &Catalog, ty: &Type) -> String {
    match ty {
        _ if ty.is("java.lang.String") => "text".to_owned(),
        Type::Class(name, arguments)
            if name.package() == "java.util"
                && arguments.len() == 1
                && arguments[0].class_name().is_some_and(|item| item.package() != "java.lang")
                && name.local() != "Optional" =>
        {
            after_type(catalog, &arguments[0]) + "s"
        }
        Type::Class(name, _) => {
            let simple = catalog.program.simple_name(name).to_snake_case();
            // A long name says what it is in its last word.
            if simple.len() > 16 { simple.rsplit('_').next().unwrap_or_default() } else { &simple }
                .to_lower_camel_case()
        }
        Type::Array(_) => "values".to_owned(),
        _ => "value".to_owned(),
    }
}
