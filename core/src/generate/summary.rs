//! The closing table, and below it what is left and why.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::reproducers::Suspicion;
use super::scope::Scope;
use super::uncovered::Gap;
use crate::run::Run;
use crate::worker::GoalKind;

/// The log file lists them all.
const PLACES_SHOWN: usize = 6;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Count {
    pub covered: usize,
    pub total: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Report {
    pub class: String,
    /// In the file, old and new.
    pub tests: usize,
    pub added: usize,
    pub branches: Count,
    pub mutants: Count,
    pub methods: Count,
    pub file: Option<PathBuf>,
    /// Earlier tests, each with a phrase that completes "the test …".
    pub failing: Vec<(String, String)>,
    pub gaps: Vec<Gap>,
    pub suspicions: Vec<Suspicion>,
    pub error: Option<String>,
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (100 * self.covered).checked_div(self.total) {
            Some(percent) => write!(out, "{}/{} {percent:3}%", self.covered, self.total),
            None => out.write_str("-"),
        }
    }
}

impl Report {
    pub fn new(class: String) -> Report {
        Report { class, ..Report::default() }
    }

    pub fn count(&mut self, scope: &Scope, covered: &BTreeSet<usize>) {
        let count = |kind: GoalKind| {
            let own = (0..scope.goals.len()).filter(|goal| scope.counts(*goal) && scope.goals[*goal].kind == kind);
            Count { total: own.clone().count(), covered: own.filter(|goal| covered.contains(goal)).count() }
        };
        [self.branches, self.mutants, self.methods] = [GoalKind::Branch, GoalKind::Mutant, GoalKind::Entry].map(count);
    }

    pub fn progress(&self) -> String {
        format!("{}: {} new tests, branches {}, mutants {}", self.class, self.added, self.branches, self.mutants)
    }

    fn row(&self, base_dir: &Path) -> [String; 7] {
        let file = self.file.as_ref().map(|file| file.strip_prefix(base_dir).unwrap_or(file).display().to_string());
        let (tests, added) = (self.tests.to_string(), self.added.to_string());
        [
            self.class.clone(),
            tests,
            added,
            self.branches.to_string(),
            self.mutants.to_string(),
            self.methods.to_string(),
            file.unwrap_or_default(),
        ]
    }
}

pub fn print(run: &Run, reports: &[Report]) {
    table(reports, &run.module.base_dir).iter().for_each(|line| run.info(line));
    for report in reports {
        let class = &report.class;
        for (test, failure) in &report.failing {
            run.warn(&format!("{class}: the earlier test {test} was left as it is, but now {failure}"));
        }
        if let Some(error) = &report.error {
            run.warn(&format!("{class}: skipped: {error}"));
        } else if report.methods.total + report.mutants.total == 0 {
            run.info(&format!("{class}: skipped: it holds no code that a person wrote"));
        } else if report.tests == 0 {
            run.warn(&format!("{class}: no test could be generated"));
        }
        for Gap { places, reason } in &report.gaps {
            let more = places.len().saturating_sub(PLACES_SHOWN);
            let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
            run.info(&format!("{class}: {reason}: {}{rest}", places.iter().take(PLACES_SHOWN).join(" ")));
            if more > 0 {
                run.journal.note(&format!("  the others: {}", places[PLACES_SHOWN..].join(" ")));
            }
        }
    }
    for (report, suspicion) in reports.iter().flat_map(|report| report.suspicions.iter().map(move |one| (report, one)))
    {
        let Suspicion { what, reproducer, file } = suspicion;
        let file = file.strip_prefix(&run.module.base_dir).unwrap_or(file).display();
        run.warn(&format!("{}: suspected bug: {what}. This test in {file} fails:\n{reproducer}", report.class));
    }
    run.info(&format!("Log: {}", run.journal.path().display()));
}

fn table(reports: &[Report], base_dir: &Path) -> Vec<String> {
    let sum = |part: fn(&Report) -> Count| Count {
        covered: reports.iter().map(|report| part(report).covered).sum(),
        total: reports.iter().map(|report| part(report).total).sum(),
    };
    let total = Report {
        tests: reports.iter().map(|report| report.tests).sum(),
        added: reports.iter().map(|report| report.added).sum(),
        branches: sum(|report| report.branches),
        mutants: sum(|report| report.mutants),
        methods: sum(|report| report.methods),
        ..Report::new("Total".to_owned())
    };
    let header = ["Class", "Tests", "New", "Branches", "Mutants", "Methods", "File"].map(str::to_owned);
    let body = reports.iter().chain((reports.len() > 1).then_some(&total)).map(|report| report.row(base_dir));
    let rows = [header].into_iter().chain(body).collect_vec();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3, 4, 5].map(width);
    let line = |row: &[String; 7]| {
        let numbers = (1..6).map(|column| format!("{:>1$}", row[column], widths[column])).join("  ");
        format!("{:<2$}  {numbers}  {}", row[0], row[6], widths[0]).trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_aligns_its_columns_and_sums_them() {
        let account = Report {
            tests: 12,
            added: 3,
            branches: Count { covered: 9, total: 10 },
            mutants: Count { covered: 3, total: 4 },
            methods: Count { covered: 5, total: 5 },
            file: Some("/shop/unitgen-tests/AccountUnitgenTest.java".into()),
            ..Report::new("Account".to_owned())
        };
        let rate = Report { methods: Count { covered: 0, total: 1 }, ..Report::new("Rate".to_owned()) };
        insta::assert_snapshot!(table(&[account, rate], Path::new("/shop")).join("\n"), @r"
        Class    Tests  New   Branches   Mutants   Methods  File
        Account     12    3  9/10  90%  3/4  75%  5/5 100%  unitgen-tests/AccountUnitgenTest.java
        Rate         0    0          -         -  0/1   0%
        Total       12    3  9/10  90%  3/4  75%  5/6  83%
        ");
    }
}
