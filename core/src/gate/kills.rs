//! Runs compiled tests on the target's mutants.

use std::collections::BTreeMap;

use anyhow::Result;

use super::jvm::Jvm;
use super::trial::Suite;
use crate::model::ClassName;
use crate::worker::Opcode;

/// Each costs a JVM, so the mutants after them count as alive.
const MAX_HANGS: usize = 3;

/// By a mutant's goal, the name of a test.
pub type Killers = BTreeMap<usize, String>;

impl Jvm<'_> {
    /// The claims that hold. One without a name holds if any test of the class kills the mutant.
    pub fn kills(&mut self, suite: &Suite, class: &ClassName, mut claims: Killers) -> Result<Killers> {
        let mut killers = Killers::new();
        for _hang in 0..=MAX_HANGS {
            if claims.is_empty() {
                break;
            }
            let mut reply = self.call(|jvm| {
                let mut request = suite.request(jvm, Opcode::KillMutants)?;
                request.string(class.as_str()).count(claims.len());
                for (goal, test) in &claims {
                    request.count(*goal).string(test);
                }
                Ok(request)
            })?;
            let judged: Killers = reply.list(|reply| Ok((reply.count()?, reply.string()?)))?;
            claims.retain(|goal, _| !judged.contains_key(goal));
            killers.extend(judged.into_iter().filter(|(_, test)| !test.is_empty()));
            let is_cut_short = reply.bool()?;
            self.has_stray_threads |= reply.bool()?;
            if !is_cut_short {
                break;
            }
            self.replace()?;
        }
        Ok(killers)
    }
}
