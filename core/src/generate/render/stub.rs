//! Lambdas and anonymous classes.

use itertools::Itertools;

use super::variables::after_type;
use super::writer::Writer;
use crate::generate::catalog::{Op, Stubbed, Ty};
use crate::generate::sequence::{Literal, Value};
use crate::model::{Access, ClassKind};

impl Writer<'_, '_> {
    pub fn stub(&mut self, op: &Op, answers: &[Value], arguments: &str) -> String {
        if let (ClassKind::Interface, [only]) = (op.class.kind, &op.stubbed[..]) {
            let names = self.parameter_names(only);
            let head = if names.len() == 1 { names[0].clone() } else { format!("({})", names.join(", ")) };
            let body = if op.inputs[0].is_void() && answers[0].op().is_none() {
                "{}".to_owned()
            } else {
                self.answer(&answers[0], &names)
            };
            return format!("{head} -> {body}");
        }
        let methods = op.stubbed.iter().zip(answers).zip(&op.inputs).map(|((stubbed, answer), result)| {
            let names = self.parameter_names(stubbed);
            let parameters = stubbed
                .parameters
                .iter()
                .zip(&names)
                .map(|(ty, name)| format!("{} {name}", self.imports.ty(ty)))
                .join(", ");
            let body = match (result.is_void(), answer.op()) {
                (true, None) => "{}".to_owned(),
                (true, _) => format!("{{\n        {};\n    }}", self.answer(answer, &names)),
                _ => format!("{{\n        return {};\n    }}", self.answer(answer, &names)),
            };
            let access = if stubbed.method.access == Access::Public { "public" } else { "protected" };
            format!(
                "\n    @Override\n    {access} {} {}({parameters}) {body}\n",
                self.imports.ty(result),
                stubbed.method.name
            )
        });
        let body = methods.collect::<String>();
        format!("new {}({arguments}) {{{body}}}", self.imports.ty(&op.result))
    }

    fn parameter_names(&mut self, stubbed: &Stubbed) -> Vec<String> {
        let name = |(index, ty): (usize, &Ty)| {
            stubbed.names.get(index).map_or_else(|| after_type(self.catalog, ty), |name| name.to_string())
        };
        let wishes = stubbed.parameters.iter().enumerate().map(name).collect_vec();
        let mut inner = self.variables.clone();
        wishes.iter().map(|wish| inner.claim(wish)).collect()
    }

    fn answer(&mut self, answer: &Value, parameters: &[String]) -> String {
        match answer {
            Value::Argument(index) => parameters[usize::from(*index)].clone(),
            Value::Call(add, inputs) if matches!(inputs[..], [_, Value::Argument(0)]) => {
                format!("{}.{}({})", self.value(&inputs[0]), add.name, parameters[0])
            }
            Value::Equals(_, other) => match &other[0] {
                Value::Null => format!("{} == null", parameters[0]),
                text @ Value::Literal(Literal::Text(_)) => format!("{}.equals({})", self.value(text), parameters[0]),
                other => format!(
                    "{}.equals({}, {})",
                    self.imports.named("java.util.Objects"),
                    parameters[0],
                    self.value(other)
                ),
            },
            value => self.value(value),
        }
    }
}
