//! Values as Java expressions.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::imports::Imports;
use super::literal::literal;
use super::overloads::{Argument, Overloads};
use super::variables::{Variables, after_type};
use crate::generate::catalog::{Catalog, Op, OpKind, Stubbed, Ty};
use crate::generate::sequence::{Literal, Sequence, Value, Var};
use crate::model::{Access, ClassKind, ClassName, Primitive, Type};

/// Writes the expressions of one test method, and notes what the method must declare for them.
pub struct Writer<'a, 'file> {
    pub catalog: &'file Catalog<'file>,
    pub imports: &'a mut Imports<'file>,
    pub is_unicode: bool,
    pub sequence: &'a Sequence,
    pub variables: Variables,
    /// A variable without a name is written out where it is used.
    pub names: BTreeMap<Var, String>,
    pub checked_exceptions: Vec<Type>,
    pub uses_deprecated: bool,
}

impl Writer<'_, '_> {
    pub fn literal(&self, value: &Literal) -> String {
        literal(value, self.is_unicode)
    }

    pub fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Null => "null".to_owned(),
            Value::Literal(value) => self.literal(value),
            Value::Class(ty) => format!("{}.class", self.imports.ty(ty)),
            Value::Var(var) => match self.names.get(var) {
                Some(name) => name.clone(),
                None => self.value(self.resolved(value)),
            },
            Value::Array(element, _) => {
                format!("new {}[] {}", self.imports.ty(&element.erasure(&[])), self.initialiser(value))
            }
            Value::Container(op, elements) if elements.is_empty() || is_filled_by_calls(op) => self.new_of(op, ""),
            Value::Container(op, elements) => {
                let list = format!(
                    "{}.asList({})",
                    self.imports.named("java.util.Arrays"),
                    self.elements(&op.inputs[0], elements)
                );
                self.new_of(op, &list)
            }
            Value::Call(op, inputs) => self.call(op, inputs),
            Value::Argument(_) | Value::Equals(..) | Value::Attempt(_) => {
                unreachable!("{value:?} is no expression of a test")
            }
        }
    }

    /// The braces of an array, in which a byte or short needs no cast.
    pub fn initialiser(&mut self, array: &Value) -> String {
        let is_primitive = !array.element_types()[0].is_reference();
        let mut items = array.parts().iter().map(|item| match item {
            Value::Literal(Literal::Integer(Primitive::Byte | Primitive::Short, number)) if is_primitive => {
                number.to_string()
            }
            other => self.value(other),
        });
        format!("{{{}}}", items.join(", "))
    }

    /// What an unnamed variable stands for.
    fn resolved<'v>(&self, value: &'v Value) -> &'v Value
    where
        Self: 'v,
    {
        match value {
            Value::Var(var) if !self.names.contains_key(var) => {
                self.sequence.definition(*var).map_or(value, |one| &one.value)
            }
            other => other,
        }
    }

    /// For `Arrays.asList`, which would take a lone null or array for the whole list.
    fn elements(&mut self, ty: &Ty, elements: &[Value]) -> String {
        match elements {
            [lone] if self.argument(lone).is_none_or(|ty| matches!(ty, Type::Array(_))) => self.cast(ty, lone),
            _ => elements.iter().map(|element| self.value(element)).join(", "),
        }
    }

    fn new_of(&mut self, op: &Op, arguments: &str) -> String {
        let diamond = if op.class.type_parameters.is_empty() { "" } else { "<>" };
        format!("new {}{diamond}({arguments})", self.imports.class(&op.class.name))
    }

    fn call(&mut self, op: &Op, inputs: &[Value]) -> String {
        self.uses_deprecated |= op.is_deprecated();
        let declared = op.method().into_iter().flat_map(|method| &method.throws);
        self.checked_exceptions
            .extend(declared.filter(|thrown| is_checked(self.catalog, thrown)).cloned().collect_vec());
        let receiver = op.has_receiver().then(|| self.value(&inputs[0]));
        let arguments = self.arguments(op, &inputs[op.first_argument()..]);
        match (op.kind, receiver) {
            (OpKind::Constant, _) => format!("{}.{}", self.imports.class(&op.class.name), op.name),
            (OpKind::Stub, _) => self.stub(op, inputs, &arguments),
            (OpKind::New, Some(outer)) => {
                let name = self.catalog.program.source_name(&op.class.name);
                format!("{outer}.new {}({arguments})", name.rsplit('.').next().unwrap_or_default())
            }
            (OpKind::New | OpKind::Container, _) => self.new_of(op, &arguments),
            (_, Some(receiver)) => format!("{receiver}.{}({arguments})", op.name),
            (_, None) => format!("{}.{}({arguments})", self.imports.class(&op.class.name), op.name),
        }
    }

    fn arguments(&mut self, op: &Op, values: &[Value]) -> String {
        let overloads = Overloads::of(self.catalog, op);
        let is_variable = op.method().is_some_and(|method| method.is_varargs);
        if let (true, Some((last, fixed))) = (is_variable, values.split_last())
            && let Value::Array(_, elements) = self.resolved(last).clone()
        {
            let spread = [fixed, &elements].concat();
            if overloads.can_spread(&spread.iter().map(|value| self.argument(value)).collect_vec()) {
                return spread.iter().map(|value| self.value(value)).join(", ");
            }
        }
        let types = values.iter().map(|value| self.argument(value)).collect_vec();
        let mut written =
            values.iter().zip(&op.inputs[op.first_argument()..]).enumerate().map(|(index, (value, ty))| {
                let is_inexact_array =
                    is_variable && index + 1 == values.len() && types[index] != Some(ty.erasure(&[]));
                if is_inexact_array || overloads.needs_cast(&types, index) {
                    self.cast(ty, value)
                } else {
                    self.value(value)
                }
            });
        written.join(", ")
    }

    fn cast(&mut self, ty: &Type, value: &Value) -> String {
        let (ty, operand) = (self.imports.ty(ty), self.value(value));
        if operand.starts_with('-') { format!("({ty}) ({operand})") } else { format!("({ty}) {operand}") }
    }

    fn argument(&self, value: &Value) -> Argument {
        let ty = match value {
            Value::Literal(literal) => literal.ty(),
            Value::Class(_) => Type::named("java.lang.Class"),
            Value::Var(var) => (*self.sequence.definition(*var)?.ty).clone(),
            Value::Array(element, _) => Type::Array(Box::new((**element).clone())),
            Value::Call(op, _) | Value::Container(op, _) => (*op.result).clone(),
            _ => return None,
        };
        Some(ty.erasure(&[]))
    }

    fn stub(&mut self, op: &Op, answers: &[Value], arguments: &str) -> String {
        if let (ClassKind::Interface, [only]) = (op.class.kind, &op.stubbed[..]) {
            let names = self.parameter_names(only);
            let head = if names.len() == 1 { names[0].clone() } else { format!("({})", names.join(", ")) };
            let body = if op.inputs[0].is_void() { "{}".to_owned() } else { self.answer(&answers[0], &names) };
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
            let body = if result.is_void() {
                "{}".to_owned()
            } else {
                format!("{{\n        return {};\n    }}", self.answer(answer, &names))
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

/// Whether the container has no constructor that takes its elements.
pub fn is_filled_by_calls(op: &Op) -> bool {
    op.inputs.len() > 1
        || op.class.methods.iter().all(|one| !one.is_constructor() || &*one.descriptor != "(Ljava/util/Collection;)V")
}

fn is_checked(catalog: &Catalog, thrown: &Type) -> bool {
    let is_a =
        |class: &str| thrown.class_name().is_some_and(|name| catalog.program.is_subclass(name, &ClassName::new(class)));
    !is_a("java.lang.RuntimeException") && !is_a("java.lang.Error")
}
