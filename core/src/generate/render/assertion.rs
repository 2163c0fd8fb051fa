//! Checks as statements.

use itertools::Itertools;

use super::claim::Claim;
use super::expression::as_text;
use super::writer::Writer;
use crate::contract::{Expr, Names};
use crate::generate::catalog::Ty;
use crate::generate::execute::Observation;
use crate::generate::finish::{Check, Expected};
use crate::generate::sequence::{Literal, Value};
use crate::model::{ClassName, Primitive, Type};

impl Writer<'_, '_> {
    pub fn check(&mut self, Check { subject, ty, expected, .. }: &Check) -> Vec<String> {
        if let Expected::Is(Observation::Calls(calls)) = expected {
            return self.verification(subject, calls);
        }
        let mut lines = self.capture(subject);
        let actual = self.value(subject);
        self.role = "expected".to_owned();
        let claim = match expected {
            Expected::EqualTo(other) => Claim::Equal(self.value(other)),
            Expected::Is(seen) => self.claim_of(seen, ty),
            Expected::Satisfies(property) => return vec![self.documented(property, &actual)],
        };
        lines.push(self.claim(&actual, claim) + ";");
        if let Expected::Is(Observation::Map(entries)) = expected {
            for (key, value) in entries.iter().flat_map(Observation::parts).tuples().filter(|_| entries.len() > 1) {
                let (key, value) = (self.expected(key), self.expected(value));
                lines.push(self.claim(&format!("{actual}.get({key})"), Claim::Equal(value)) + ";");
            }
        }
        lines
    }

    fn documented(&mut self, property: &Expr, result: &str) -> String {
        let (act, program) = (&self.test.run.sequence.act().value, self.catalog.program);
        let first = act.op().map_or(0, |op| op.first_argument());
        // Writing a value may import its type, so only those that the property names are written.
        let mut written = |input: Option<&Value>, name: &Expr| {
            input.filter(|_| property.mentions(name)).map(|input| self.value(input)).unwrap_or_default()
        };
        let receiver = written(act.parts().first(), &Expr::Receiver);
        let inputs = act.parts()[first..].iter().enumerate();
        let arguments = inputs.map(|(index, input)| written(Some(input), &Expr::Argument(index))).collect_vec();
        let class = |class: &ClassName| program.canonical_name(class);
        let condition = property.java(&Names { arguments: &arguments, receiver: &receiver, result, class: &class });
        self.claim(&condition, Claim::Truth(true)) + ";"
    }

    fn claim_of(&mut self, seen: &Observation, ty: &Ty) -> Claim {
        let is_array = ty.element.is_some();
        let has_plain_elements = ty.arguments().iter().all(|one| one.class_name().is_some())
            && self.catalog.program.is_a(ty, "java.util.Collection");
        match seen {
            Observation::Null => Claim::Null,
            Observation::NotNull => Claim::NotNull,
            Observation::Instance(class) => Claim::InstanceOf(self.imports.class(class)),
            Observation::Literal(Literal::Integer(_, truth)) if ty.is_boolean() => Claim::Truth(*truth != 0),
            Observation::Literal(Literal::Real(primitive, value))
                if ty.primitive().is_some() && !value.is_infinite() =>
            {
                let (delta, digits) = tolerance(*primitive, value.abs());
                let rounded = format!("{value:.digits$e}").parse().ok().filter(|rounded: &f64| rounded.is_finite());
                Claim::Near(self.literal(&Literal::real(*primitive, rounded.unwrap_or(*value))), delta)
            }
            Observation::Literal(real @ Literal::Real(..))
                if ty.primitive().is_some() && !self.dialect.uses_assertj =>
            {
                Claim::Near(self.literal(real), "0".to_owned())
            }
            // Between a primitive and a wrapper, old JUnits cannot choose an overload.
            Observation::Literal(value) if ty.is_reference() && ty.primitive().is_some() && self.is_picky() => {
                Claim::Equal(format!("{}.valueOf({})", self.imports.ty(ty), self.literal(value)))
            }
            Observation::Same(_) => Claim::Same(self.expected(seen)),
            Observation::Sized(size) if ty.is("java.util.Optional") => Claim::Present(*size > 0),
            Observation::Optional(content) if content.is_empty() && ty.is("java.util.Optional") => {
                Claim::Present(false)
            }
            Observation::Sized(size) => Claim::Size { size: *size, is_array },
            Observation::Map(entries) if entries.len() > 1 => Claim::Size { size: entries.len(), is_array },
            Observation::Printed(text) => Claim::Prints(self.text(text)),
            Observation::Lines(text) if ty.is("java.lang.String") => Claim::Equal(self.lines(text)),
            Observation::Lines(text) => Claim::Prints(self.lines(text)),
            Observation::Array(parts) => self.array_claim(ty, parts),
            Observation::List(parts) | Observation::Set(parts)
                if self.dialect.uses_assertj && has_plain_elements && !parts.contains(&Observation::Null) =>
            {
                Claim::Holds(
                    parts.iter().map(|part| self.expected(part)).join(", "),
                    matches!(seen, Observation::List(_)),
                )
            }
            other => Claim::Equal(self.expected(other)),
        }
    }

    fn is_picky(&self) -> bool {
        !self.dialect.compares_wrappers && !self.dialect.uses_assertj
    }

    fn lines(&mut self, text: &str) -> String {
        let lines = text.split('\n').map(|line| (!line.is_empty()).then(|| self.text(line)));
        Itertools::intersperse(lines, Some("System.lineSeparator()".to_owned())).flatten().join(" + ")
    }

    fn array_claim(&mut self, ty: &Ty, parts: &[Observation]) -> Claim {
        let literals =
            parts.iter().filter_map(|part| if let Observation::Literal(one) = part { Some(one) } else { None });
        let is_primitive = ty.element.as_ref().is_some_and(|element| !element.is_reference());
        if let Some((kind, text)) = as_text(literals.clone()).filter(|_| is_primitive) {
            return Claim::ArrayEqual(self.text_as_array(kind, &text), None);
        }
        let is_narrow = |kind: &Primitive| is_primitive && matches!(kind, Primitive::Byte | Primitive::Short);
        let items = (parts.iter())
            .map(|part| match part {
                Observation::Literal(Literal::Integer(kind, number)) if is_narrow(kind) => number.to_string(),
                other => self.expected(other),
            })
            .join(", ");
        let reals = literals
            .filter_map(|one| if let Literal::Real(kind, value) = one { Some((*kind, value.abs())) } else { None });
        let delta = reals.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(kind, largest)| tolerance(kind, largest).0);
        let ty: &Type = ty;
        Claim::ArrayEqual(format!("new {} {{{items}}}", self.imports.ty(ty)), delta.filter(|_| is_primitive))
    }
}

/// A delta that allows for another platform's rounding, and the digits after the first that it leaves significant.
fn tolerance(primitive: Primitive, magnitude: f64) -> (String, usize) {
    let (digits, suffix) = if primitive == Primitive::Float { (5, "f") } else { (9, "") };
    let scale = if magnitude.is_normal() { magnitude.log10().floor() as i32 } else { 0 };
    (format!("1e{}{suffix}", scale.max(if suffix.is_empty() { -300 } else { -30 }) - digits), digits as usize + 1)
}
