//! Tells a worker which class to probe and mutate while tests are generated.

use anyhow::Result;
use itertools::Itertools;

use super::{Mutant, Operator};
use crate::model::ClassName;
use crate::run::Options;
use crate::worker::{Encoder, Goal};

/// Writes what the agent's `Aim` reads.
pub fn aim(request: &mut Encoder, target: &ClassName, options: &Options) -> Result<()> {
    let operators = Operator::parse_list(&options.operators)?.iter().map(|operator| operator.name()).collect_vec();
    request.string(target.as_str()).strings(&operators).string(&forbidden_calls(options));
    Ok(())
}

/// The option `neverCall` as a regular expression over `qualified.Class#method`, for Java and Rust alike.
pub fn forbidden_calls(options: &Options) -> String {
    let pattern = |glob: &str| {
        let glob = if glob.contains('#') { glob.to_owned() } else { format!("{glob}#*") };
        let parts = glob.chars().map(|one| match one {
            '*' => ".*".to_owned(),
            '.' | '$' => "[.$]".to_owned(),
            _ if one.is_alphanumeric() || "_#".contains(one) => one.to_string(),
            _ => format!("\\x{{{:x}}}", one as u32),
        });
        format!("(.*[.$])?{}", parts.format(""))
    };
    options.never_call.iter().map(|glob| glob.trim()).filter(|glob| !glob.is_empty()).map(pattern).join("|")
}

impl Mutant {
    /// Whether this is the mutant that the goal is to kill.
    pub fn is(&self, goal: &Goal) -> bool {
        (&self.class, &self.method, &self.descriptor) == (&goal.class, &goal.method, &goal.descriptor)
            && goal.mutation == format!("{} {}", self.index, self.description)
    }
}
