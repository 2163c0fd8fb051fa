//! Mocks, their answers and the checks of their calls, in Mockito's words.

use std::rc::Rc;

use heck::ToUpperCamelCase;
use itertools::Itertools;

use super::variables::after_type;
use super::writer::Writer;
use crate::generate::catalog::{Mocking, Op, OpKind, Ty};
use crate::generate::execute::Observation;
use crate::generate::sequence::{Value, Var};
use crate::model::Type;

const MOCKITO: &str = "org.mockito.Mockito";
const MATCHERS: &str = "org.mockito.ArgumentMatchers";

impl Writer<'_, '_> {
    pub fn mock(&mut self, op: &Op) -> String {
        self.lints.extend((!op.result.arguments().is_empty()).then_some("unchecked"));
        let class = format!("{}.class", self.imports.class(&op.class.name));
        self.imported(MOCKITO, "mock", &[&class])
    }

    /// The statement that tells a mock what to do.
    pub fn stubbing(&mut self, op: &Op, mocking: Mocking, inputs: &[Value]) -> String {
        let (mock, arguments) = (self.value(&inputs[0]), self.stubbed_arguments(op, inputs));
        let call = format!("{}({})", op.name, self.matchers(op, &arguments, &[]));
        self.role = op.name.to_string();
        let answers = match mocking {
            Mocking::Echoes(index) => {
                let invocation = self.variables.clone().claim("invocation");
                vec![("Answer", format!("{invocation} -> {invocation}.getArgument({index})"))]
            }
            Mocking::Throws => vec![("Throw", self.value(&inputs[1]))],
            _ => inputs[1..].iter().map(|answer| ("Return", self.value(answer))).collect(),
        };
        // `when` takes neither nothing nor a value of a captured type.
        let is_typed = op
            .mocked
            .as_ref()
            .is_some_and(|mocked| mocked.method.returns != Type::Void && !has_wildcard(&mocked.method.returns));
        if is_typed {
            let when = self.imported(MOCKITO, "when", &[&format!("{mock}.{call}")]);
            return when + &answers.iter().map(|(verb, answer)| format!(".then{verb}({answer})")).join("");
        }
        self.imports.static_member(MOCKITO, &format!("do{}", answers[0].0));
        format!("{}.when({mock}).{call}", answers.iter().map(|(verb, answer)| format!("do{verb}({answer})")).join("."))
    }

    /// Those of every call, as far as they exist before the stubbing.
    fn stubbed_arguments(&self, op: &Op, inputs: &[Value]) -> Vec<Observation> {
        let is_later = |var: Var| {
            let statements = self.sequence.statements.iter();
            statements.skip_while(|one| one.value.parts().as_ptr() != inputs.as_ptr()).any(|one| one.var == var)
        };
        let exists = |value: &Observation| {
            self.sequence.statements.iter().all(|one| value.mentions(one.var) == 0 || !is_later(one.var))
        };
        let known = self.known_arguments(op, inputs[0].var()).into_iter();
        known.map(|value| if exists(&value) { value } else { Observation::Unknown }).collect()
    }

    fn known_arguments(&self, op: &Op, mock: Option<Var>) -> Vec<Observation> {
        let known = self.test.arguments.iter().find(|one| Some(one.mock) == mock && one.method.is_same_member(op));
        known.map(|known| known.values.clone()).unwrap_or_default()
    }

    /// Nothing where a captor's `verify` says it all.
    pub fn verification(&mut self, subject: &Value, calls: &[Vec<Observation>]) -> Vec<String> {
        let Value::Call(op, inputs) = subject else { return Vec::new() };
        if !self.captured_of(op, inputs[0].var()).is_empty() {
            return Vec::new();
        }
        let is_exact = calls.iter().flatten().all(|argument| *argument != Observation::Unknown);
        let mut counted = Vec::<(Vec<Observation>, usize)>::new();
        for call in calls {
            let call = if is_exact || calls.iter().all_equal() { call.clone() } else { Vec::new() };
            match counted.iter_mut().find(|(known, _)| *known == call) {
                Some((_, count)) => *count += 1,
                None => counted.push((call, 1)),
            }
        }
        counted.extend(calls.is_empty().then_some((Vec::new(), 0)));
        counted.iter().map(|(arguments, count)| self.verify(op, &inputs[0], *count, arguments, &[])).collect()
    }

    /// Declares the captors that the expression needs and that have not been declared.
    pub fn capture(&mut self, expression: &Value) -> Vec<String> {
        let Some((op, mock)) = captor_in(expression).filter(|(op, mock)| !self.captors.contains_key(&(op.id, *mock)))
        else {
            return Vec::new();
        };
        let (mut lines, mut captors) = (Vec::new(), Vec::new());
        for (index, captor) in self.captured_of(op, Some(mock)) {
            let name = self.variables.claim(&format!("{}Captor", after_type(self.catalog, &captor.result)));
            let class = self.imports.named("org.mockito.ArgumentCaptor");
            let (ty, raw) = (self.imports.ty(&captor.result), self.imports.ty(&captor.result.erasure(&[])));
            self.lints.extend((ty != raw).then_some("unchecked"));
            lines.push(format!("{class}<{ty}> {name} = {class}.forClass({raw}.class);"));
            self.captors.insert((captor.id, mock), name.clone());
            captors.push((index, name));
        }
        let arguments = self.known_arguments(op, Some(mock));
        lines.push(self.verify(op, &Value::Var(mock), 1, &arguments, &captors));
        lines
    }

    /// The arguments of the method that some check looks into.
    fn captured_of(&self, method: &Op, mock: Option<Var>) -> Vec<(usize, Rc<Op>)> {
        let all = self.test.checks.iter().filter_map(|check| captor_in(&check.subject));
        let own = all.filter(|(op, var)| op.is_same_member(method) && Some(*var) == mock).unique_by(|(op, _)| op.id);
        own.filter_map(|(op, _)| {
            if let OpKind::OnMock(Mocking::Captured(index)) = op.kind { Some((index.into(), op.clone())) } else { None }
        })
        .collect()
    }

    fn verify(
        &mut self,
        op: &Op,
        mock: &Value,
        count: usize,
        arguments: &[Observation],
        captors: &[(usize, String)],
    ) -> String {
        let mode = match count {
            0 => format!(", {}", self.imported(MOCKITO, "never", &[])),
            1 => String::new(),
            _ => format!(", {}", self.imported(MOCKITO, "times", &[&count.to_string()])),
        };
        let mock = self.value(mock) + &mode;
        format!(
            "{}.{}({});",
            self.imported(MOCKITO, "verify", &[&mock]),
            op.name,
            self.matchers(op, arguments, captors)
        )
    }

    /// Plain values if all are known, since Mockito takes no mixture of values and matchers.
    fn matchers(&mut self, op: &Op, known: &[Observation], captors: &[(usize, String)]) -> String {
        let Some(mocked) = &op.mocked else { return String::new() };
        self.declare(&mocked.method.throws);
        let needs_types = mocked.method.is_varargs || !self.catalog.overloads(op).is_empty();
        let is_plain =
            known.len() == mocked.parameters.len() && captors.is_empty() && !known.contains(&Observation::Unknown);
        let mut matchers = mocked.parameters.iter().enumerate().map(|(index, ty)| {
            self.role = mocked.names.get(index).map_or(String::new(), |name| name.to_string());
            match (captors.iter().find(|(at, _)| *at == index), known.get(index).unwrap_or(&Observation::Unknown)) {
                (Some((_, captor)), _) => format!("{captor}.capture()"),
                (_, Observation::Unknown) => {
                    let is_rest = mocked.method.is_varargs && index + 1 == mocked.parameters.len();
                    self.any(ty, needs_types && (!is_rest || self.dialect.matches_varargs_whole))
                }
                (_, Observation::Null) if needs_types && is_plain => format!("({}) null", self.imports.ty(ty)),
                (_, value) if is_plain => self.expected(value),
                (_, Observation::Null) if needs_types => {
                    format!("({}) {}", self.imports.ty(ty), self.imported(MATCHERS, "isNull", &[]))
                }
                (_, Observation::Null) => self.imported(MATCHERS, "isNull", &[]),
                (_, value) => {
                    let value = self.expected(value);
                    self.imported(MATCHERS, "eq", &[&value])
                }
            }
        });
        matchers.join(", ")
    }

    fn any(&mut self, ty: &Ty, needs_type: bool) -> String {
        match &**ty {
            Type::Primitive(primitive) => {
                self.imported(MATCHERS, &format!("any{}", primitive.keyword().to_upper_camel_case()), &[])
            }
            _ if needs_type => {
                let class = format!("{}.class", self.imports.ty(&ty.erasure(&[])));
                self.imported(MATCHERS, "any", &[&class])
            }
            _ => self.imported(MATCHERS, "any", &[]),
        }
    }
}

/// The captured argument that a chain of calls starts from, with its mock.
fn captor_in(expression: &Value) -> Option<(&Rc<Op>, Var)> {
    let op = expression.op()?;
    match op.kind {
        OpKind::OnMock(Mocking::Captured(_)) => Some((op, expression.receiver()?)),
        _ => captor_in(expression.parts().first()?),
    }
}

fn has_wildcard(ty: &Type) -> bool {
    matches!(ty, Type::Wildcard(_)) || ty.arguments().iter().any(has_wildcard)
}
