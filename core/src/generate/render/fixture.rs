//! The fields that tests share: the mocks of the target's collaborators, and the target built from them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Dialect;
use super::imports::Imports;
use super::variables::after_type;
use super::wrap::wrapped;
use super::writer::Writer;
use crate::gate::Framework;
use crate::generate::catalog::{Op, OpKind};
use crate::generate::finish::Test;
use crate::generate::sequence::{Sequence, Statement, Var};
use crate::testfile::{Import, TestField, TestFile, TestMethod, suppress};

/// One field, and the value that it holds.
struct Shared {
    /// With the names of the mocks in place of their variables.
    value: String,
    field: TestField,
    imports: Vec<Import>,
}

#[derive(Default)]
pub struct Fixture {
    mocks: Vec<Shared>,
    subject: Option<Shared>,
    /// What makes Mockito fill annotated fields: an annotation of the class, or a last field.
    start: Option<Shared>,
}

impl Fixture {
    pub fn of(dialect: &Dialect, imports: &mut Imports, file: &TestFile, tests: &[Test]) -> Fixture {
        let statements =
            || tests.iter().flat_map(|test| test.run.sequence.statements.iter().map(move |one| (test, one)));
        let is_injected = statements().any(|(_, one)| one.value.op().is_some_and(|op| op.kind == OpKind::Injected));
        let mut fixture = Fixture::default();
        let mut declare = |test, statement: &Statement, names: BTreeMap<Var, String>| {
            let mut writer = Writer::new(dialect, imports, test);
            writer.names = names;
            let shared = writer.field(statement, is_injected)?;
            (is_injected || file.accepts(&shared.field)).then_some(shared)
        };
        let mocks = statements()
            .filter(|(_, one)| collaborator(one).is_some())
            .unique_by(|(_, one)| collaborator(one).map(|op| &op.name));
        fixture.mocks = mocks.filter_map(|(test, mock)| declare(test, mock, BTreeMap::new())).collect();

        let built = tests.iter().filter_map(|test| {
            let names = fixture.mock_names(&test.run.sequence);
            declare(test, subject_of(&test.run.sequence, &names)?, names)
        });
        let mut built = built.collect_vec();
        let counts = built.iter().counts_by(|one| one.value.clone());
        built.sort_by_key(|one| std::cmp::Reverse(counts[&one.value]));
        fixture.subject = built.into_iter().next();
        fixture.start = is_injected.then(|| start(dialect, imports));
        fixture
    }

    /// The variables of a sequence that are collaborators. A second mock of the same name stays in its test.
    fn mock_names(&self, sequence: &Sequence) -> BTreeMap<Var, String> {
        let named = sequence.statements.iter().filter_map(|one| Some((one.var, collaborator(one)?)));
        let shared = named.filter(|(_, op)| self.mocks.iter().any(|mock| mock.value == key_of(op)));
        shared.unique_by(|(_, op)| op.id).map(|(var, op)| (var, op.name.to_string())).collect()
    }

    /// Names the test's variables that are fields, and gives the method those fields.
    pub fn lend(&self, writer: &mut Writer, method: &mut TestMethod) -> Vec<Var> {
        writer.names = self.mock_names(writer.sequence);
        let mut used = self.mocks.iter().filter(|mock| writer.names.values().contains(&mock.field.name)).collect_vec();
        if let Some((subject, own)) = self.subject.as_ref().zip(subject_of(writer.sequence, &writer.names)) {
            let mut imports = writer.imports.clone();
            let mut trial = Writer::new(writer.dialect, &mut imports, writer.test);
            trial.names = writer.names.clone();
            if trial.field(own, self.start.is_some()).is_some_and(|own| own.value == subject.value) {
                writer.names.insert(own.var, subject.field.name.clone());
                used.push(subject);
            }
        }
        for shared in used.iter().copied().chain(self.start.iter().filter(|_| !used.is_empty())) {
            method.imports.extend(shared.imports.iter().cloned());
            match shared.field.name.is_empty() {
                true => method.class_annotations.push(shared.field.source.clone()),
                false => method.fields.push(shared.field.clone()),
            }
        }
        self.mocks.iter().chain(&self.subject).for_each(|shared| drop(writer.variables.claim(&shared.field.name)));
        writer.names.keys().copied().collect()
    }
}

impl Writer<'_, '_> {
    fn field(&mut self, statement: &Statement, is_injected: bool) -> Option<Shared> {
        let op = statement.value.op()?;
        self.names.values().for_each(|mock| drop(self.variables.claim(mock)));
        let is_mock = op.kind == OpKind::Mock;
        let name =
            if is_mock { op.name.to_string() } else { self.variables.claim(&after_type(self.catalog, &statement.ty)) };
        let (ty, mut value) = (self.imports.ty(&statement.ty), key_of(op));
        self.lints.extend(op.class.is_deprecated.then_some("deprecation"));
        self.lints.extend((op.class.type_parameters.len() > statement.ty.arguments().len()).then_some("rawtypes"));
        let mut source = if is_injected {
            let annotation = if is_mock { "org.mockito.Mock" } else { "org.mockito.InjectMocks" };
            format!("@{}\nprivate {ty} {name};", self.imports.named(annotation))
        } else {
            let made = self.value(&statement.value);
            value += if is_mock { "" } else { &made };
            wrapped(&format!("private final {ty} {name} = {made};"))
        };
        self.lints.iter().for_each(|lint| _ = suppress(&mut source, lint));
        let imports = self.imports.take_needed();
        self.checked_exceptions.is_empty().then_some(Shared { value, field: TestField { name, source }, imports })
    }
}

fn key_of(op: &Op) -> String {
    format!("{} {:?}", op.name, *op.result)
}

fn collaborator(statement: &Statement) -> Option<&Op> {
    statement.value.op().filter(|op| op.kind == OpKind::Mock && !op.name.is_empty()).map(|op| &**op)
}

/// The statement that builds the target from shared mocks and plain values, before anything has happened to those.
fn subject_of<'a>(sequence: &'a Sequence, mocks: &BTreeMap<Var, String>) -> Option<&'a Statement> {
    let arrange = sequence.statements[..sequence.len() - 1].iter();
    let takes_mocks = |one: &&Statement| {
        one.value.builds_only() && one.value.op().is_some_and(|op| op.sources.iter().any(Option::is_some))
    };
    let subject = arrange.clone().find(takes_mocks)?;
    let mut is_plain = true;
    subject.value.visit(&mut |value| is_plain &= value.var().is_none_or(|var| mocks.contains_key(&var)));
    let is_told = |one: &Statement| one.value.receiver().is_some_and(|var| subject.value.uses(var) > 0);
    let is_injected = subject.value.op()?.kind == OpKind::Injected;
    (is_plain && (is_injected || !arrange.take_while(|one| one.var != subject.var).any(is_told))).then_some(subject)
}

fn start(dialect: &Dialect, imports: &mut Imports) -> Shared {
    let mut annotation =
        |name, value| (String::new(), format!("@{}({}.class)", imports.named(name), imports.named(value)));
    let (name, source) = match dialect.framework {
        Framework::JUnit4 => annotation("org.junit.runner.RunWith", "org.mockito.junit.MockitoJUnitRunner"),
        _ if dialect.has_mockito_extension => {
            annotation("org.junit.jupiter.api.extension.ExtendWith", "org.mockito.junit.jupiter.MockitoExtension")
        }
        _ => {
            let opener = imports.named("org.mockito.MockitoAnnotations");
            ("openMocks".to_owned(), format!("private final AutoCloseable openMocks = {opener}.openMocks(this);"))
        }
    };
    Shared { value: String::new(), field: TestField { name, source }, imports: imports.take_needed() }
}
