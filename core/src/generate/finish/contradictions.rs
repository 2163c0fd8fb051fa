//! Gives a call that contradicts its Javadoc the test that the Javadoc describes, which fails.

use super::{Candidate, Check, Ending, Expected};
use crate::generate::sequence::Value;
use crate::model::Type;

/// `None` for a crash of another kind. The agent ends its account of a contradiction with the broken sentence.
pub fn as_documented(run: &Candidate) -> Option<(Ending, Vec<Check>)> {
    let (account, act) = (run.crash.as_ref()?, run.sequence.act());
    let contract = act.value.op()?.contract.as_ref()?;
    if let Some(tag) = contract.throws.iter().find(|tag| account.ends_with(&tag.sentence())) {
        return Some((Ending::Throws(Type::named(tag.exception.as_str()), None), Vec::new()));
    }
    let tag = contract.returns.as_ref()?;
    let (_, case) = tag.cases.iter().enumerate().find(|(index, _)| account.ends_with(&tag.case_sentence(*index)))?;
    let expected = Expected::Satisfies(case.property.clone());
    let check = Check { subject: Value::Var(act.var), ty: act.ty.clone(), expected, is_a_change: false };
    Some((Ending::Fails("keeps_its_javadoc"), vec![check]))
}
