//! A swap as a change to the sources, in the form that `git apply` and `patch -p1` take in the module's folder.

use std::path::Path;

use similar::TextDiff;

use super::contract::Contract;
use super::swap::Swap;

const SHUFFLED: &str = include_str!("../../../agent/src/main/java/dev/unitgen/agent/runtime/Shuffled.java");

/// The change to the site's file, whose text is given.
pub fn edit(swap: &Swap, text: &str) -> String {
    let (Swap { site, replacement, .. }, mut swapped) = (swap, text.to_owned());
    if !replacement.keeps_arguments {
        swapped.replace_range(site.creation.arguments.clone(), "()");
    }
    let type_arguments = if replacement.is_generic { &site.creation.type_arguments } else { "" };
    swapped.replace_range(site.creation.class.clone(), &format!("{}{type_arguments}", replacement.name));
    diff(&format!("a/{}", site.file), &format!("b/{}", site.file), text, &swapped)
}

/// The file that a shuffle adds beside the site's. Empty for any other swap.
pub fn addition(swap: &Swap, seed: i64) -> String {
    if swap.replacement.contract != Contract::Shuffled {
        return String::new();
    }
    let package = swap.site.places[0].class.package();
    let declaration = if package.is_empty() { String::new() } else { format!("package {package};") };
    let source = SHUFFLED.replace("package dev.unitgen.agent.runtime;", &declaration);
    let file = Path::new(&swap.site.file).with_file_name("Shuffled.java");
    diff("/dev/null", &format!("b/{}", file.display()), "", &source.replace("seed = 0L", &format!("seed = {seed}L")))
}

fn diff(old_name: &str, new_name: &str, old: &str, new: &str) -> String {
    // The tab ends a name that has a space in it.
    let ended = |name: &str| if name.contains(' ') { format!("{name}\t") } else { name.to_owned() };
    TextDiff::from_lines(old, new).unified_diff().header(&ended(old_name), &ended(new_name)).to_string()
}
