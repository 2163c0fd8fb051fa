//! The line endings and indentation of a file, and the conversion of methods to and from them.

use itertools::Itertools;

const STANDARD_LEVEL: &str = "    ";
const TEXT_BLOCK: &str = "\"\"\"";

pub struct Layout<'a> {
    pub line_end: &'static str,
    pub level: &'a str,
}

impl<'a> Layout<'a> {
    /// `first_member` is the offset of the first thing in the class's body.
    pub fn of(text: &'a str, first_member: Option<usize>) -> Layout<'a> {
        let is_crlf = text.matches("\r\n").count() * 2 > text.matches('\n').count();
        let level = first_member
            .and_then(|offset| text[..offset].rsplit('\n').next())
            .filter(|margin| !margin.is_empty() && margin.trim().is_empty());
        Layout { line_end: if is_crlf { "\r\n" } else { "\n" }, level: level.unwrap_or(STANDARD_LEVEL) }
    }

    /// A method in standard form as a member of this file's class, still with `\n` line ends.
    pub fn indent(&self, source: &str) -> String {
        let source = convert_levels(source.trim_end(), STANDARD_LEVEL, self.level);
        source.lines().map(|line| if line.is_empty() { String::new() } else { [self.level, line].concat() }).join("\n")
    }

    /// The reverse of `indent`, for a member's text from its first token on.
    pub fn unindent(&self, member: &str) -> String {
        let is_even = member.lines().skip(1).all(|line| line.is_empty() || line.starts_with(self.level));
        let margin = if is_even { self.level } else { "" };
        let source = member.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).join("\n");
        convert_levels(&source, self.level, STANDARD_LEVEL)
    }
}

fn convert_levels(source: &str, from: &str, to: &str) -> String {
    // Only an even shift of all lines keeps the value of a text block.
    if source.contains(TEXT_BLOCK) {
        return source.to_owned();
    }
    let convert = |line: &str| {
        let rest = line.trim_start_matches(from);
        to.repeat((line.len() - rest.len()) / from.len()) + rest
    };
    source.lines().map(convert).join("\n")
}
