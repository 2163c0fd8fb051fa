//! `swaps.json`: one object for each swap.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Report;
use crate::diversify::replacement::qualified;
use crate::diversify::swap::Swap;

pub fn render(report: &Report) -> Result<String> {
    Ok(serde_json::to_string_pretty(&report.swaps.iter().map(|swap| object(report, swap)).collect_vec())?)
}

fn object(report: &Report, swap: &Swap) -> Value {
    let (Swap { site, replacement, .. }, outcome) = (swap, swap.outcome.clone().unwrap_or_default());
    json!({
        "id": replacement.id,
        "file": site.file,
        "line": site.creation.line,
        "usage": site.usage,
        "interface": qualified(report.program, &site.interface),
        "from": qualified(report.program, &site.class),
        "to": replacement.name,
        "strategy": if replacement.is_internal { "internal" } else { "external" },
        "verdict": swap.verdict().words(),
        "why": swap.why(),
        "reached": swap.outcome.as_ref().map(|outcome| outcome.reached_by > 0),
        "failedBefore": outcome.still_failing.iter().chain(&outcome.now_passing).sorted().collect_vec(),
        "newlyFailing": outcome.newly_failing.keys().collect_vec(),
        "stillFailing": outcome.still_failing,
        "nowPassing": outcome.now_passing,
        "failures": outcome.newly_failing,
        "replay": report.replay(swap),
        "diff": report.patch(swap),
    })
}
