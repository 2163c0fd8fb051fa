//! Checks as calls of JUnit's assertions.

use itertools::Itertools;

use super::Dialect;
use super::expression::Writer;
use crate::generate::execute::Observation;
use crate::generate::finish::{Check, Expected};
use crate::generate::sequence::{Literal, Value};
use crate::model::{Primitive, Type};

impl Writer<'_, '_> {
    pub fn assertion(&mut self, dialect: &Dialect, name: &str, arguments: &[&str]) -> String {
        self.imports.static_member(dialect.assertions(), name);
        format!("{name}({})", arguments.join(", "))
    }

    pub fn check(&mut self, dialect: &Dialect, Check { subject, ty, expected, .. }: &Check) -> String {
        let actual = self.value(subject);
        let seen = match expected {
            Expected::Is(seen) => seen,
            Expected::EqualTo(other) => {
                let other = self.value(other);
                return self.assertion(dialect, "assertEquals", &[&other, &actual]);
            }
        };
        let is_array = matches!(**ty, Type::Array(_));
        let (name, arguments) = match seen {
            Observation::Null => ("assertNull", vec![actual]),
            Observation::NotNull => ("assertNotNull", vec![actual]),
            Observation::Literal(Literal::Integer(_, truth)) if ty.is_boolean() => {
                (if *truth == 0 { "assertFalse" } else { "assertTrue" }, vec![actual])
            }
            Observation::Literal(Literal::Real(primitive, value)) if ty.primitive().is_some() => {
                let (delta, digits) = tolerance(*primitive, value.abs());
                let rounded = format!("{value:.digits$e}").parse().ok().filter(|rounded: &f64| rounded.is_finite());
                (
                    "assertEquals",
                    vec![self.literal(&Literal::real(*primitive, rounded.unwrap_or(*value))), actual, delta],
                )
            }
            // Between a primitive and a wrapper, old JUnits cannot choose an overload.
            Observation::Literal(value)
                if ty.is_reference() && ty.primitive().is_some() && !dialect.compares_wrappers =>
            {
                ("assertEquals", vec![format!("{}.valueOf({})", self.imports.ty(ty), self.literal(value)), actual])
            }
            Observation::Same(_) => ("assertSame", vec![self.expected(seen), actual]),
            Observation::Sized(0) if !is_array => ("assertTrue", vec![format!("{actual}.isEmpty()")]),
            Observation::Sized(size) => (
                "assertEquals",
                vec![size.to_string(), format!("{actual}.{}", if is_array { "length" } else { "size()" })],
            ),
            Observation::Printed(text) => {
                ("assertEquals", vec![self.literal(&Literal::Text(text.clone())), format!("{actual}.toString()")])
            }
            Observation::Lines(text) => {
                let parts = Itertools::intersperse(
                    text.split('\n').map(|line| self.literal(&Literal::Text(line.to_owned()))),
                    "System.lineSeparator()".to_owned(),
                );
                let actual = if ty.is("java.lang.String") { actual } else { format!("{actual}.toString()") };
                ("assertEquals", vec![parts.filter(|part| part != "\"\"").join(" + "), actual])
            }
            Observation::Array(parts) => ("assertArrayEquals", self.array_arguments(ty, parts, actual)),
            other => ("assertEquals", vec![self.expected(other), actual]),
        };
        self.assertion(dialect, name, &arguments.iter().map(String::as_str).collect_vec())
    }

    fn array_arguments(&mut self, ty: &Type, parts: &[Observation], actual: String) -> Vec<String> {
        let is_bytes = matches!(ty, Type::Array(element) if matches!(**element, Type::Primitive(Primitive::Byte | Primitive::Short)));
        let items = (parts.iter())
            .map(|part| match part {
                Observation::Literal(Literal::Integer(_, number)) if is_bytes => number.to_string(),
                other => self.expected(other),
            })
            .join(", ");
        let reals = parts.iter().filter_map(|part| match (part, ty) {
            (Observation::Literal(Literal::Real(kind, value)), Type::Array(element))
                if **element == Type::Primitive(*kind) =>
            {
                Some((*kind, value.abs()))
            }
            _ => None,
        });
        let delta = reals.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(kind, largest)| tolerance(kind, largest).0);
        [format!("new {} {{{items}}}", self.imports.ty(ty)), actual].into_iter().chain(delta).collect()
    }

    fn expected(&mut self, seen: &Observation) -> String {
        match seen {
            Observation::Literal(value) => self.literal(value),
            Observation::Class(ty) => self.value(&Value::Class(ty.clone())),
            Observation::Enum(class, name) => format!("{}.{name}", self.imports.class(class)),
            Observation::Same(var) => self.value(&Value::Var(*var)),
            Observation::Optional(inner) if **inner == Observation::Null => self.jdk_call("Optional", "empty", &[]),
            Observation::Optional(inner) => self.jdk_call("Optional", "of", std::slice::from_ref(inner)),
            Observation::List(parts) if parts.is_empty() => self.jdk_call("Collections", "emptyList", parts),
            Observation::List(parts) if parts.len() == 1 => self.jdk_call("Collections", "singletonList", parts),
            Observation::List(parts) => self.jdk_call("Arrays", "asList", parts),
            Observation::Set(parts) if parts.len() == 1 => self.jdk_call("Collections", "singleton", parts),
            Observation::Set(parts) => format!(
                "new {}<>({})",
                self.imports.named("java.util.HashSet"),
                self.jdk_call("Arrays", "asList", parts)
            ),
            Observation::Map(entries) => match &entries[..] {
                [Observation::List(key_and_value)] => self.jdk_call("Collections", "singletonMap", key_and_value),
                _ => unreachable!("only a map of one entry is compared whole"),
            },
            _ => "null".to_owned(),
        }
    }

    fn jdk_call(&mut self, class: &str, method: &str, arguments: &[Observation]) -> String {
        let arguments = arguments.iter().map(|argument| self.expected(argument)).join(", ");
        format!("{}.{method}({arguments})", self.imports.named(&format!("java.util.{class}")))
    }
}

/// A delta that allows for another platform's rounding, and the digits after the first that it leaves significant.
fn tolerance(primitive: Primitive, magnitude: f64) -> (String, usize) {
    let (digits, suffix) = if primitive == Primitive::Float { (5, "f") } else { (9, "") };
    let scale = if magnitude.is_normal() { magnitude.log10().floor() as i32 } else { 0 };
    (format!("1e{}{suffix}", scale.max(if suffix.is_empty() { -300 } else { -30 }) - digits), digits as usize + 1)
}
