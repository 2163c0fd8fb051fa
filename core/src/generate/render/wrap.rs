//! Breaks long lines.

use itertools::Itertools;

/// What is left of 120 columns inside a method.
const WIDTH: usize = 112;
const INDENT: &str = "        ";

/// Breaks a long statement before each link of its chain, after its `=`, or before its arguments.
pub fn wrapped(line: &str) -> String {
    if line.chars().count() <= WIDTH || line.contains('\n') {
        return line.to_owned();
    }
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    let (mut links, mut commas, mut assignment, mut opening) = (Vec::new(), Vec::new(), None, None);
    for (at, char) in line.char_indices() {
        match (quote, char) {
            (Some(open), _) => {
                (quote, is_escaped) = ((is_escaped || char != open).then_some(open), !is_escaped && char == '\\')
            }
            (None, '"' | '\'') => quote = Some(char),
            (None, '(' | '{') => (depth, opening) = (depth + 1, opening.or(Some(at + 1))),
            (None, ')' | '}') => depth -= 1,
            (None, ',') if depth == 1 => commas.push(at + 1),
            (None, '.') if depth == 0 && line[..at].ends_with(')') => links.push(at),
            (None, '=') if depth == 0 => assignment = assignment.or(Some(at + 1)),
            _ => {}
        }
    }
    let fits_after = |at: &usize| line[*at..].chars().count() + INDENT.len() <= WIDTH;
    let breaks = match assignment.filter(fits_after).or(opening.filter(fits_after)) {
        _ if links.len() > 1 => links,
        Some(at) => vec![at],
        None => opening.into_iter().chain(commas).collect(),
    };
    let bounds = [0].into_iter().chain(breaks).chain([line.len()]);
    bounds.tuple_windows().map(|(start, end)| line[start..end].trim_start()).join(&format!("\n{INDENT}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_breaks_outside_its_literals() {
        let filler = "x".repeat(WIDTH - 6);
        assert_eq!(wrapped(&format!("f(\"\\\" = ).{filler}\");")), format!("f(\n        \"\\\" = ).{filler}\");"));
        assert_eq!(wrapped(&format!("f('(', g(1, {filler}));")), format!("f(\n        '(',\n        g(1, {filler}));"));
        assert_eq!(
            wrapped(&format!("Account a = {};", &filler[5..])),
            format!("Account a =\n        {};", &filler[5..])
        );
        assert_eq!(wrapped(&format!("a.b({filler}).c().d();")), format!("a.b({filler})\n        .c()\n        .d();"));
    }
}
