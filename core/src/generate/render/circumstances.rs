//! What tells a test from others of the same method, in words for its name.

use itertools::Itertools;

use super::variables::after_type;
use crate::generate::catalog::{Catalog, Mocking, Op, OpKind};
use crate::generate::sequence::{Literal, Sequence, Value};
use crate::model::{ClassKind, Constant, Origin, Primitive, Type, spelling};

pub struct Circumstance {
    /// `for`, `with`, `when` or `after`.
    pub link: &'static str,
    pub words: String,
    /// Whether it is worth saying even where the name is unique without it.
    pub is_edge_case: bool,
}

pub fn class_words(ty: &Type) -> String {
    let simple = spelling(ty).rsplit(['.', '$']).next().unwrap_or_default().replace("[]", "_array");
    if ty.class_name().is_some() { format!("{simple}_class") } else { format!("{simple}_type") }
}

pub fn edge_case(value: &Literal) -> Option<&'static str> {
    let number = match value {
        Literal::Text(text) => {
            return text.trim().is_empty().then_some(if text.is_empty() { "empty" } else { "blank" });
        }
        Literal::Integer(Primitive::Boolean | Primitive::Char, _) => return None,
        Literal::Integer(_, value) => *value as f64,
        Literal::Real(_, value) => *value,
    };
    match number {
        0.0 => Some("zero"),
        ..0.0 => Some("negative"),
        _ if number.is_nan() => Some("nan"),
        2e9.. => Some("huge"),
        _ => None,
    }
}

/// From the most telling to the least: the act's arguments, the calls before it, and their arguments.
pub fn circumstances(catalog: &Catalog, sequence: &Sequence) -> Vec<Circumstance> {
    let (mut all, mut vague, mut exact) = (Vec::new(), Vec::new(), Vec::new());
    for (index, statement) in sequence.statements.iter().enumerate().rev() {
        let Value::Call(op, inputs) = &statement.value else { continue };
        if let OpKind::OnMock(mocking) = op.kind {
            let told = answer(op, mocking, inputs.get(1).map(|answer| sequence.resolve(answer)));
            vague.extend(told.is_none().then(|| Circumstance {
                link: "when",
                words: format!("{}_answers", op.name),
                is_edge_case: false,
            }));
            let is_number = inputs.get(1).is_some_and(|answer| answer.number().is_some() && !op.inputs[1].is_boolean());
            if is_number { &mut exact } else { &mut all }.extend(told);
            continue;
        }
        if op.class.origin == Origin::Jdk && index + 1 < sequence.len() && op.kind != OpKind::Instance {
            continue;
        }
        let (is_act, names) = (index + 1 == sequence.len(), catalog.parameter_names(op));
        let changes =
            op.kind == OpKind::Instance && (op.result.is_void() || op.result == op.inputs[0] || inputs.len() > 1);
        let call = (changes && !is_act).then(|| Circumstance {
            link: "after",
            words: op.name.to_string(),
            is_edge_case: false,
        });
        // A setter says most through its value.
        let is_setter = inputs.len() == 2 && !catalog.is_in_family(&op.class.name);
        if is_setter { &mut vague } else { &mut all }.extend(call);
        let arguments = inputs.iter().zip(&op.inputs).skip(op.first_argument()).enumerate();
        let named = arguments
            .map(|(at, (value, ty))| {
                let of_value = || match op.kind {
                    OpKind::Assign => op.name.to_string(),
                    _ => after_type(catalog, ty),
                };
                (names.get(at).map_or_else(of_value, |name| name.to_string()), value)
            })
            .collect_vec();
        for (name, value) in &named {
            let value = sequence.resolve(value);
            exact.extend(exactly(name, value).map(|words| Circumstance { link: "for", words, is_edge_case: false }));
            all.extend(argument(catalog, name, value).map(|(words, is_edge)| Circumstance {
                link: "for",
                words,
                is_edge_case: is_edge && is_act,
            }));
        }
        let plain = named.into_iter().filter(|_| is_act).map(|(words, _)| Circumstance {
            link: "with",
            words,
            is_edge_case: false,
        });
        all.extend(plain.collect_vec().into_iter().rev());
    }
    all.append(&mut vague);
    all.append(&mut exact);
    all
}

fn answer(op: &Op, mocking: Mocking, answer: Option<&Value>) -> Option<Circumstance> {
    let (outcome, is_edge_case) = match (mocking, answer) {
        (Mocking::Throws, _) => ("fails".to_owned(), true),
        (_, Some(Value::Literal(Literal::Integer(Primitive::Boolean, truth)))) => {
            (format!("is_{}", *truth != 0), false)
        }
        (_, Some(Value::Null)) => ("returns_null".to_owned(), true),
        (_, Some(value)) if value.size() == Some(0) || value.op().is_some_and(|op| &*op.name == "empty") => {
            ("is_empty".to_owned(), false)
        }
        (_, Some(Value::Call(constant, _))) if constant.kind == OpKind::Constant => {
            (format!("is_{}", constant.name), false)
        }
        (_, Some(Value::Call(made, _))) if made.kind == OpKind::New && made.result != op.inputs[1] => {
            (format!("is_{}", made.class.name.local().rsplit('$').next()?), false)
        }
        (_, Some(Value::Literal(Literal::Integer(_, number @ 0..)))) => (format!("is_{number}"), false),
        _ => return None,
    };
    Some(Circumstance { link: "when", words: format!("{}_{outcome}", op.name), is_edge_case })
}

/// The last resort: a value that can be spelled in a name.
fn exactly(name: &str, value: &Value) -> Option<String> {
    match (value.number(), value.as_text(), value.size()) {
        (Some(number), ..) => {
            (number.fract() == 0.0 && (0.0..1e6).contains(&number)).then(|| format!("{name}_{number}"))
        }
        (_, Some(text), _) if name.to_lowercase().ends_with(text) => None,
        (_, Some(text), _) if text.len() <= 10 && text.bytes().all(|one| one.is_ascii_alphanumeric()) => {
            Some(format!("{name}_{text}"))
        }
        (_, Some(_), Some(length)) => Some(format!("{name}_of_length_{length}")),
        (.., size) => size.map(|size| format!("{size}_{name}")),
    }
}

/// With whether it is an edge case.
fn argument(catalog: &Catalog, name: &str, value: &Value) -> Option<(String, bool)> {
    let edge = |word: &str| Some((format!("{word}_{name}"), true));
    match value {
        Value::Null => edge("null"),
        Value::Literal(literal) if edge_case(literal).is_some() => edge(edge_case(literal)?),
        Value::Array(_, parts) | Value::Container(_, parts) if parts.is_empty() => edge("empty"),
        Value::Array(_, parts) | Value::Container(_, parts) if parts.contains(&Value::Null) => edge("null_in"),
        Value::Literal(Literal::Integer(Primitive::Boolean, truth)) => Some((format!("{name}_{}", *truth != 0), false)),
        Value::Literal(Literal::Integer(Primitive::Char, _)) => None,
        Value::Literal(Literal::Integer(_, number)) if *number > 6 => Some((format!("{name}_{number}"), false)),
        Value::Literal(Literal::Text(text)) if text.len() <= 12 && is_keyword(catalog, text) => {
            (!name.to_lowercase().ends_with(text.as_str())).then(|| (text.to_lowercase(), false))
        }
        Value::Class(ty) => Some((class_words(ty), false)),
        Value::Call(op, _) if op.kind == OpKind::Constant => (op.class.origin != Origin::Jdk
            || op.class.kind == ClassKind::Enum)
            .then(|| (op.name.to_string(), op.class.kind == ClassKind::Enum)),
        _ => None,
    }
}

/// Whether it is a word that the target's code holds.
pub fn is_keyword(catalog: &Catalog, text: &str) -> bool {
    let constant = Constant::Text(text.to_owned());
    text.bytes().all(|one| one.is_ascii_alphanumeric())
        && catalog.family.iter().any(|class| class.constants.contains(&constant))
}
