//! `summary.md`, short enough for a comment on a pull request.

use itertools::Itertools;

use super::text;
use crate::mutate::finding::{Analysis, Score};

const ROWS: usize = 50;

pub fn render(analysis: &Analysis) -> String {
    let mut page = format!("# Mutants of {}\n\n{}\n", code(&analysis.module), text::headline(analysis));
    let scores = analysis.files.iter().map(|file| (file, Score::of(&file.findings)));
    let files = scores.filter(|(_, score)| score.total() > 0).sorted_by_key(|(_, score)| usize::MAX - score.missed);
    let files = files.map(|(file, score)| {
        vec![code(&file.name), score.to_string(), score.detected.to_string(), score.missed.to_string()]
    });
    page += &table("Files", &["File", "Score", "Detected", "Missed"], files.collect());

    for (heading, findings) in text::sections(analysis) {
        let is_suppressed = findings.iter().any(|(_, finding)| finding.suppression().is_some());
        let rows = findings.iter().map(|(file, finding)| {
            let (place, change) = (finding.place(file), finding.change());
            [&*place, &change, &finding.mutant.id].into_iter().chain(finding.suppression()).map(code).collect()
        });
        let columns = ["Place", "Edit", "Id", "Reason"];
        page += &table(heading, &columns[..if is_suppressed { 4 } else { 3 }], rows.collect());
    }
    let left_out = analysis.left_out().map(|(test, reason)| vec![code(&test), code(reason)]);
    page + &table("Tests left out", &["Test", "Reason"], left_out.collect())
}

fn table(heading: &str, columns: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let head = format!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
    let body = rows.iter().take(ROWS).map(|cells| format!("| {} |\n", cells.join(" | "))).join("");
    let rest =
        if rows.len() > ROWS { format!("\nAnd {} more in the full report.\n", rows.len() - ROWS) } else { "".into() };
    format!("\n## {heading} ({})\n\n{head}\n{body}{rest}", rows.len())
}

/// A code span that no text can end, and that keeps to its table cell.
fn code(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", text.split_whitespace().join(" ").replace('|', "\\|"))
}
