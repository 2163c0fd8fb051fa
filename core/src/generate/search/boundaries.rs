//! The values at which a member's Javadoc says that its behaviour changes.

use crate::contract::Expr;
use crate::generate::catalog::{Op, Ty};
use crate::generate::sequence::{Literal, Value};

use super::literals::MAX_TEXT;

/// For one argument: null where it is spoken of, and each number or length that it is compared with, one more and less.
pub fn boundaries(op: &Op, argument: usize, ty: &Ty) -> Vec<Value> {
    let promises = op.contract.iter().flat_map(|contract| contract.conditions()).flat_map(Expr::parts);
    let comparisons = promises.filter_map(|part| match part {
        Expr::Compare(left, _, right) => Some([(&**left, &**right), (&**right, &**left)]),
        _ => None,
    });
    let own = Expr::Argument(argument);
    let around = |(value, bound): (&Expr, &Expr)| -> Option<Vec<Value>> {
        let steps = [-1, 0, 1].into_iter();
        let is_own = *value == own || value.operands() == [&own];
        Some(match (bound, ty.primitive()) {
            _ if !is_own => return None,
            (Expr::Null, _) => vec![Value::Null],
            (Expr::Integer(bound), Some(kind)) => {
                steps.map(|step| Value::Literal(Literal::of(kind, bound.wrapping_add(step)))).collect()
            }
            (Expr::Real(bound), Some(kind)) => {
                steps.map(|step| Value::Literal(Literal::real(kind, bound + step as f64))).collect()
            }
            (Expr::Integer(length), None) if ty.is("java.lang.String") => {
                let lengths = steps.filter_map(|step| usize::try_from(length.wrapping_add(step)).ok());
                lengths.filter(|length| *length <= MAX_TEXT).map(|length| Value::text("a".repeat(length))).collect()
            }
            _ => return None,
        })
    };
    comparisons.flatten().filter_map(around).flatten().collect()
}
