//! Values as Java expressions.

use itertools::Itertools;

use super::overloads::{Argument, Overloads};
use super::writer::Writer;
use crate::generate::catalog::{Mocking, Op, OpKind, Ty};
use crate::generate::sequence::{Literal, Value};
use crate::model::{Primitive, Type};

/// Fewer characters are as clear one by one.
const MIN_TEXT: usize = 3;

impl Writer<'_, '_> {
    pub fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Null => "null".to_owned(),
            Value::Literal(value) => self.literal(value),
            Value::Class(ty) => format!("{}.class", self.imports.ty(ty)),
            Value::Var(var) => match self.names.get(var) {
                Some(name) => name.clone(),
                None => self.value(self.resolved(value)),
            },
            Value::Array(element, _) => match spelled(value) {
                Some((kind, text)) => self.text_as_array(kind, &text),
                None => format!("new {}[] {}", self.imports.ty(&element.erasure(&[])), self.initialiser(value)),
            },
            Value::Repeat(_, parts) => {
                self.role = "count".to_owned();
                let (counter, count) = (self.variables.clone().claim("i"), self.value(&parts[0]));
                format!(
                    "for (int {counter} = 0; {counter} < {count}; {counter}++) {{\n    {};\n}}",
                    self.value(&parts[1])
                )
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
            Value::Argument(_) | Value::Equals(..) => {
                unreachable!("{value:?} is no expression of a test")
            }
        }
    }

    pub fn text_as_array(&mut self, kind: Primitive, text: &str) -> String {
        match kind {
            Primitive::Char => format!("{}.toCharArray()", self.text(text)),
            _ => format!(
                "{}.getBytes({}.UTF_8)",
                self.text(text),
                self.imports.named("java.nio.charset.StandardCharsets")
            ),
        }
    }

    /// Notes those that the method must declare.
    pub fn declare(&mut self, thrown: &[Type]) {
        let is_checked = |ty: &&Type| {
            ["java.lang.RuntimeException", "java.lang.Error"].iter().all(|class| !self.catalog.program.is_a(ty, class))
        };
        self.checked_exceptions.extend(thrown.iter().filter(is_checked).cloned().collect_vec());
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
        match op.kind {
            OpKind::Mock => return self.mock(op),
            OpKind::OnMock(Mocking::Captured(_)) => {
                let captor = inputs[0].var().and_then(|mock| self.captors.get(&(op.id, mock)));
                return format!("{}.getValue()", captor.map_or("", String::as_str));
            }
            OpKind::OnMock(mocking) => return self.stubbing(op, mocking, inputs),
            _ => {}
        }
        self.lints.extend(op.is_deprecated().then_some("deprecation"));
        self.declare(op.method().map_or(&[], |method| &method.throws));
        let receiver = op.has_receiver().then(|| self.value(&inputs[0]));
        let arguments = self.arguments(op, &inputs[op.first_argument()..]);
        match (op.kind, receiver) {
            (OpKind::Read, Some(object)) => format!("{object}.{}", op.name),
            (OpKind::FirstElement, Some(array)) => format!("{array}[0]"),
            (OpKind::Assign, Some(object)) => self.assignment(op, &object, &arguments),
            (OpKind::Constant, _) => format!("{}.{}", self.imports.class(&op.class.name), op.name),
            (OpKind::Stub, _) => self.stub(op, inputs, &arguments),
            (OpKind::New, Some(outer)) => {
                format!("{outer}.new {}({arguments})", self.catalog.program.simple_name(&op.class.name))
            }
            (OpKind::New | OpKind::Container, _) => self.new_of(op, &arguments),
            (_, Some(receiver)) => format!("{receiver}.{}({arguments})", op.name),
            (_, None) => format!("{}.{}({arguments})", self.imports.class(&op.class.name), op.name),
        }
    }

    fn assignment(&mut self, op: &Op, object: &str, value: &str) -> String {
        if op.class.fields.iter().any(|field| field.name == op.name && self.catalog.can_use(field.access, &op.class)) {
            return format!("{object}.{} = {value}", op.name);
        }
        let support = self.imports.named("org.springframework.test.util.ReflectionTestUtils");
        format!("{support}.setField({object}, \"{}\", {value})", op.name)
    }

    /// With the role that its parameter gives it. A JDK value's text takes that of the value.
    fn in_role(&mut self, op: &Op, index: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.role.clone();
        let names = if op.recipe.is_none() { self.catalog.parameter_names(op) } else { Vec::new() };
        self.role = names.get(index).or(names.last()).map_or(outer.clone(), |name| name.to_string());
        let written = write(self);
        self.role = outer;
        written
    }

    fn arguments(&mut self, op: &Op, values: &[Value]) -> String {
        if op.method().is_none() {
            return values.iter().map(|value| self.value(value)).join(", ");
        }
        let overloads = Overloads::of(self.catalog, op);
        let is_variable = op.method().is_some_and(|method| method.is_varargs);
        if let (true, Some((last, fixed))) = (is_variable, values.split_last())
            && let Value::Array(_, elements) = self.resolved(last).clone()
        {
            let spread = [fixed, &elements].concat();
            if overloads.can_spread(&spread.iter().map(|value| self.argument(value)).collect_vec()) {
                return spread
                    .iter()
                    .enumerate()
                    .map(|(at, value)| self.in_role(op, at, |writer| writer.value(value)))
                    .join(", ");
            }
        }
        let types = values.iter().map(|value| self.argument(value)).collect_vec();
        let mut written =
            values.iter().zip(&op.inputs[op.first_argument()..]).enumerate().map(|(index, (value, ty))| {
                let is_inexact_array =
                    is_variable && index + 1 == values.len() && types[index] != Some(ty.erasure(&[]));
                let needs_cast = is_inexact_array || overloads.needs_cast(&types, index);
                self.in_role(op, index, |writer| if needs_cast { writer.cast(ty, value) } else { writer.value(value) })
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
}

/// Whether the container has no constructor that takes its elements.
pub fn is_filled_by_calls(op: &Op) -> bool {
    op.inputs.len() > 1
        || op.class.methods.iter().all(|one| !one.is_constructor() || &*one.descriptor != "(Ljava/util/Collection;)V")
}

/// The text that an array of bytes or chars spells.
pub fn spelled(array: &Value) -> Option<(Primitive, String)> {
    array.element_types().first().filter(|element| !element.is_reference())?;
    let literals = array.parts().iter().map(|item| if let Value::Literal(one) = item { Some(one) } else { None });
    as_text(literals.collect::<Option<Vec<_>>>()?.into_iter())
}

pub fn as_text<'a>(items: impl Iterator<Item = &'a Literal>) -> Option<(Primitive, String)> {
    let char = |item: &Literal| match *item {
        Literal::Integer(kind @ (Primitive::Byte | Primitive::Char), code @ (10 | 13 | 32..127)) => {
            Some((kind, char::from(code as u8)))
        }
        _ => None,
    };
    let chars = items.map(char).collect::<Option<Vec<_>>>().filter(|chars| chars.len() >= MIN_TEXT)?;
    Some((chars[0].0, chars.iter().map(|(_, one)| one).collect()))
}
