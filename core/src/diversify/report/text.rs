//! `report.txt`, and the parts of it that go to the log.

use itertools::Itertools;

use super::{Report, patch_file};
use crate::diversify::site::Site;
use crate::diversify::swap::{Swap, Verdict};

/// For each heading.
const LOGGED: usize = 20;

pub fn render(report: &Report) -> String {
    let tried = report.by_verdict().into_iter().filter(|(verdict, _)| *verdict != Verdict::NotRun);
    let swaps = tried.map(|(verdict, swaps)| {
        format!("{}{}", heading(verdict, swaps.len()), swaps.iter().map(|swap| details(report, swap) + "\n").join(""))
    });
    let swaps = swaps.collect::<String>();
    format!("{}\n{}\n{swaps}{}", summary(report), left_out(report), listing(report, usize::MAX))
}

/// What `search` tells.
pub fn interfaces(report: &Report) -> String {
    listing(report, LOGGED) + &summary(report)
}

/// What `diversify` tells, with the most important last.
pub fn log(report: &Report) -> String {
    let groups = report.by_verdict().into_iter().rev().map(|(verdict, swaps)| {
        let lines = swaps.iter().take(LOGGED).map(|swap| format!("  {}\n", line(swap))).join("");
        heading(verdict, swaps.len()) + &lines + more(swaps.len(), LOGGED)
    });
    left_out(report) + &groups.collect::<String>() + &summary(report)
}

pub fn details(report: &Report, swap: &Swap) -> String {
    let (site, verdict) = (swap.site, swap.verdict().words());
    let head = format!("{}\n  {verdict}; {}, of type {}\n", line(swap), site.usage, site.interface);
    let patch =
        if report.run.options.swap.is_none() { format!("  Patch: {}\n", patch_file(swap)) } else { String::new() };
    let tests = tests(swap).lines().map(|line| format!("  {line}\n")).join("");
    format!("{head}{tests}  Replay: {}\n{patch}{}", report.replay(swap), report.edit(swap))
}

pub(super) fn tests(swap: &Swap) -> String {
    let Some(outcome) = &swap.outcome else { return String::new() };
    let newly_failing = outcome.newly_failing.iter().map(|(test, failure)| format!("{test} {failure}")).collect_vec();
    let lists = [
        ("Newly failing", &newly_failing),
        ("Failing before and after", &outcome.still_failing),
        ("Failing before, now passing", &outcome.now_passing),
    ];
    let lists = lists.iter().filter(|(_, tests)| !tests.is_empty());
    let lists = lists.map(|(title, tests)| format!("{title} ({}):\n  {}\n", tests.len(), tests.join("\n  "))).join("");
    format!("Tests that reach it: {}\n{lists}", outcome.reached_by)
}

pub(super) fn summary(report: &Report) -> String {
    let counts =
        report.by_verdict().iter().map(|(verdict, swaps)| format!("{} {}", swaps.len(), verdict.words())).join(", ");
    let counts = if counts.is_empty() { counts } else { format!(" ({counts})") };
    let (sites, swaps, seed) = (report.sites.len(), report.swaps.len(), report.seed);
    format!("Sites: {sites}. Swaps: {swaps}{counts}. Seed: {seed}.")
}

/// The classes that are made for an interface, each with its number of sites.
pub(super) fn makers(sites: &[&Site]) -> String {
    let counts = sites.iter().map(|site| site.class.local()).sorted().dedup_with_count();
    counts.map(|(count, class)| format!("{class} ({count})")).join(", ")
}

fn listing(report: &Report, limit: usize) -> String {
    let site = |site: &&Site| {
        let offered = site.replacements.iter().map(|replacement| simple(&replacement.name)).join(", ");
        let offered = if offered.is_empty() { "no alternative" } else { &offered };
        let refused = site.refusals.iter().map(|one| format!("; not {}: {}", one.class.local(), one.reason)).join("");
        format!(
            "  {}:{}: {}, new {}  ->  {offered}{refused}\n",
            site.file,
            site.creation.line,
            site.usage,
            site.class.local()
        )
    };
    let groups = report.by_interface().into_iter().map(|(interface, sites)| {
        let lines = sites.iter().take(limit).map(site).join("");
        format!("{interface}, made as {}:\n{lines}{}", makers(&sites), more(sites.len(), limit))
    });
    groups.collect()
}

fn line(swap: &Swap) -> String {
    let Swap { site, replacement, .. } = swap;
    let (from, to) = (site.class.local(), simple(&replacement.name));
    format!("{}:{}: {from}  ->  {to}: {}  [{}]", site.file, site.creation.line, swap.why(), replacement.id)
}

/// Without its package, by the custom that packages have no capitals.
pub(super) fn simple(name: &str) -> String {
    let simple = name.split('.').skip_while(|part| part.starts_with(char::is_lowercase)).join(".");
    if simple.is_empty() { name.to_owned() } else { simple }
}

fn heading(verdict: Verdict, count: usize) -> String {
    let (initial, rest) = verdict.words().split_at(1);
    format!("{}{rest} ({count}):\n", initial.to_uppercase())
}

fn more(count: usize, limit: usize) -> &'static str {
    if count > limit { "  ... and more in report.txt\n" } else { "" }
}

pub(super) fn left_out(report: &Report) -> String {
    match report.left_out {
        [] => String::new(),
        tests => format!("Tests left out ({}):\n  {}\n", tests.len(), tests.join("\n  ")),
    }
}
