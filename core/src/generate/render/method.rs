//! One test as a Java method: arrange, act, assert.

use itertools::Itertools;

use super::Dialect;
use super::expression::{Writer, is_filled_by_calls};
use crate::generate::catalog::OpKind;
use crate::generate::execute::Observation;
use crate::generate::finish::{Ending, Expected, Test};
use crate::generate::sequence::{Literal, Statement, Value, Var};
use crate::model::{ClassName, Type};

/// What is left of 120 columns inside a method.
const WIDTH: usize = 112;
const INDENT: &str = "        ";

impl Writer<'_, '_> {
    pub fn method(mut self, dialect: &Dialect, test: &Test, name: &str) -> String {
        let (act, arrange) = self.sequence.statements.split_last().expect("a test has an act");
        for (index, statement) in self.sequence.statements.iter().enumerate() {
            if needs_name(test, index) {
                let name = self.variables.claim_for(self.catalog, self.sequence, statement);
                self.names.insert(statement.var, name);
            }
        }
        let mut annotation = format!("@{}", self.imports.named(dialect.test_annotation()));
        let mut paragraphs = vec![arrange.iter().flat_map(|statement| self.statement(test, statement)).collect_vec()];
        let mut checks = Vec::new();
        match &test.ending {
            Ending::Returns => paragraphs.push(self.statement(test, act)),
            Ending::Throws(ty, _) if !dialect.has_assert_throws => {
                annotation += &format!("(expected = {}.class)", self.imports.ty(ty));
                paragraphs.push(vec![self.value(&act.value) + ";"]);
            }
            Ending::Accepts => {
                let lambda = self.lambda(&act.value);
                paragraphs.push(vec![self.assertion(dialect, "assertDoesNotThrow", &[&lambda]) + ";"]);
            }
            Ending::Throws(ty, message) => {
                let (ty, lambda) = (self.imports.ty(ty), self.lambda(&act.value));
                let mut line = self.assertion(dialect, "assertThrows", &[&format!("{ty}.class"), &lambda]) + ";";
                if let Some(message) = message {
                    let (thrown, message) =
                        (self.variables.claim("thrown"), self.literal(&Literal::Text(message.clone())));
                    line = format!("{ty} {thrown} = {line}");
                    checks.push(
                        self.assertion(dialect, "assertEquals", &[&message, &format!("{thrown}.getMessage()")]) + ";",
                    );
                }
                paragraphs.push(vec![line]);
            }
        }
        if dialect.has_assert_throws || test.ending == Ending::Returns {
            checks.extend(test.checks.iter().map(|check| self.check(dialect, check) + ";"));
        }
        paragraphs.push(checks);

        let paragraph = |lines: &Vec<String>| lines.iter().map(|line| wrapped(line)).join("\n");
        let body = paragraphs.iter().filter(|lines| !lines.is_empty()).map(paragraph).join("\n\n");
        let body =
            body.lines().map(|line| if line.is_empty() { String::new() } else { format!("    {line}") }).join("\n");
        let suppression = if self.uses_deprecated { "\n@SuppressWarnings(\"deprecation\")" } else { "" };
        format!("{annotation}{suppression}\n{}void {name}(){} {{\n{body}\n}}", dialect.modifier(), self.throws_clause())
    }

    /// What a lambda throws is not the test method's to declare.
    fn lambda(&mut self, call: &Value) -> String {
        let declared = self.checked_exceptions.len();
        let lambda = format!("() -> {}", self.value(call));
        self.checked_exceptions.truncate(declared);
        lambda
    }

    fn statement(&mut self, test: &Test, statement: &Statement) -> Vec<String> {
        let Some(name) = self.names.get(&statement.var).cloned() else {
            return if uses(test, statement.var) == 0 { vec![self.value(&statement.value) + ";"] } else { Vec::new() };
        };
        let value = match &statement.value {
            // Java has no initialiser for an array of a generic type.
            array @ Value::Array(element, _) if element.erasure(&[]) == **element => self.initialiser(array),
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
    fn mentions(seen: &Observation, var: Var) -> usize {
        match seen {
            Observation::Array(parts)
            | Observation::List(parts)
            | Observation::Set(parts)
            | Observation::Map(parts) => parts.iter().map(|part| mentions(part, var)).sum(),
            Observation::Optional(inner) => mentions(inner, var),
            other => usize::from(*other == Observation::Same(var)),
        }
    }
    let in_checks = test.checks.iter().map(|check| match &check.expected {
        Expected::Is(seen) => check.subject.uses(var) + mentions(seen, var),
        Expected::EqualTo(other) => check.subject.uses(var) + other.uses(var),
    });
    test.run.sequence.statements.iter().map(|statement| statement.value.uses(var)).chain(in_checks).sum()
}

/// A value that is used once stands in its place, unless that changes the order of calls or hides a type argument.
fn needs_name(test: &Test, index: usize) -> bool {
    let statements = &test.run.sequence.statements;
    let Statement { var, ty, value } = &statements[index];
    let is_generic = value.op().and_then(|op| op.method()).is_some_and(|method| !method.type_parameters.is_empty());
    match (uses(test, *var), value, statements.get(index + 1)) {
        (0, ..) => value.op().is_none_or(|op| matches!(op.kind, OpKind::Constant | OpKind::Stub)),
        (1, Value::Array(element, _), _) => {
            !element.arguments().is_empty() || test.checks.iter().any(|check| check.subject.uses(*var) > 0)
        }
        (1, Value::Call(op, _), _) if op.kind == OpKind::Constant => false,
        (1, Value::Call(op, _), Some(next)) if !op.builds_only() && !is_generic => {
            next.value.receiver() != Some(*var) || index + 2 == statements.len()
        }
        (1, Value::Call(op, _), None) if !op.builds_only() && !is_generic && !ty.is_void() => {
            test.checks.len() > 1 || test.checks[0].subject != Value::Var(*var)
        }
        _ => true,
    }
}

/// Breaks a long statement before each link of its chain, after its `=`, or before its arguments.
fn wrapped(line: &str) -> String {
    if line.chars().count() <= WIDTH || line.contains('\n') {
        return line.to_owned();
    }
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    let (mut links, mut commas, mut assignment, mut opening) = (Vec::new(), Vec::new(), None, None);
    for (at, char) in line.char_indices() {
        match (quote, char) {
            (Some(open), _) => {
                (quote, is_escaped) = ((is_escaped || char != open).then_some(open), !is_escaped && char == '\\')
            }
            (None, '"' | '\'') => quote = Some(char),
            (None, '(' | '{') => (depth, opening) = (depth + 1, opening.or(Some(at + 1))),
            (None, ')' | '}') => depth -= 1,
            (None, ',') if depth == 1 => commas.push(at + 1),
            (None, '.') if depth == 0 && line[..at].ends_with(')') => links.push(at),
            (None, '=') if depth == 0 => assignment = assignment.or(Some(at + 1)),
            _ => {}
        }
    }
    let fits_after = |at: &usize| line[*at..].chars().count() + INDENT.len() <= WIDTH;
    let breaks = match assignment.filter(fits_after).or(opening.filter(fits_after)) {
        _ if links.len() > 1 => links,
        Some(at) => vec![at],
        None => opening.into_iter().chain(commas).collect(),
    };
    let bounds = [0].into_iter().chain(breaks).chain([line.len()]);
    bounds.tuple_windows().map(|(start, end)| line[start..end].trim_start()).join(&format!("\n{INDENT}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_breaks_outside_its_literals() {
        let filler = "x".repeat(WIDTH - 6);
        assert_eq!(wrapped(&format!("f(\"\\\" = ).{filler}\");")), format!("f(\n        \"\\\" = ).{filler}\");"));
        assert_eq!(wrapped(&format!("f('(', g(1, {filler}));")), format!("f(\n        '(',\n        g(1, {filler}));"));
        assert_eq!(
            wrapped(&format!("Account a = {};", &filler[5..])),
            format!("Account a =\n        {};", &filler[5..])
        );
        assert_eq!(wrapped(&format!("a.b({filler}).c().d();")), format!("a.b({filler})\n        .c()\n        .d();"));
    }
}
