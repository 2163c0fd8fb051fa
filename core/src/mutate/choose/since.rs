//! The option `since`: the lines that git says have changed since the merge base with a ref.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use rustc_hash::FxHashMap;

/// The diff's shape must not depend on the user's git settings.
const DIFF: &str = "diff --relative --unified=0 --inter-hunk-context=0 --no-prefix --no-color --no-ext-diff \
    --no-textconv --text --find-renames --ignore-cr-at-eol";

/// A git hook sets them for the top folder, and they mislead git in any other.
const HOOK_VARIABLES: &[&str] = &["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

const JAVA_FILES: &str = "*.java";

#[derive(Default)]
pub struct Changes(FxHashMap<PathBuf, Vec<Range<u32>>>);

impl Changes {
    /// Counts committed, staged and unstaged changes, and files that git neither tracks nor ignores.
    pub fn since(reference: &str, source_roots: &[PathBuf]) -> Result<Changes> {
        let mut changes = Changes::default();
        // Seen from a source root a path holds only Java names, which git never quotes.
        for root in source_roots.iter().filter(|root| root.is_dir()) {
            let base = merge_base(root, reference)?;
            changes.read_diff(root, &git(root, DIFF.split_whitespace().chain([base.trim(), "--", JAVA_FILES]))?);
            for file in git(root, ["ls-files", "--others", "--exclude-standard", "--", JAVA_FILES])?.lines() {
                changes.0.entry(root.join(file)).or_default().push(0..u32::MAX);
            }
        }
        Ok(changes)
    }

    pub fn touch(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    pub fn include(&self, file: &Path, line: u32) -> bool {
        self.0.get(file).is_some_and(|hunks| hunks.iter().any(|lines| lines.contains(&line)))
    }

    fn read_diff(&mut self, root: &Path, diff: &str) {
        let mut file = None;
        for line in diff.lines() {
            if line.starts_with("diff ") {
                file = None;
            } else if let (None, Some(name)) = (&file, line.strip_prefix("+++ ")) {
                file = Some(root.join(name.trim_end_matches('\t')));
            } else if let (Some(file), Some(lines)) = (&file, added_lines(line)) {
                self.0.entry(file.clone()).or_default().push(lines);
            }
        }
    }
}

/// `@@ -7,2 +9,3 @@` gives lines 9 to 11.
fn added_lines(hunk_header: &str) -> Option<Range<u32>> {
    let added = hunk_header.strip_prefix("@@ ")?.split(' ').nth(1)?.strip_prefix('+')?;
    let (first, count) = added.split_once(',').unwrap_or((added, "1"));
    let (first, count) = (first.parse::<u32>().ok()?, count.parse::<u32>().ok()?);
    (count > 0).then(|| first..first + count)
}

fn merge_base(folder: &Path, reference: &str) -> Result<String> {
    let is_shallow = git(folder, ["rev-parse", "--is-shallow-repository"])
        .context("unitgen.since needs git on the PATH, and the sources in a git repository")?;
    git(folder, ["merge-base", "--end-of-options", reference, "HEAD"]).map_err(|error| {
        if is_shallow.trim() == "true" {
            anyhow!(
                "this is a shallow clone that lacks the merge base of {reference} and HEAD; \
                 run git fetch --unshallow and fetch {reference}, or check out with fetch-depth: 0"
            )
        } else {
            error.context(format!(
                "git finds no merge base of {reference} and HEAD; set unitgen.since to a fetched ref, such as origin/main"
            ))
        }
    })
}

fn git<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>) -> Result<String> {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null()).args(["-c", "core.quotePath=false"]).args(arguments);
    for variable in HOOK_VARIABLES.iter().chain(&["GIT_DIFF_OPTS"]) {
        command.env_remove(variable);
    }
    let output = command.output().context("cannot start git")?;
    ensure!(
        output.status.success(),
        "git ended with {} {}",
        output.status,
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    struct Repository(TempDir);

    impl Repository {
        /// On the branch `work`, which starts at `base`.
        fn new() -> Repository {
            let repository = Repository(TempDir::with_prefix("café \"au\" lait").unwrap());
            fs::create_dir(repository.sources()).unwrap();
            repository.git("init --initial-branch=base");
            repository.write("Café.java", "1\n2\n3\n4\n5\n6\n");
            repository.write("Moved.java", "a\nb\nc\n");
            repository.commit();
            repository.git("checkout -b work");
            repository
        }

        fn sources(&self) -> PathBuf {
            self.0.path().join("src")
        }

        fn git(&self, arguments: &str) {
            let identity = "-c user.name=Test -c user.email=test@example.org -c commit.gpgSign=false";
            git(self.0.path(), identity.split(' ').chain(arguments.split(' '))).unwrap();
        }

        fn write(&self, file: &str, text: &str) {
            fs::write(self.sources().join(file), text).unwrap();
        }

        fn commit(&self) {
            self.git("add --all");
            self.git("commit --message=change");
        }

        fn changed(&self, file: &str) -> Vec<u32> {
            let changes = Changes::since("base", &[self.sources()]).unwrap();
            (1..=7).filter(|line| changes.include(&self.sources().join(file), *line)).collect()
        }
    }

    fn error(reference: &str, sources: PathBuf) -> String {
        Changes::since(reference, &[sources]).err().unwrap().to_string()
    }

    #[test]
    fn committed_and_uncommitted_lines_count_but_not_those_of_the_base_branch() {
        let repository = Repository::new();
        repository.git("checkout base");
        repository.write("Café.java", "1\n2\n3\n4\n5\nsix\n");
        repository.commit();
        repository.git("checkout work");
        repository.write("Café.java", "++ Moved.java\n1\n2\n3\n4\n5\n6\n");
        repository.commit();
        repository.write("Café.java", "++ Moved.java\n1\n2\nthree\n4\n5\n6\n");
        repository.write("New.java", "1\n");
        repository.git("config diff.interHunkContext 9");
        repository.git("config color.ui always");

        assert_eq!(repository.changed("Café.java"), [1, 4]);
        assert_eq!(repository.changed("New.java").len(), 7);
    }

    #[test]
    fn moves_deletions_and_line_endings_change_no_line() {
        let repository = Repository::new();
        repository.git("mv src/Moved.java src/Renamed.java");
        repository.write("Café.java", "1\r\n2\r\n4\r\n5\r\n6\r\n");

        assert_eq!([repository.changed("Café.java"), repository.changed("Renamed.java")], [[0; 0]; 2]);
    }

    #[test]
    fn a_shallow_clone_an_unknown_ref_and_no_repository_are_told_apart() {
        let repository = Repository::new();
        repository.write("New.java", "1\n");
        repository.commit();
        repository.git("clone --no-local --depth=1 --no-single-branch . shallow");

        assert!(error("origin/base", repository.0.path().join("shallow/src")).contains("shallow clone"));
        assert!(error("--all", repository.sources()).contains("no merge base of --all"));
        assert!(error("base", TempDir::new().unwrap().path().into()).contains("in a git repository"));
    }
}
