//! Silences the compiler's warnings about a member.

use std::collections::BTreeSet;

use itertools::Itertools;

const OPENING: &str = "@SuppressWarnings(";

/// Takes the source of a method or field. False if this kind of warning was silenced already.
pub fn suppress(source: &mut String, lint: &str) -> bool {
    let mut lines = source.lines().map(str::to_owned).collect_vec();
    let earlier = lines.iter().position(|line| line.starts_with(OPENING)).map(|at| lines.remove(at));
    let mut lints: BTreeSet<&str> = earlier.iter().flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
    let is_new = lints.insert(lint);
    let list = lints.iter().map(|lint| format!("\"{lint}\"")).join(", ");
    let list = if lints.len() > 1 { format!("{{{list}}}") } else { list };
    lines.insert(usize::from(lines.len() > 1 && lines[0].starts_with('@')), format!("{OPENING}{list})"));
    *source = lines.join("\n");
    is_new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lints_share_one_annotation() {
        let mut source = "@Test\nvoid a() {}".to_owned();
        let were_new = ["unchecked", "deprecation", "unchecked"].map(|lint| suppress(&mut source, lint));
        assert_eq!(were_new, [true, true, false]);
        assert_eq!(source, "@Test\n@SuppressWarnings({\"deprecation\", \"unchecked\"})\nvoid a() {}");
    }
}
