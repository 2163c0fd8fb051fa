//! Cuts a tag's text into words, literals and symbols. Prose and code mix freely in Javadoc, so one lexer reads both.

use std::sync::LazyLock;

use fancy_regex::Regex;

/// The grammar tries many readings of a sentence, so a longer one is not read at all.
const LONGEST_SENTENCE: usize = 100;
const LONGEST_TEXT: usize = 4000;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"(?i:i\.e\.?|e\.g\.)|[\p{L}_$][\w$]*(?:['’]t)?|['’]s";
    let number = r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?\w*";
    let pattern = format!(r#""[^"\\]*"|'[^'\\]'|{word}|{number}|<<|>>>?|[<>=!]=|&&|\|\||\.\.\.?|--|\S"#);
    Regex::new(&pattern).expect("the pattern is valid")
});

#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    /// What the grammar compares.
    pub lower: String,
    pub is_code: bool,
    /// No space comes before it.
    pub is_glued: bool,
}

impl Token {
    /// `choices` are separated by `|`.
    pub fn is(&self, choices: &str) -> bool {
        choices.split('|').any(|choice| choice == self.lower)
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }
}

/// Empty for a text that is too long to read.
pub fn sentences(text: &str) -> Vec<Vec<Token>> {
    if text.len() > LONGEST_TEXT {
        return Vec::new();
    }
    let text = ["- ", "-- ", ": "].iter().find_map(|dash| text.strip_prefix(dash)).unwrap_or(text);
    let mut sentences = vec![Vec::new()];
    let (mut is_code, mut depth, mut end) = (false, 0_usize, usize::MAX);
    for found in TOKEN.find_iter(text).flatten() {
        let is_glued = end == found.start();
        end = found.end();
        let sentence = sentences.last_mut().expect("there is a sentence");
        match found.as_str() {
            "`" => {
                is_code = !is_code;
                end = if is_glued { end } else { usize::MAX };
            }
            "." if depth == 0 && !text[end..].starts_with(char::is_alphanumeric) => sentences.push(Vec::new()),
            "-" if is_glued && sentence.last().is_some_and(|last: &Token| last.is("non|not")) => {}
            "," if sentence.last().is_some_and(|last: &Token| last.is("both|either")) => {}
            piece => {
                depth = (depth + usize::from("([".contains(piece))).saturating_sub(usize::from(")]".contains(piece)));
                let token = |text: &str| Token { text: text.into(), lower: text.to_lowercase(), is_code, is_glued };
                sentence.extend(spelled_out(piece, is_code).into_iter().map(token));
            }
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    if sentences.iter().all(|sentence| sentence.len() <= LONGEST_SENTENCE) { sentences } else { Vec::new() }
}

fn spelled_out(piece: &str, is_code: bool) -> Vec<&str> {
    match &*piece.to_lowercase().replace('’', "'") {
        "cannot" | "can't" => vec!["can", "not"],
        "won't" => vec!["will", "not"],
        "'s" => vec!["'s"],
        "maximal" if !is_code => vec!["maximum"],
        "minimal" if !is_code => vec!["minimum"],
        "i.e" => vec!["i.e."],
        "≤" => vec!["<="],
        "≥" => vec![">="],
        "≠" => vec!["!="],
        "−" | "–" => vec!["-"],
        "nonnull" | "nonempty" | "nonnegative" | "nonpositive" | "nonzero" | "nonblank" if !is_code => {
            vec!["non", &piece[3..]]
        }
        lower if lower.ends_with("n't") => vec![piece.rsplit_once(['n', 'N']).map_or(piece, |(verb, _)| verb), "not"],
        _ => vec![piece],
    }
}
