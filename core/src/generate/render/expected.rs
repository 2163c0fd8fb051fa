//! Observed values as expressions that give an equal one.

use itertools::Itertools;

use super::writer::Writer;
use crate::generate::execute::Observation;
use crate::generate::sequence::Value;

/// The first Java with `List.of`.
const FACTORIES: u32 = 9;

impl Writer<'_, '_> {
    pub fn expected(&mut self, seen: &Observation) -> String {
        let has_factories = self.catalog.program.release() >= FACTORIES && !seen.parts().contains(&&Observation::Null);
        match seen {
            Observation::Literal(value) => self.literal(value),
            Observation::Class(ty) => self.value(&Value::Class(ty.clone())),
            Observation::Enum(class, name) => format!("{}.{name}", self.imports.class(class)),
            Observation::Same(var) => self.value(&Value::Var(*var)),
            Observation::Parsed(class, text) => {
                let (name, text) = (self.imports.class(class), self.text(text));
                match class.local() {
                    "BigDecimal" | "BigInteger" => format!("new {name}({text})"),
                    "URI" => format!("{name}.create({text})"),
                    "UUID" => format!("{name}.fromString({text})"),
                    "Currency" => format!("{name}.getInstance({text})"),
                    _ => format!("{name}.parse({text})"),
                }
            }
            Observation::Record(class, parts) => {
                let is_generic = self.catalog.program.class(class).is_some_and(|one| !one.type_parameters.is_empty());
                format!(
                    "new {}{}({})",
                    self.imports.class(class),
                    if is_generic { "<>" } else { "" },
                    self.all_expected(parts)
                )
            }
            Observation::Optional(content) => {
                self.jdk_call("Optional", if content.is_empty() { "empty" } else { "of" }, content)
            }
            Observation::List(parts) if has_factories => self.jdk_call("List", "of", parts),
            Observation::Set(parts) if has_factories => self.jdk_call("Set", "of", parts),
            Observation::List(parts) if parts.is_empty() => self.jdk_call("Collections", "emptyList", parts),
            Observation::List(parts) if parts.len() == 1 => self.jdk_call("Collections", "singletonList", parts),
            Observation::List(parts) => self.jdk_call("Arrays", "asList", parts),
            Observation::Set(parts) if parts.len() == 1 => self.jdk_call("Collections", "singleton", parts),
            Observation::Set(parts) => {
                format!(
                    "new {}<>({})",
                    self.imports.named("java.util.HashSet"),
                    self.jdk_call("Arrays", "asList", parts)
                )
            }
            Observation::Map(entries) => match &entries[..] {
                [Observation::List(key_and_value)] => self.jdk_call("Collections", "singletonMap", key_and_value),
                _ => unreachable!("only a map of one entry is compared whole"),
            },
            _ => "null".to_owned(),
        }
    }

    fn all_expected(&mut self, parts: &[Observation]) -> String {
        parts.iter().map(|part| self.expected(part)).join(", ")
    }

    fn jdk_call(&mut self, class: &str, method: &str, arguments: &[Observation]) -> String {
        format!("{}.{method}({})", self.imports.named(&format!("java.util.{class}")), self.all_expected(arguments))
    }
}
