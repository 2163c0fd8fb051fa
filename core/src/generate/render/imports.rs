//! Names types in source: imported where the simple name is free, qualified where it is not.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::generate::catalog::Catalog;
use crate::model::{ClassName, Type, Wildcard};
use crate::testfile::{Import, TestFile};

#[derive(Clone)]
pub struct Imports<'a> {
    pub catalog: &'a Catalog<'a>,
    /// What each simple name means in the file.
    claimed: BTreeMap<String, String>,
    needed: Vec<Import>,
}

impl<'a> Imports<'a> {
    pub fn new(catalog: &'a Catalog<'a>, file: &TestFile) -> Imports<'a> {
        let types = file.imports().iter().filter(|import| !import.is_static);
        let claimed = types.map(|import| (import.simple_name().to_owned(), import.name.clone())).collect();
        Imports { catalog, claimed, needed: Vec::new() }
    }

    /// Those that were used since the last call.
    pub fn take_needed(&mut self) -> Vec<Import> {
        std::mem::take(&mut self.needed)
    }

    pub fn static_member(&mut self, class: &str, member: &str) {
        self.need(Import { name: format!("{class}.{member}"), is_static: true });
    }

    pub fn named(&mut self, binary_name: &str) -> String {
        self.class(&ClassName::new(binary_name))
    }

    pub fn class(&mut self, name: &ClassName) -> String {
        let (program, home) = (self.catalog.program, self.catalog.target.name.package());
        let (top, source_name) = (program.top_level(name), program.source_name(name));
        let exists_in = |package: &str| {
            program.class(&ClassName::new(format!("{package}.{}", top.local()).trim_start_matches('.'))).is_some()
        };
        let implicit = [home, "java.lang"].into_iter().find(|package| exists_in(package));
        let is_free = implicit.is_none_or(|package| package == top.package());
        if !is_free || *self.claimed.entry(top.local().to_owned()).or_insert_with(|| top.to_string()) != top.as_str() {
            return format!("{}.{source_name}", top.package());
        }
        if implicit.is_none() {
            self.need(Import { name: top.to_string(), is_static: false });
        }
        source_name
    }

    pub fn ty(&mut self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".to_owned(),
            Type::Primitive(primitive) => primitive.keyword().to_owned(),
            Type::Class(name, arguments) if arguments.is_empty() => self.class(name),
            Type::Class(name, arguments) => {
                format!("{}<{}>", self.class(name), arguments.iter().map(|one| self.ty(one)).join(", "))
            }
            Type::Array(element) => format!("{}[]", self.ty(element)),
            Type::Variable(name) => name.to_string(),
            Type::Wildcard(Wildcard::Any) => "?".to_owned(),
            Type::Wildcard(Wildcard::Extends(bound)) => format!("? extends {}", self.ty(bound)),
            Type::Wildcard(Wildcard::Super(bound)) => format!("? super {}", self.ty(bound)),
        }
    }

    fn need(&mut self, import: Import) {
        if !self.needed.contains(&import) {
            self.needed.push(import);
        }
    }
}
