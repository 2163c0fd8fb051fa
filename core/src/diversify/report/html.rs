//! One page that needs no network: the hierarchy with its sites marked, then the sites of each interface.

use itertools::Itertools;

use super::{Report, graph, patch_file, text};
use crate::diversify::site::Site;
use crate::diversify::swap::{Swap, Verdict};
use crate::markup::escape;

pub fn render(report: &Report) -> String {
    let drawings = graph::draw(report).into_iter().map(|graph::Drawing { root, types, has_sites, svg }| {
        let (root, open) = (escape(root.as_str()), if has_sites { " open" } else { "" });
        format!(r#"<details class="drawing"{open}><summary>{root} <small>types: {types}</small></summary><div>{svg}</div></details>"#)
    });
    let interfaces = report.by_interface().into_iter().map(|(interface, sites)| {
        let (name, makers) = (escape(interface.as_str()), escape(&text::makers(&sites)));
        let sites = sites.iter().map(|one| site(report, one)).join("\n");
        format!("<section><h3>{name} <small>made as {makers}</small></h3>\n{sites}</section>")
    });
    let verdicts = report.by_verdict().into_iter().map(|(verdict, swaps)| {
        let (style, words) = (style_of(verdict), verdict.words());
        format!(r#"<button class="tag {style}" value="{words}">{words}: {}</button>"#, swaps.len())
    });
    format!(
        include_str!("page.html"),
        module = escape(&report.run.module.name),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        summary = escape(&text::summary(report)),
        left_out = escape(&text::left_out(report)),
        verdicts = verdicts.collect::<String>(),
        drawings = drawings.collect::<String>(),
        interfaces = interfaces.collect::<String>(),
    )
}

pub(super) fn style_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::HiddenAssumption => "alarm",
        Verdict::UntestedGuarantee | Verdict::NotToldApart => "doubt",
        Verdict::NeededGuarantee | Verdict::ToldApart | Verdict::Harmless => "fine",
        Verdict::Crashed | Verdict::NotReached | Verdict::NotRun => "marked",
    }
}

fn site(report: &Report, site: &Site) -> String {
    let Site { file, creation, usage, interface, class, .. } = site;
    let swaps = report.swaps_at(site).iter().map(|one| swap(report, one)).join("");
    let refused = site.refusals.iter().map(|one| format!("Not {}: {}. ", one.class.local(), one.reason)).join("");
    let note = if site.replacements.is_empty() { format!("No alternative. {refused}") } else { refused };
    format!(
        r#"<article data-name="{}"><h4>{}:{} <small>{}</small></h4>{swaps}<small>{}</small></article>"#,
        escape(&format!("{interface} {class} {file}")),
        escape(file),
        creation.line,
        escape(&format!("{usage}, new {}", class.local())),
        escape(&note)
    )
}

fn swap(report: &Report, swap: &Swap) -> String {
    let (style, words) = (style_of(swap.verdict()), swap.verdict().words());
    format!(
        r#"<details class="swap" data-verdict="{words}"><summary><span class="tag {style}">{words}</span> <code>{}</code>: {}</summary><pre>{}</pre><a href="{}">Patch</a></details>"#,
        escape(&text::simple(&swap.replacement.name)),
        escape(&swap.why()),
        escape(&format!("{}Replay: {}\n\n{}", text::tests(swap), report.replay(swap), report.edit(swap))),
        patch_file(swap)
    )
}
