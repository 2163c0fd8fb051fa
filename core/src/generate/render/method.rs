//! One test as a Java method: arrange, act, assert.

use itertools::Itertools;

use super::expression::{is_filled_by_calls, spelled};
use super::fixture::Fixture;
use super::table::{Column, Shape};
use super::wrap::wrapped;
use super::writer::Writer;
use crate::generate::catalog::OpKind;
use crate::generate::execute::Observation;
use crate::generate::finish::{Ending, Expected, Test};
use crate::generate::sequence::{Statement, Value, Var};
use crate::model::{ClassName, Type};
use crate::testfile::{TestMethod, suppress};

impl Writer<'_, '_> {
    /// None for a test that may not share a method with others.
    pub fn shape(mut self, fixture: &Fixture) -> Option<Shape> {
        let message = match &self.test.ending {
            _ if !self.dialect.has_tables => return None,
            Ending::Fails(_) => return None,
            Ending::Throws(_, message) => message.as_deref().and_then(|text| text.split([':', '\'', '"']).next()),
            _ => None,
        };
        self.is_blank = true;
        let method = self.write(fixture, &[], String::new());
        Some((format!("{message:?}{}", method.source), self.cells))
    }

    pub fn method(mut self, fixture: &Fixture, columns: &[Column], name: String) -> TestMethod {
        let mut method = self.write(fixture, columns, name);
        method.imports.extend(self.imports.take_needed());
        self.lints.iter().for_each(|lint| _ = suppress(&mut method.source, lint));
        method
    }

    fn write(&mut self, fixture: &Fixture, columns: &[Column], name: String) -> TestMethod {
        let mut method = TestMethod { name, ..TestMethod::default() };
        let mut declared = fixture.lend(self, &mut method);
        let is_folder = |one: &&Statement| one.value.op().is_some_and(|op| op.kind == OpKind::Scratch);
        let folders = self.sequence.statements.iter().filter(is_folder).map(|one| one.var).collect_vec();
        let folder = (!folders.is_empty()).then(|| self.variables.claim("directory"));
        self.names.extend(folders.iter().copied().cartesian_product(folder.clone()));
        declared.extend(folders);
        for (index, statement) in self.sequence.statements.iter().enumerate() {
            if !declared.contains(&statement.var) && needs_name(self.test, index) {
                let name = self.variables.claim_for(self.catalog, self.sequence, statement);
                self.names.insert(statement.var, name);
            }
        }
        let (mut annotation, mut parameters) = match columns {
            [] => (format!("@{}", self.imports.named(self.dialect.framework.test_annotation())), Vec::new()),
            _ => self.table(columns),
        };
        if let Some(folder) = folder {
            let (mark, path) =
                (self.imports.named("org.junit.jupiter.api.io.TempDir"), self.imports.named("java.nio.file.Path"));
            parameters.push(format!("@{mark} {path} {folder}"));
        }
        let body = self.body(&declared, &mut annotation);
        let modifier = if self.dialect.needs_public() { "public " } else { "" };
        let head = format!("{modifier}void {}({}){}", method.name, parameters.join(", "), self.throws_clause());
        TestMethod { source: format!("{annotation}\n{} {{\n{body}\n}}", wrapped(&head)), ..method }
    }

    /// Leaves out the variables that are declared elsewhere.
    fn body(&mut self, declared: &[Var], annotation: &mut String) -> String {
        let (act, arrange) = self.sequence.statements.split_last().expect("a test has an act");
        let own = arrange.iter().filter(|statement| !declared.contains(&statement.var));
        let arrange = own.flat_map(|statement| self.statement(statement)).collect_vec();
        let (act, mut checks) = match &self.test.ending {
            Ending::Returns | Ending::Fails(_) => (self.statement(act), Vec::new()),
            Ending::Throws(ty, _) if !self.dialect.has_assert_throws => {
                *annotation += &format!("(expected = {}.class)", self.imports.ty(ty));
                (vec![self.value(&act.value) + ";"], Vec::new())
            }
            Ending::Accepts => {
                let lambda = self.lambda(&act.value);
                (vec![self.accepts(&lambda)], Vec::new())
            }
            Ending::Throws(ty, message) => {
                let (ty, lambda) = (self.imports.ty(ty), self.lambda(&act.value));
                let (line, checks) = self.throws(&ty, message.as_deref(), &lambda);
                (vec![line], checks)
            }
        };
        if self.dialect.has_assert_throws || !matches!(self.test.ending, Ending::Throws(..)) {
            checks.extend(self.test.checks.iter().flat_map(|check| self.check(check)));
        }
        let paragraph = |lines: &Vec<String>| lines.iter().map(|line| wrapped(line)).join("\n");
        let body = [arrange, act, checks].iter().filter(|lines| !lines.is_empty()).map(paragraph).join("\n\n");
        body.lines().map(|line| if line.is_empty() { String::new() } else { format!("    {line}") }).join("\n")
    }

    /// What a lambda throws is not the test method's to declare.
    fn lambda(&mut self, call: &Value) -> String {
        let declared = self.checked_exceptions.len();
        let lambda = format!("() -> {}", self.value(call));
        self.checked_exceptions.truncate(declared);
        lambda
    }

    fn statement(&mut self, statement: &Statement) -> Vec<String> {
        let Some(name) = self.names.get(&statement.var).cloned() else {
            let end = if matches!(statement.value, Value::Repeat(..)) { "" } else { ";" };
            return if uses(self.test, statement.var) == 0 {
                vec![self.value(&statement.value) + end]
            } else {
                Vec::new()
            };
        };
        self.role = format!("{name}Value");
        let value = match &statement.value {
            // Java has no initialiser for an array of a generic type.
            array @ Value::Array(element, _) if element.erasure(&[]) == **element && spelled(array).is_none() => {
                self.initialiser(array)
            }
            other => self.value(other),
        };
        let mut lines = vec![format!("{} {name} = {value};", self.imports.ty(&statement.ty))];
        if let Value::Container(op, elements) = &statement.value
            && is_filled_by_calls(op)
        {
            let verb = if op.inputs.len() > 1 { "put" } else { "add" };
            let groups = elements.chunks(op.inputs.len());
            lines.extend(
                groups.map(|group| format!("{name}.{verb}({});", group.iter().map(|one| self.value(one)).join(", "))),
            );
        }
        lines
    }

    fn throws_clause(&mut self) -> String {
        let exception = ClassName::new("java.lang.Exception");
        let is_exception =
            |ty: &Type| ty.class_name().is_none_or(|name| self.catalog.program.is_subclass(name, &exception));
        let thrown = match &self.checked_exceptions.iter().unique().collect_vec()[..] {
            [] => return String::new(),
            [only] if self.catalog.can_name(only) => (*only).clone(),
            several if several.iter().all(|ty| is_exception(ty)) => Type::named(exception.as_str()),
            _ => Type::named("java.lang.Throwable"),
        };
        format!(" throws {}", self.imports.ty(&thrown))
    }
}

fn uses(test: &Test, var: Var) -> usize {
    let in_checks = test.checks.iter().map(|check| match &check.expected {
        Expected::Is(seen) => check.subject.uses(var) + seen.mentions(var),
        Expected::EqualTo(other) => check.subject.uses(var) + other.uses(var),
        Expected::Satisfies(_) => 2 * check.subject.uses(var) + test.run.sequence.act().value.uses(var),
    });
    let in_calls = test.arguments.iter().flat_map(|call| &call.values).map(|argument| 2 * argument.mentions(var));
    test.run
        .sequence
        .statements
        .iter()
        .map(|statement| statement.value.uses(var))
        .chain(in_checks)
        .chain(in_calls)
        .sum()
}

/// A value that is used once stands in its place, unless that changes the order of calls or hides a type argument.
fn needs_name(test: &Test, index: usize) -> bool {
    let statements = &test.run.sequence.statements;
    let Statement { var, ty, value } = &statements[index];
    let is_generic = value.op().and_then(|op| op.method()).is_some_and(|method| !method.type_parameters.is_empty());
    match (uses(test, *var), value, statements.get(index + 1)) {
        (0, Value::Repeat(..), _) => false,
        (0, ..) => value.op().is_none_or(|op| matches!(op.kind, OpKind::Constant | OpKind::Stub)),
        (1, Value::Call(..), Some(_)) if is_link_of_builder(statements, index) => false,
        (1, Value::Array(element, _), _) => {
            !element.arguments().is_empty() || test.checks.iter().any(|check| check.subject.uses(*var) > 0)
        }
        (1, Value::Call(op, _), _) if op.kind == OpKind::Constant => false,
        (1, Value::Call(op, _), Some(next)) if !op.builds_only() && !is_generic => {
            next.value.receiver() != Some(*var) || index + 2 == statements.len()
        }
        (1, Value::Call(op, _), None) if !op.builds_only() && !is_generic && !ty.is_void() => {
            test.checks.len() != 1
                || test.checks[0].subject != Value::Var(*var)
                || matches!(test.checks[0].expected, Expected::Is(Observation::Map(_)))
        }
        _ => true,
    }
}

/// A builder's chain goes on past the statements that make its arguments.
fn is_link_of_builder(statements: &[Statement], index: usize) -> bool {
    let Statement { var, ty, .. } = &statements[index];
    let next = statements[..statements.len() - 1].iter().find(|one| one.value.receiver() == Some(*var));
    ty.arguments().is_empty()
        && ty.class_name().is_some_and(|name| name.as_str().ends_with("Builder") && !name.as_str().starts_with("java."))
        && next.is_some()
}
