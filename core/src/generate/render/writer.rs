//! The state of one test method while it is written.

use std::collections::BTreeMap;

use super::Dialect;
use super::imports::Imports;
use super::literal::literal;
use super::variables::Variables;
use crate::generate::catalog::Catalog;
use crate::generate::finish::Test;
use crate::generate::sequence::{Literal, Sequence, Var};
use crate::model::Type;

/// A literal where it stands in a method.
#[derive(Clone)]
pub struct Cell {
    pub literal: Literal,
    /// What a parameter in its place would be called.
    pub role: String,
}

/// Writes the expressions of one test method, and notes what the method must declare for them.
pub struct Writer<'a, 'file> {
    pub catalog: &'file Catalog<'file>,
    pub dialect: &'a Dialect,
    pub imports: &'a mut Imports<'file>,
    pub test: &'a Test,
    pub sequence: &'a Sequence,
    pub variables: Variables,
    /// A variable without a name is written out where it is used.
    pub names: BTreeMap<Var, String>,
    pub checked_exceptions: Vec<Type>,
    pub lints: Vec<&'static str>,
    /// The role of the literals that come next.
    pub role: String,
    /// Every literal so far.
    pub cells: Vec<Cell>,
    /// By its place among the cells, what is written instead of a literal.
    pub stand_ins: BTreeMap<usize, String>,
    /// Whether every literal is written as its type, which leaves only the method's shape.
    pub is_blank: bool,
    /// By the id of its op and its mock, the name of each argument captor.
    pub captors: BTreeMap<(usize, Var), String>,
}

impl<'a, 'file> Writer<'a, 'file> {
    pub fn new(dialect: &'a Dialect, imports: &'a mut Imports<'file>, test: &'a Test) -> Writer<'a, 'file> {
        Writer {
            catalog: imports.catalog,
            dialect,
            imports,
            test,
            sequence: &test.run.sequence,
            variables: Variables::default(),
            names: BTreeMap::new(),
            checked_exceptions: Vec::new(),
            lints: Vec::new(),
            role: String::new(),
            cells: Vec::new(),
            stand_ins: BTreeMap::new(),
            is_blank: false,
            captors: BTreeMap::new(),
        }
    }

    pub fn literal(&mut self, value: &Literal) -> String {
        self.cells.push(Cell { literal: value.clone(), role: self.role.clone() });
        match self.stand_ins.get(&(self.cells.len() - 1)) {
            Some(parameter) => parameter.clone(),
            None if self.is_blank => format!("{:?}", value.ty()),
            None => literal(value, self.dialect.is_unicode),
        }
    }

    pub fn text(&mut self, text: &str) -> String {
        self.literal(&Literal::Text(text.to_owned()))
    }

    /// A call of a statically imported method.
    pub fn imported(&mut self, class: &str, name: &str, arguments: &[&str]) -> String {
        self.imports.static_member(class, name);
        format!("{name}({})", arguments.join(", "))
    }
}
