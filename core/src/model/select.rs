//! Finds the classes and methods that the user named.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use globset::{Glob, GlobMatcher};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::spelling::{Fit, fit, spelling};
use super::{Class, ClassName, Method, Nesting, Program};
use crate::run::Options;

const SUGGESTIONS: usize = 5;
/// The start of a name is enough to rank suggestions, and keeps that quick for any input.
const COMPARED_CHARACTERS: usize = 200;

impl Program {
    /// By its qualified name, or by any end of it that is unique. Nested classes follow a dot or a dollar.
    pub fn select_class(&self, wanted: &str) -> Result<Arc<Class>> {
        let wanted = wanted.trim();
        let nameable = self.project_classes().iter();
        let nameable = nameable.filter(|class| !class.is_synthetic && !matches!(class.nesting, Nesting::Local { .. }));
        let best = nameable.clone().max_set_by_key(|class| fit(class.name.as_str(), wanted));
        match best[..] {
            [] => bail!("there is no class {wanted}: the module has no compiled classes; choose a module with -pl"),
            [class, ..] if fit(class.name.as_str(), wanted) == Fit::None => {
                let closest = nameable.sorted_by_cached_key(|class| distance(class, wanted)).take(SUGGESTIONS);
                bail!("there is no class {wanted} in this module; the closest are:{}", list(closest.map(|c| &c.name)))
            }
            [class] => Ok(class.clone()),
            _ => bail!("{wanted} is ambiguous; name one of:{}", list(best.iter().map(|class| &class.name))),
        }
    }

    /// Whether `select_class` has at least one class to choose from.
    pub fn has_class(&self, wanted: &str) -> bool {
        self.project_classes().iter().any(|class| fit(class.name.as_str(), wanted.trim()) != Fit::None)
    }

    /// `Class#name` gives every overload and `Class#name(int,String)` one, as indexes into the class's methods.
    pub fn select_methods(&self, wanted: &str) -> Result<(Arc<Class>, Vec<usize>)> {
        let malformed = || format!("{wanted} does not name a method; write Class#name or Class#name(int,String)");
        let (class, member) = wanted.split_once('#').with_context(malformed)?;
        let (name, parameters) = match member.split_once('(') {
            Some((name, rest)) => (name.trim(), Some(parameter_list(rest).with_context(malformed)?)),
            None => (member.trim(), None),
        };
        let class = self.select_class(class)?;
        let source_name = self.source_name(&class.name);
        let simple_name = &*self.simple_name(&class.name);
        let candidates = |indexes: &[usize]| {
            list(indexes.iter().map(|index| {
                let method = &class.methods[*index];
                let name = if method.is_constructor() { simple_name } else { &method.name };
                let parameters = method.erased_parameters(&class.type_parameters).iter().map(spelling).join(",");
                format!("{source_name}#{name}({parameters})")
            }))
        };

        let is_named = |method: &Method| *method.name == *name || method.is_constructor() && name == simple_name;
        let named: Vec<usize> = class.methods.iter().positions(is_named).collect();
        if named.is_empty() {
            let all: Vec<usize> = (0..class.methods.len()).collect();
            bail!("{} declares no method {name}; it has:{}", class.name, candidates(&all));
        }
        let Some(parameters) = parameters else { return Ok((class, named)) };
        let fit_of = |index: &usize| parameters_fit(&class, &class.methods[*index], &parameters);
        let best = named.iter().copied().max_set_by_key(fit_of);
        match best[..] {
            [first, ..] if fit_of(&first) == Fit::None => {
                bail!("no overload fits {wanted}; name one of:{}", candidates(&named))
            }
            [_] => Ok((class, best)),
            _ => bail!("{wanted} is ambiguous; name one of:{}", candidates(&best)),
        }
    }

    /// What `selectClass`, or else `includes` and `excludes`, choose, with the classes nested in those.
    pub fn select_with_nested(&self, options: &Options) -> Result<Vec<&Class>> {
        let outermost = match &options.select_class {
            Some(wanted) => vec![self.select_class(wanted)?],
            None => self.select_all(&options.includes, &options.excludes)?,
        };
        let outermost: FxHashSet<&ClassName> = outermost.iter().map(|class| &class.name).collect();
        let is_selected = |class: &&Class| self.outwards(&class.name).iter().any(|name| outermost.contains(name));
        Ok(self.project_classes().iter().map(|class| &**class).filter(is_selected).collect())
    }

    /// The top-level classes whose qualified or simple name fits an include, if there are any, and no exclude.
    ///
    /// Generated classes are taken only by an include that is aimed at them: one that fits no hand-written class.
    pub fn select_all(&self, includes: &[String], excludes: &[String]) -> Result<Vec<Arc<Class>>> {
        let (includes, excludes) = (class_globs(includes)?, class_globs(excludes)?);
        let top_level = self.project_classes().iter().filter(|c| c.nesting == Nesting::TopLevel && !c.is_synthetic);
        let (generated, written): (Vec<_>, Vec<_>) = top_level.partition(|class| self.is_generated(class));

        let mut selected = if includes.is_empty() { written.clone() } else { Vec::new() };
        for include in &includes {
            let pool = if written.iter().any(|class| matches(include, class)) { &written } else { &generated };
            selected.extend(pool.iter().filter(|class| matches(include, class)));
        }
        selected.retain(|class| !excludes.iter().any(|exclude| matches(exclude, class)));
        Ok(selected.into_iter().sorted_by_key(|class| &class.name).dedup_by(|a, b| a.name == b.name).cloned().collect())
    }
}

/// A type variable may be given by its name or by its erasure.
fn parameters_fit(class: &Class, method: &Method, wanted: &[String]) -> Fit {
    if method.parameters.len() != wanted.len() {
        return Fit::None;
    }
    let forms = method.parameters.iter().zip(method.erased_parameters(&class.type_parameters));
    let fits = forms
        .zip(wanted)
        .map(|((declared, erased), wanted)| fit(&spelling(declared), wanted).max(fit(&spelling(&erased), wanted)));
    fits.min().unwrap_or(Fit::Verbatim)
}

/// `Map<K, V>, int...)` gives `Map` and `int[]`.
fn parameter_list(text: &str) -> Option<Vec<String>> {
    let mut erased = String::new();
    let mut depth = 0_usize;
    for character in text.trim_end().strip_suffix(')')?.chars() {
        match character {
            '<' => depth += 1,
            '>' => depth = depth.checked_sub(1)?,
            _ if depth == 0 && !character.is_whitespace() => erased.push(character),
            _ => {}
        }
    }
    (depth == 0).then(|| erased.replace("...", "[]").split_terminator(',').map(String::from).collect())
}

/// The simple names decide first, since a wrong package is the lesser mistake.
fn distance(class: &Class, wanted: &str) -> (usize, usize) {
    let wanted: String = wanted.chars().take(COMPARED_CHARACTERS).collect();
    let simple = |name: &str| name.rsplit(['.', '$']).next().unwrap_or_default().to_lowercase();
    let name = class.name.as_str();
    (strsim::osa_distance(&simple(name), &simple(&wanted)), strsim::osa_distance(name, &wanted))
}

fn list(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    items.map(|item| format!("\n  {item}")).join("")
}

pub fn class_globs(patterns: &[String]) -> Result<Vec<GlobMatcher>> {
    let compile = |pattern: &str| {
        let glob = Glob::new(pattern);
        Ok(glob
            .with_context(|| format!("{pattern} is not a class pattern like com.acme.* or *Service"))?
            .compile_matcher())
    };
    patterns.iter().map(|pattern| pattern.trim()).filter(|pattern| !pattern.is_empty()).map(compile).collect()
}

fn matches(glob: &GlobMatcher, class: &Class) -> bool {
    fits_glob(glob, &class.name)
}

/// By the qualified name or by the simple one.
pub fn fits_glob(glob: &GlobMatcher, class: &ClassName) -> bool {
    glob.is_match(class.as_str()) || glob.is_match(class.local())
}
