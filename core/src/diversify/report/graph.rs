//! The type hierarchy as drawings: one for each root, growing to the right, with a row for each leaf.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Report;
use super::html::style_of;
use crate::diversify::contract::Contract;
use crate::diversify::swap::Verdict;
use crate::markup::escape;
use crate::model::{ClassKind, ClassName, Nesting, Origin};

/// So many classes have these above them that they would tie unrelated ones together.
const COMMONPLACE: [&str; 7] = [
    "java.lang.Object",
    "java.io.Serializable",
    "java.lang.Cloneable",
    "java.lang.Comparable",
    "java.lang.Enum",
    "java.lang.Record",
    "java.lang.annotation.Annotation",
];

/// In pixels, for the page's monospaced font.
const CHARACTER: usize = 8;
const ROW: usize = 28;
const HEIGHT: usize = 22;
const PADDING: usize = 8;
const GAP: usize = 36;

pub struct Drawing {
    pub root: ClassName,
    pub types: usize,
    pub has_sites: bool,
    pub svg: String,
}

struct Graph<'a> {
    report: &'a Report<'a>,
    below: BTreeMap<ClassName, Vec<ClassName>>,
    marks: FxHashMap<&'a ClassName, Mark>,
}

#[derive(Default)]
struct Mark {
    used: usize,
    made: usize,
    /// Of the sites that make it.
    worst: Option<Verdict>,
}

/// Those with sites come first. A type with several roots is in the drawing of each.
pub fn draw(report: &Report) -> Vec<Drawing> {
    let graph = Graph::of(report);
    let subtypes: BTreeSet<_> = graph.below.values().flatten().collect();
    let drawings = graph.below.keys().filter(|name| !subtypes.contains(name)).map(|root| graph.draw(root));
    drawings.filter(|one| one.types > 1 || one.has_sites).sorted_by_key(|one| !one.has_sites).collect()
}

impl<'a> Graph<'a> {
    fn of(report: &'a Report<'a>) -> Graph<'a> {
        let program = report.program;
        let mut marks = FxHashMap::<_, Mark>::default();
        for site in report.sites {
            marks.entry(&site.interface).or_default().used += 1;
            let mark = marks.entry(&site.class).or_default();
            mark.made += 1;
            mark.worst = report.swaps_at(site).iter().map(|swap| swap.verdict()).chain(mark.worst).min();
        }
        let own = program.project_classes().iter().filter(|class| !matches!(class.nesting, Nesting::Local { .. }));
        let own = own.flat_map(|class| program.direct_supertypes(&class.name).into_iter().chain([class.name.clone()]));
        let offered =
            report.sites.iter().flat_map(|site| &site.replacements).filter(|one| one.contract != Contract::Shuffled);
        let mut types: BTreeSet<_> = own.filter(|name| !COMMONPLACE.contains(&name.as_str())).collect();
        types.extend(marks.keys().copied().chain(offered.map(|one| &one.class)).cloned());

        let mut below: BTreeMap<_, _> = types.iter().map(|name| (name.clone(), Vec::new())).collect();
        for name in types.iter().sorted_by_key(|name| name.local()) {
            let above =
                program.ancestors(name).iter().filter(|one| *one != name && types.contains(one)).cloned().collect_vec();
            let is_nearest =
                |one: &&ClassName| above.iter().all(|other| other == *one || !program.is_subclass(other, one));
            above
                .iter()
                .filter(is_nearest)
                .for_each(|parent| below.entry(parent.clone()).or_default().push(name.clone()));
        }
        Graph { report, below, marks }
    }

    fn draw(&self, root: &ClassName) -> Drawing {
        // By type: its column and row. A type shares the row of its first subtype.
        let mut cells = BTreeMap::new();
        let (mut pending, mut row, mut last_column) = (vec![(root, 0)], 0, None);
        while let Some((name, column)) = pending.pop() {
            if !cells.contains_key(name) {
                row += usize::from(last_column.is_some_and(|last| column <= last));
                last_column = Some(column);
                cells.insert(name, (column, row));
                pending.extend(self.below[name].iter().rev().map(|subtype| (subtype, column + 1)));
            }
        }
        let widths = cells.iter().map(|(name, (column, _))| (*column, self.width(name))).into_grouping_map().max();
        let left = |column: usize| 1 + (0..column).map(|earlier| widths[&earlier] + GAP).sum::<usize>();
        let middle = |row: usize| row * ROW + ROW / 2;

        let (mut edges, mut boxes) = (String::new(), String::new());
        for (name, (column, row)) in &cells {
            let (right, bend, y) = (left(*column) + self.width(name), left(column + 1) - GAP / 2, middle(*row));
            for (its_column, its_row) in self.below[*name].iter().map(|subtype| cells[subtype]) {
                let (x, its_y) = (left(its_column), middle(its_row));
                edges += &if its_column == column + 1 && its_row >= *row {
                    format!(r#"<path d="M{right} {y}H{bend}V{its_y}H{x}"/>"#)
                } else {
                    format!(
                        r#"<path class="also" d="M{right} {y}C{} {y} {} {its_y} {x} {its_y}"/>"#,
                        right + GAP,
                        x - GAP
                    )
                };
            }
            boxes += &self.node(name, left(*column), y);
        }
        let (width, height) = (left(widths.len()), (row + 1) * ROW);
        Drawing {
            root: root.clone(),
            types: cells.len(),
            has_sites: cells.keys().any(|name| self.marks.contains_key(name)),
            svg: format!(r#"<svg width="{width}" height="{height}">{edges}{boxes}</svg>"#),
        }
    }

    fn node(&self, name: &ClassName, x: usize, y: usize) -> String {
        let (class, mark) = (self.report.program.class(name), self.marks.get(name));
        let is_abstract = class.as_ref().is_some_and(|class| class.is_abstract || class.kind == ClassKind::Interface);
        let styles = [
            if is_abstract { "abstract" } else { "" },
            if class.is_some_and(|class| class.origin == Origin::Project) { "" } else { "foreign" },
            mark.map_or("", |mark| mark.worst.map_or("marked", style_of)),
        ];
        let (qualified, styles, width) = (escape(name.as_str()), styles.join(" "), self.width(name));
        let shape = format!(
            r#"<title>{qualified}</title><rect x="{x}" y="{}" width="{width}" height="{HEIGHT}" rx="4"/><text x="{}" y="{y}">{}</text>"#,
            y - HEIGHT / 2,
            x + PADDING,
            escape(&self.label(name))
        );
        format!(r#"<g class="type {styles}" data-name="{qualified}">{shape}</g>"#)
    }

    fn label(&self, name: &ClassName) -> String {
        let counts = self.marks.get(name).into_iter().flat_map(|mark| [("used", mark.used), ("new", mark.made)]);
        let counts = counts.filter(|(_, count)| *count > 0).map(|(what, count)| format!(" · {what} {count}")).join("");
        self.report.program.source_name(name) + &counts
    }

    fn width(&self, name: &ClassName) -> usize {
        self.label(name).chars().count() * CHARACTER + 2 * PADDING
    }
}
