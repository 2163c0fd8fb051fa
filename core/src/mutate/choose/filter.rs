//! The options `allow` and `deny`: path globs, each with optional lines.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

const MAX_RULE_BYTES: usize = 4096;

pub struct Filter {
    allow: Vec<Rule>,
    deny: Vec<Rule>,
}

struct Rule {
    text: String,
    paths: GlobSet,
    lines: Option<RangeInclusive<u32>>,
}

/// A source file by every name that a rule may use for it, with forward slashes.
pub struct FileNames {
    /// A rule may name any end of this one.
    pub in_module: String,
    /// From the root of the build, and absolute. A rule must name one of these from its start.
    pub anchored: Vec<String>,
}

/// The rules that name one file.
pub struct LineFilter {
    allow: Vec<RangeInclusive<u32>>,
    deny: Vec<RangeInclusive<u32>>,
}

const ALL_LINES: RangeInclusive<u32> = 0..=u32::MAX;

impl Filter {
    pub fn parse(allow: &[String], deny: &[String]) -> Result<Filter> {
        Ok(Filter { allow: rules("allow", allow)?, deny: rules("deny", deny)? })
    }

    pub fn of(&self, file: &FileNames) -> LineFilter {
        let lines = |rules: &[Rule]| {
            rules.iter().filter(|rule| rule.names(file)).map(|rule| rule.lines.clone().unwrap_or(ALL_LINES)).collect()
        };
        let allow = if self.allow.is_empty() { vec![ALL_LINES] } else { lines(&self.allow) };
        LineFilter { allow, deny: lines(&self.deny) }
    }

    /// The allow rules that name none of the files, which are most often misspelt.
    pub fn idle_allows<'a>(&'a self, files: &'a [FileNames]) -> impl Iterator<Item = &'a str> {
        self.allow.iter().filter(|rule| !files.iter().any(|file| rule.names(file))).map(|rule| rule.text.as_str())
    }
}

impl LineFilter {
    pub fn admits(&self, line: u32) -> bool {
        self.allow.iter().any(|lines| lines.contains(&line)) && !self.deny.iter().any(|lines| lines.contains(&line))
    }

    pub fn admits_nothing(&self) -> bool {
        self.allow.is_empty() || self.deny.contains(&ALL_LINES)
    }
}

impl Rule {
    fn parse(text: &str) -> Result<Rule> {
        ensure!(text.len() <= MAX_RULE_BYTES, "it is longer than {MAX_RULE_BYTES} bytes");
        // The colon of a Windows drive is followed by a slash.
        let (glob, lines) = match text.rsplit_once(':').filter(|(_, lines)| !lines.contains(['/', '\\'])) {
            Some((glob, lines)) => (glob, Some(line_range(lines)?)),
            None => (text, None),
        };
        let glob = glob.trim().replace('\\', "/");
        let glob = glob.trim_start_matches("./").trim_end_matches('/');
        ensure!(!glob.is_empty(), "it names no path");
        let mut paths = GlobSetBuilder::new();
        for pattern in [glob.to_owned(), format!("{glob}/**")] {
            paths.add(GlobBuilder::new(&pattern).literal_separator(true).build()?);
        }
        Ok(Rule { text: text.to_owned(), paths: paths.build()?, lines })
    }

    fn names(&self, file: &FileNames) -> bool {
        let ends = file.in_module.match_indices('/').map(|(slash, _)| &file.in_module[slash + 1..]);
        let whole = file.anchored.iter().chain([&file.in_module]).map(String::as_str);
        whole.chain(ends).any(|name| self.paths.is_match(name))
    }
}

/// Maven cuts a list at every comma, also at those in `{a,b}` and `59,10`, so the pieces are put together again.
fn rules(option: &str, pieces: &[String]) -> Result<Vec<Rule>> {
    let mut texts: Vec<String> = Vec::new();
    let mut open_braces = 0_usize;
    for piece in pieces.iter().flat_map(|piece| piece.split(',')).map(str::trim) {
        let is_count = !piece.is_empty() && piece.bytes().all(|byte| byte.is_ascii_digit());
        match texts.last_mut() {
            Some(last) if open_braces > 0 || is_count => last.extend([",", piece]),
            _ if piece.is_empty() => {}
            _ => texts.push(piece.to_owned()),
        }
        open_braces = (open_braces + piece.matches('{').count()).saturating_sub(piece.matches('}').count());
    }
    let parse = |text: &String| {
        Rule::parse(text).with_context(|| {
            format!("unitgen.{option} has the rule {text:.200}, which is not like com/acme/** or Account.java:59-69")
        })
    };
    texts.iter().map(parse).collect()
}

fn line_range(text: &str) -> Result<RangeInclusive<u32>> {
    let number = |digits: &str| digits.trim().parse::<u32>().with_context(|| format!("\"{digits}\" is no line number"));
    let (first, last) = if let Some((first, more)) = text.split_once(',') {
        (number(first)?, number(first)?.saturating_add(number(more)?))
    } else if let Some((first, last)) = text.split_once('-') {
        (number(first)?, number(last)?)
    } else {
        (number(text)?, number(text)?)
    };
    ensure!(first <= last, "its lines end before they start");
    Ok(first..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn account() -> FileNames {
        let in_module = "src/main/java/com/acme/Account.java";
        FileNames {
            in_module: in_module.into(),
            anchored: vec![format!("bank/{in_module}"), format!("/a b/{in_module}")],
        }
    }

    fn cut(option: &str) -> Vec<String> {
        option.split(',').map(String::from).collect()
    }

    fn admitted(allow: &str, deny: &str) -> Vec<u32> {
        let lines = Filter::parse(&cut(allow), &cut(deny)).unwrap().of(&account());
        [58, 59, 69, 70].into_iter().filter(|line| lines.admits(*line)).collect()
    }

    #[test]
    fn a_rule_names_a_file_by_any_end_or_folder_of_its_path() {
        for rule in ["Account.java", "*.java", "com/acme", "acme/", "./src/**", "bank/**", "/a b/**", "com\\acme\\*"] {
            assert_eq!(admitted(rule, ""), [58, 59, 69, 70], "{rule}");
        }
        for rule in ["count.java", "com/*.java", "a b", "Account"] {
            assert_eq!(admitted(rule, ""), [0; 0], "{rule}");
        }
    }

    #[test]
    fn lines_are_a_range_or_a_start_and_a_count() {
        assert_eq!(admitted("Account.java:59,10", ""), [59, 69]);
        assert_eq!(admitted("Account.java:59-69", ""), [59, 69]);
        assert_eq!(admitted("{Bank,Account}.java:59,10,Account.java:70", ""), [59, 69, 70]);
        assert_eq!(admitted("Account.java:69,4294967295", ""), [69, 70]);
    }

    #[test]
    fn deny_wins_and_with_lines_denies_only_those() {
        assert_eq!(admitted("", "Account.java:59,10"), [58, 70]);
        assert_eq!(admitted("Account.java:59-70", "**:69"), [59, 70]);
        assert_eq!(admitted("Account.java:59", "acme"), [0; 0]);
        assert_eq!(admitted("", "Bank.java"), [58, 59, 69, 70]);
    }

    #[test]
    fn a_malformed_rule_is_refused_by_name() {
        for rule in ["A.java:x", "A.java:9-3", "A.java:", ":5", "{A.java", "A.java:1,2,3", &"{".repeat(100_000)] {
            let error = Filter::parse(&[], &cut(rule)).err().unwrap().to_string();
            assert!(error.starts_with(&format!("unitgen.deny has the rule {rule:.200},")), "{error}");
        }
    }
}
