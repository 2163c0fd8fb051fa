//! Texts that match a regular expression.

use std::cell::RefCell;

use fancy_regex::Regex;
use fastrand::Rng;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};
use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::literals::MAX_TEXT;

const MAX_KNOWN: usize = 500;

/// What Java's syntax has and Rust's lacks, and what may stand for it when the aim is only to find a match.
const TRANSLATIONS: [(&str, &str); 5] = [
    (r"\(\?<?[=!](?:[^()\\]|\\.|\([^()]*\))*\)|\\[ZG]", ""),
    (r"\(\?>", "(?:"),
    (r"\\p\{ASCII\}", "[[:ascii:]]"),
    (r"\\p\{(?:Is|java)?(Alnum|Alpha|Blank|Cntrl|Digit|Graph|Lower|Print|Punct|Space|Upper|XDigit)\w*\}", "[[:$1:]]"),
    (r"\\h", " "),
];

#[derive(Default)]
pub struct Formats(RefCell<FxHashMap<String, Option<Hir>>>);

impl Formats {
    /// None if the pattern cannot be read. A look-around may make the text miss.
    pub fn sample(&self, rng: &mut Rng, pattern: &str) -> Option<String> {
        let mut known = self.0.borrow_mut();
        if !known.contains_key(pattern) && known.len() < MAX_KNOWN {
            known.insert(pattern.to_owned(), parse(pattern));
        }
        let mut text = String::new();
        write(rng, known.get(pattern)?.as_ref()?, &mut text);
        (text.len() <= MAX_TEXT).then_some(text)
    }
}

fn parse(java: &str) -> Option<Hir> {
    let mut pattern = java.to_owned();
    for (from, to) in TRANSLATIONS.iter().filter(|_| java.contains("(?") || java.contains('\\')) {
        let replace = |found: &fancy_regex::Captures<'_, str>| {
            to.replace("$1", &found.get(1).map_or(String::new(), |name| name.as_str().to_lowercase()))
        };
        pattern = Regex::new(from).ok()?.try_replacen(&pattern, 0, replace).ok()?.into_owned();
    }
    ParserBuilder::new().octal(true).build().parse(&pattern).ok()
}

fn write(rng: &mut Rng, part: &Hir, text: &mut String) {
    match part.kind() {
        _ if text.len() > MAX_TEXT => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |one: &char| class.ranges().iter().any(|range| (range.start()..=range.end()).contains(one));
            let printable: Vec<char> = (' '..='~').filter(holds).collect();
            let drawn = [(); 3].map(|()| rng.pick(&printable).copied());
            let plainest = drawn.into_iter().flatten().max_by_key(char::is_ascii_alphanumeric);
            text.extend(plainest.or(class.ranges().first().map(|range| range.start())));
        }
        HirKind::Repetition(repeated) => {
            let most = repeated.max.unwrap_or(u32::MAX).min(repeated.min + [1, 1, 2, 6][rng.usize(..4)]);
            (0..rng.u32(repeated.min..=most).min(MAX_TEXT as u32 + 1)).for_each(|_| write(rng, &repeated.sub, text));
        }
        HirKind::Capture(group) => write(rng, &group.sub, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write(rng, part, text)),
        HirKind::Alternation(choices) => rng.pick(choices).into_iter().for_each(|choice| write(rng, choice, text)),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{ProptestConfig, prop_assert, proptest};
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 20, ..ProptestConfig::default() })]

        #[test]
        fn a_sample_matches_its_pattern(seed: u64) {
            for (java, meaning) in [
                (r"^[A-Z]{2}\d{2}(?:-\w+)*$", r"^[A-Z]{2}[0-9]{2}(-[a-zA-Z0-9_]+)*$"),
                (r"\p{Alpha}[\p{Alnum}.]*+@(?>a|b)", r"^[a-zA-Z][a-zA-Z0-9.]*@[ab]$"),
                (r"(?!0)\p{XDigit}{4}\Z", r"^[0-9a-fA-F]{4}$"),
            ] {
                let sample = Formats::default().sample(&mut Rng::with_seed(seed), java).unwrap();
                prop_assert!(Regex::new(meaning).unwrap().is_match(&sample).unwrap(), "{} gave {}", java, sample);
            }
        }

        #[test]
        fn any_pattern_is_refused_or_stays_short(pattern in "[a(){}|*+?9,\\\\\\[\\]]{0,20}", seed: u64) {
            let sample = Formats::default().sample(&mut Rng::with_seed(seed), &pattern);
            prop_assert!(sample.is_none_or(|text| text.len() <= MAX_TEXT));
        }
    }
}
