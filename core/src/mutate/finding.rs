//! What a run found out about each mutant: the one model from which every report is written.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::engine::{Status, TestRecord, Verdict};
use crate::mutant::{Edit, Mutant};
use crate::run::Run;

/// The most characters of source text in a one-line description.
const QUOTED_CHARACTERS: usize = 80;

pub struct Analysis {
    pub module: String,
    pub files: Vec<SourceFile>,
    /// Verdicts name tests by their place here.
    pub tests: Vec<TestRecord>,
    pub threshold: Option<f64>,
}

pub struct SourceFile {
    /// Relative to the module, with forward slashes.
    pub name: String,
    pub text: String,
    pub findings: Vec<Finding>,
}

pub struct Finding {
    pub mutant: Mutant,
    pub edit: Option<Edit>,
    pub outcome: Outcome,
}

pub enum Outcome {
    Pending,
    /// With the user's reason.
    Suppressed(String),
    Judged(Verdict),
}

/// Mutants whose worker crashed count neither way, as in the report's viewer.
#[derive(Debug, Clone, Copy)]
pub struct Score {
    pub detected: usize,
    pub missed: usize,
}

impl Analysis {
    pub fn new(run: &Run, files: Vec<SourceFile>) -> Analysis {
        Analysis { module: run.module.name.clone(), files, tests: Vec::new(), threshold: run.options.threshold }
    }

    pub fn findings(&self) -> impl Iterator<Item = (&SourceFile, &Finding)> {
        self.files.iter().flat_map(|file| file.findings.iter().map(move |finding| (file, finding)))
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = (&SourceFile, &Finding)> {
        self.findings().filter(move |(_, finding)| finding.status() == Some(status))
    }

    pub fn score(&self) -> Score {
        Score::of(self.findings().map(|(_, finding)| finding))
    }

    pub fn test_name(&self, test: usize) -> String {
        format!("{}.{}", self.tests[test].class, self.tests[test].name)
    }

    pub fn killer(&self, finding: &Finding) -> Option<String> {
        Some(self.test_name(finding.verdict()?.killed_by?))
    }

    /// Each test that judged no mutant, with the reason.
    pub fn left_out(&self) -> impl Iterator<Item = (String, &str)> {
        self.tests.iter().enumerate().filter_map(|(at, test)| Some((self.test_name(at), test.left_out.as_deref()?)))
    }
}

impl Finding {
    pub fn pending(mutant: Mutant, edit: Option<Edit>) -> Finding {
        Finding { mutant, edit, outcome: Outcome::Pending }
    }

    /// Where its edit starts. In a statement of several lines, the class file may name another one.
    pub fn line(&self) -> u32 {
        self.edit.as_ref().map_or(self.mutant.line, |edit| edit.start.0)
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.outcome {
            Outcome::Judged(verdict) => Some(verdict),
            Outcome::Pending | Outcome::Suppressed(_) => None,
        }
    }

    pub fn status(&self) -> Option<Status> {
        self.verdict().map(|verdict| verdict.status)
    }

    pub fn suppression(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Suppressed(reason) => Some(reason),
            Outcome::Pending | Outcome::Judged(_) => None,
        }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.outcome, Outcome::Pending)
    }

    pub fn is_detected(&self) -> bool {
        matches!(self.status(), Some(Status::Killed | Status::TimedOut | Status::MemoryError))
    }

    pub fn is_missed(&self) -> bool {
        matches!(self.status(), Some(Status::Survived | Status::NoCoverage))
    }

    /// The outcome in a word or two.
    pub fn label(&self) -> &'static str {
        match &self.outcome {
            Outcome::Pending => "not run",
            Outcome::Suppressed(_) => "suppressed",
            Outcome::Judged(verdict) => match verdict.status {
                Status::Killed => "killed",
                Status::TimedOut => "timed out",
                Status::MemoryError => "out of memory",
                Status::Survived => "survived",
                Status::NoCoverage => "not covered",
                Status::RunError => "crashed",
            },
        }
    }

    /// `file:line:column`, as editors and terminals follow it.
    pub fn place(&self, file: &SourceFile) -> String {
        let column = self.edit.as_ref().map(|edit| format!(":{}", edit.start.1)).unwrap_or_default();
        format!("{}:{}{column}", file.name, self.line())
    }

    /// The edit, on one line.
    pub fn change(&self) -> String {
        match &self.edit {
            None => self.mutant.description.clone(),
            Some(edit) if matches!(edit.replacement.trim(), "" | ";" | "{}") => {
                format!("removed {}", quote(&edit.original))
            }
            Some(edit) => format!("{}  ->  {}", quote(&edit.original), quote(&edit.replacement)),
        }
    }
}

/// Drops the middle of a long text, as an edit most often changes one of its ends.
fn quote(source: &str) -> String {
    let characters = source.split_whitespace().join(" ").chars().filter(|one| !one.is_control()).collect_vec();
    if characters.len() <= QUOTED_CHARACTERS {
        return String::from_iter(characters);
    }
    let (start, end) = (&characters[..QUOTED_CHARACTERS / 2], &characters[characters.len() - QUOTED_CHARACTERS / 2..]);
    format!("{} ... {}", String::from_iter(start), String::from_iter(end))
}

impl Score {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Score {
        findings.into_iter().fold(Score { detected: 0, missed: 0 }, |score, finding| Score {
            detected: score.detected + usize::from(finding.is_detected()),
            missed: score.missed + usize::from(finding.is_missed()),
        })
    }

    pub fn total(self) -> usize {
        self.detected + self.missed
    }

    pub fn percent(self) -> Option<f64> {
        (self.total() > 0).then(|| (100 * self.detected) as f64 / self.total() as f64)
    }
}

impl Display for Score {
    /// Rounds down, so that a score below a threshold never reads as the threshold.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (1000 * self.detected).checked_div(self.total()) {
            Some(tenths) => write!(formatter, "{}.{}%", tenths / 10, tenths % 10),
            None => formatter.write_str("none"),
        }
    }
}
