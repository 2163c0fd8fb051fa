//! Chooses test classes by Surefire's patterns and by the user's options.

use anyhow::{Context, Result};
use fancy_regex::Regex;
use itertools::Itertools;
use walkdir::WalkDir;

use crate::model::{ClassName, class_globs, fits_glob};
use crate::run::{Options, Surefire};

const DEFAULT_INCLUDES: &str = "Test*, *Test, *Tests, *TestCase";
const DEFAULT_EXCLUDES: &str = "*$*";

/// Each is matched against the path of a class file.
#[derive(Default)]
struct Patterns {
    includes: Vec<Regex>,
    excludes: Vec<Regex>,
}

pub fn test_classes(tests: &Surefire, options: &Options) -> Result<Vec<String>> {
    let patterns = Patterns::of(tests)?;
    let (included, excluded) = (class_globs(&options.included_tests)?, class_globs(&options.excluded_tests)?);
    let files = WalkDir::new(&tests.test_classes_dir).sort_by_file_name().into_iter().flatten();
    let paths = files.filter_map(|file| {
        Some(
            file.path().strip_prefix(&tests.test_classes_dir).ok()?.iter().map(|part| part.to_string_lossy()).join("/"),
        )
    });
    // A hyphen marks what is no class: module-info, package-info and META-INF.
    let classes = paths
        .filter(|path| !path.contains('-') && patterns.admit(path))
        .filter_map(|path| Some(ClassName::new(&path.strip_suffix(".class")?.replace('/', "."))));
    Ok(classes
        .filter(|class| included.is_empty() || included.iter().any(|glob| fits_glob(glob, class)))
        .filter(|class| !excluded.iter().any(|glob| fits_glob(glob, class)))
        .map(|class| class.as_str().to_owned())
        .collect())
}

impl Patterns {
    fn of(tests: &Surefire) -> Result<Patterns> {
        let or_default = |lists: &[String], default: &str| match lists {
            [] => default.to_owned(),
            _ => lists.join(","),
        };
        let mut patterns = Patterns::default();
        if !tests.test.is_empty() {
            patterns.add(&tests.test, true)?;
        } else if tests.suite_files.is_empty() {
            patterns.add(&or_default(&tests.includes, DEFAULT_INCLUDES), true)?;
            patterns.add(&or_default(&tests.excludes, DEFAULT_EXCLUDES), false)?;
        }
        Ok(patterns)
    }

    fn add(&mut self, list: &str, is_include: bool) -> Result<()> {
        for entry in list.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let is_include = is_include && !entry.starts_with('!');
            // A pattern for some methods includes their whole class, and excludes nothing.
            if is_include || !entry.contains('#') {
                let regex = Regex::new(&format!("^(?:{})$", expression(entry.trim_start_matches('!').trim())))
                    .with_context(|| {
                        format!("cannot read the test pattern {entry}; correct it in Surefire's settings")
                    })?;
                if is_include { &mut self.includes } else { &mut self.excludes }.push(regex);
            }
        }
        Ok(())
    }

    fn admit(&self, path: &str) -> bool {
        let any = |patterns: &[Regex]| patterns.iter().any(|pattern| pattern.is_match(path).unwrap_or(false));
        (self.includes.is_empty() || any(&self.includes)) && !any(&self.excludes)
    }
}

/// The regular expression for `%regex[…]`, for a path such as `**/*IT.java`, or for a name such as `com.acme.*IT`.
fn expression(pattern: &str) -> String {
    let classes = |pattern: &str| pattern.split('#').next().unwrap_or_default().to_owned();
    if let Some(regex) = pattern.strip_prefix("%regex[").and_then(|rest| rest.strip_suffix(']')) {
        return classes(regex);
    }
    let glob = classes(pattern);
    let stem = [".java", ".class", ".*"].iter().find_map(|ending| glob.strip_suffix(ending)).unwrap_or(&glob);
    let stem = if stem.is_empty() || stem.ends_with('/') { format!("{stem}**") } else { stem.to_owned() };
    let escaped = fancy_regex::escape(&stem.replace(['.', '\\'], "/")).into_owned();
    let wildcards = [(r"\*\*/", "(?:.*/)?"), (r"\*\*", ".*"), (r"\*", "[^/]*"), (r"\?", "[^/]")];
    let path = wildcards.iter().fold(escaped, |path, (wildcard, regex)| path.replace(wildcard, regex));
    format!(r"(?:.*/)?{path}\.class")
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASSES: &[&str] = &["a/CartTest", "a/CartTest$InnerTest", "a/b/SlowIT", "a/Helper", "TestTill"];

    fn chosen(includes: &[&str], excludes: &[&str], test: &str) -> Vec<&'static str> {
        let owned = |list: &[&str]| list.iter().map(|one| one.to_string()).collect();
        let tests =
            Surefire { includes: owned(includes), excludes: owned(excludes), test: test.into(), ..Surefire::default() };
        let patterns = Patterns::of(&tests).unwrap();
        CLASSES.iter().copied().filter(|class| patterns.admit(&format!("{class}.class"))).collect()
    }

    #[test]
    fn patterns_choose_as_surefire_does() {
        assert_eq!(chosen(&[], &[], ""), ["a/CartTest", "TestTill"]);
        assert_eq!(chosen(&[], &["**/Test*.java"], ""), ["a/CartTest", "a/CartTest$InnerTest"]);
        assert_eq!(chosen(&["**/*IT.*", "a.Help?r"], &[], ""), ["a/b/SlowIT", "a/Helper"]);
        assert_eq!(chosen(&["a/**, !Helper"], &[], ""), ["a/CartTest", "a/b/SlowIT"]);
        assert_eq!(chosen(&["%regex[a/(?!Cart).*]"], &["**/b/**"], ""), ["a/Helper"]);
        assert_eq!(chosen(&["*IT"], &["CartTest"], "CartTest#adds"), ["a/CartTest"]);
    }

    #[test]
    fn a_broken_pattern_is_named() {
        let tests = Surefire { includes: vec!["%regex[(]".into()], ..Surefire::default() };
        assert!(Patterns::of(&tests).err().unwrap().to_string().contains("%regex[(]"));
    }
}
