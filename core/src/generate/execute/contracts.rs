//! A member's contract as bytes, for the agent's `Contract` to check around each call.

use crate::contract::{Contract, Expr};
use crate::generate::catalog::{Op, OpKind};
use crate::model::ClassName;
use crate::worker::Encoder;

pub fn encode(op: &Op, out: &mut Encoder) {
    out.bool(op.contract.is_some());
    let Some(Contract { parameters, returns, throws }) = &op.contract else { return };
    // An inner class's constructor is passed the outer instance first.
    let offset = usize::from(op.kind == OpKind::New && op.has_receiver());

    let legal = parameters.iter().filter_map(|tag| {
        let overruling = throws.iter().filter(|one| one.overrules(tag)).filter_map(|one| one.guard.clone());
        Some(Expr::any(overruling.chain([tag.condition.clone()?])))
    });
    term(&Expr::all(legal), offset, out);

    let is_thrown = |exception: &ClassName| Expr::InstanceOf(Box::new(Expr::Result), exception.clone());
    let due = throws.iter().filter_map(|tag| {
        let allowed = throws.iter().filter(|other| !other.is_complete).chain([tag]);
        Some((tag.sentence(), tag.guard.clone()?, Expr::any(allowed.map(|one| is_thrown(&one.exception)))))
    });
    let cases = returns.iter().flat_map(|tag| {
        let cases = tag.cases.iter().enumerate();
        cases.map(|(index, case)| (tag.case_sentence(index), case.guard.clone(), case.property.clone()))
    });
    for clauses in [due.collect::<Vec<_>>(), cases.collect()] {
        out.count(clauses.len());
        for (sentence, guard, property) in clauses {
            term(&guard, offset, out.string(&sentence));
            term(&property, offset, out);
        }
    }
}

/// As the agent's `Term` reads it: a kind, a text, a number and the operands.
fn term(expr: &Expr, offset: usize, out: &mut Encoder) {
    let (kind, text, number) = match expr {
        Expr::Unboxed(value) => return term(value, offset, out),
        Expr::Null | Expr::Unknown => ("null", String::new(), 0),
        Expr::Bool(value) => ("boolean", String::new(), i64::from(*value)),
        Expr::Integer(value) => ("integer", String::new(), *value),
        Expr::Char(value) => ("integer", String::new(), *value as i64),
        Expr::Real(value) => ("real", String::new(), value.to_bits() as i64),
        Expr::Text(text) => ("text", text.clone(), 0),
        Expr::Argument(index) => ("argument", String::new(), (index + offset) as i64),
        Expr::Receiver => ("receiver", String::new(), 0),
        Expr::Result => ("result", String::new(), 0),
        Expr::Item => ("item", String::new(), 0),
        Expr::Constant(class, name) => ("constant", format!("{class}.{name}"), 0),
        Expr::InstanceOf(_, class) => ("instanceof", class.to_string(), 0),
        Expr::AnyItem { .. } => ("anyItem", String::new(), 0),
        Expr::All(_) => ("all", String::new(), 0),
        Expr::Any(_) => ("any", String::new(), 0),
        Expr::Query(_, name, _) => ("query", name.to_string(), 0),
        Expr::Function(_, name, _) => ("operator", name.to_string(), 0),
        Expr::Arithmetic(_, operator, _) => ("operator", operator.to_string(), 0),
        Expr::Compare(_, relation, _) => ("operator", relation.symbol().into(), 0),
        Expr::Length(_) => ("operator", "length".into(), 0),
        Expr::Element(..) => ("operator", "[]".into(), 0),
        Expr::Not(_) => ("operator", "!".into(), 0),
    };
    let operands = expr.operands();
    out.string(kind).string(&text).i64(number).count(operands.len());
    operands.into_iter().for_each(|operand| term(operand, offset, out));
}
