//! Writes a condition as a Java expression.

use itertools::Itertools;

use super::Expr;
use crate::model::ClassName;

/// What the place that the expression goes to calls things.
pub struct Names<'a> {
    pub arguments: &'a [String],
    pub receiver: &'a str,
    pub result: &'a str,
    pub class: &'a dyn Fn(&ClassName) -> String,
}

/// The variable of the lambdas that look at elements.
pub const ITEM: &str = "e";

impl Expr {
    pub fn java(&self, names: &Names) -> String {
        let operand = |operand: &Expr, least: u8| match operand.java(names) {
            text if operand.binding() < least => format!("({text})"),
            text => text,
        };
        let list = |all: &[Expr]| all.iter().map(|one| one.java(names)).join(", ");
        let own = self.binding();
        match self {
            Expr::Unknown => unreachable!("no finished contract holds an unknown part"),
            Expr::Bool(value) => value.to_string(),
            Expr::Null => "null".into(),
            Expr::Integer(value) if i32::try_from(*value).is_ok() => value.to_string(),
            Expr::Integer(value) => format!("{value}L"),
            Expr::Real(value) => format!("{value:?}"),
            Expr::Char(value) => format!("'{value}'"),
            // JSON's escapes are a subset of Java's.
            Expr::Text(text) => serde_json::Value::from(&**text).to_string(),
            Expr::Argument(index) => names.arguments[*index].clone(),
            Expr::Receiver => names.receiver.into(),
            Expr::Result => names.result.into(),
            Expr::Item => ITEM.into(),
            Expr::Constant(class, name) => format!("{}.{name}", (names.class)(class)),
            Expr::Unboxed(value) => value.java(names),
            Expr::Length(array) => format!("{}.length", array.java(names)),
            Expr::Element(array, index) => format!("{}[{}]", array.java(names), index.java(names)),
            Expr::Query(target, name, arguments) => format!("{}.{name}({})", target.java(names), list(arguments)),
            Expr::Function(class, name, arguments) => format!("{}.{name}({})", (names.class)(class), list(arguments)),
            Expr::Arithmetic(left, operator, right) => {
                format!("{} {operator} {}", operand(left, own.max(2)), operand(right, own + 1))
            }
            Expr::Compare(left, relation, right) => {
                format!("{} {} {}", operand(left, own + 1), relation.symbol(), operand(right, own + 1))
            }
            Expr::InstanceOf(value, class) => format!("{} instanceof {}", value.java(names), (names.class)(class)),
            Expr::AnyItem { container, is_array, test } => {
                let container = container.java(names);
                let stream = if *is_array {
                    format!("java.util.Arrays.stream({container})")
                } else {
                    format!("{container}.stream()")
                };
                format!("{stream}.anyMatch({ITEM} -> {})", test.java(names))
            }
            Expr::Not(test) => format!("!{}", operand(test, own)),
            Expr::All(parts) => parts.iter().map(|part| operand(part, own + 1)).join(" && "),
            Expr::Any(parts) => parts.iter().map(|part| operand(part, own + 1)).join(" || "),
        }
    }

    /// `&&` and `||` count as equal, so that a mix of them gets parentheses.
    fn binding(&self) -> u8 {
        match self {
            Expr::All(_) | Expr::Any(_) => 0,
            Expr::Compare(..) | Expr::InstanceOf(..) => 1,
            Expr::Arithmetic(_, operator, _) => match &**operator {
                "*" | "/" | "%" => 3,
                "+" | "-" => 2,
                _ => 1,
            },
            _ => 4,
        }
    }
}
