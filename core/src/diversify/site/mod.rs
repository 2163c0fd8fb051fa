//! The places where an object is made and then used only through a supertype.

mod allocation;
mod creation;
mod usage;

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use allocation::{Allocation, Place};
pub use creation::Creation;
pub use usage::Usage;

use super::replacement::{self, Offer, Refusal, Replacement};
use crate::inputs::{self, Digest};
use crate::model::{ClassName, Nesting, Program};
use crate::run::Run;
use crate::sealed::SealedFile;
use crate::worker::{Purpose, Worker};

const ID_DIGITS: usize = 12;

/// They say nothing of what an object does.
const EMPTY_SUPERTYPES: [&str; 3] = ["java.lang.Object", "java.io.Serializable", "java.lang.Cloneable"];

/// The code that finds sites is part of the cache's key, so there is no format version to forget.
const FINDER: [&[u8]; 6] = [
    include_bytes!("mod.rs"),
    include_bytes!("creation.rs"),
    include_bytes!("usage.rs"),
    include_bytes!("../contract.rs"),
    include_bytes!("../replacement/mod.rs"),
    include_bytes!("../replacement/fit.rs"),
];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Site {
    /// Relative to the module, with slashes.
    pub file: String,
    pub creation: Creation,
    /// As in "variable lines".
    pub usage: String,
    /// The supertype, which may be a class. For a hash table that can only be shuffled, its own class.
    pub interface: ClassName,
    pub class: ClassName,
    /// Never empty.
    pub places: Vec<Place>,
    pub replacements: Vec<Replacement>,
    pub refusals: Vec<Refusal>,
}

/// By file and in the order of the source, from the cache if nothing has changed.
pub fn all(run: &Run, program: &Program) -> Result<Vec<Site>> {
    let (module, classes) = (run.module, program.select_with_nested(run.options)?);
    let classes = classes.iter().map(|class| &class.name).collect_vec();
    let tools = [module.classes_dir.clone(), run.jvm.agent_jar.clone(), run.jvm.home.join("release")];
    let files =
        inputs::files(tools.iter().chain(&module.source_roots).chain(module.dependencies.iter().map(|one| &one.path)))?;
    let key = postcard::to_stdvec(&Digest::of(&(files, &classes, &module.encoding, module.release)))?;
    // `search` is given fewer dependencies than `diversify`, so one file would never hold for both.
    let name = if module.tests.is_empty() { "sites-compile.bin" } else { "sites-test.bin" };
    let cache = SealedFile::new(module.work_dir().join("cache").join(name), FINDER.into_iter().chain([&*key]));
    if let Some(sites) = cache.read::<Vec<Site>>() {
        run.journal.note(&format!("cache: {} sites reused", sites.len()));
        return Ok(sites);
    }
    let sites = run.journal.phase("find sites", || find(run, program, &classes))?;
    cache.write(&sites)?;
    Ok(sites)
}

fn find(run: &Run, program: &Program, classes: &[&ClassName]) -> Result<Vec<Site>> {
    let calls = allocation::list(&mut Worker::start(run, Purpose::Gate)?, classes)?;
    let by_file =
        calls.iter().filter_map(|call| Some((program.source_path(&*program.class(&call.place.class)?)?, call)));
    let mut sites = Vec::new();
    for (path, calls) in by_file.into_group_map().into_iter().sorted_by(|(one, _), (other, _)| one.cmp(other)) {
        let file = pathdiff::diff_paths(&path, &run.module.base_dir).unwrap_or_else(|| path.clone());
        let Some(text) = program.source_text(&path) else {
            run.warn(&format!("Skipping {}: it is not in the encoding {}.", file.display(), run.module.encoding));
            continue;
        };
        let pairs = creation::pair(program, &text, &calls)?;
        sites.extend(pairs.into_iter().filter_map(|(creation, calls)| site(program, &file, creation, &calls)));
    }
    give_ids(&mut sites);
    Ok(sites)
}

fn site(program: &Program, file: &Path, creation: Creation, calls: &[&Allocation]) -> Option<Site> {
    let call = calls[0];
    let usage = usage::of(program, call).filter(|_| !creation.is_inferred)?;
    let interface = usage.declared.class_name()?.clone();
    let class = program.class(&call.class).filter(|class| !matches!(class.nesting, Nesting::Local { .. }))?;
    if EMPTY_SUPERTYPES.contains(&interface.as_str())
        || !program.is_subclass(&class.name, &interface)
        || program.is_subclass(&class.name, &ClassName::new("java.lang.Throwable"))
    {
        return None;
    }
    let Offer { replacements, refusals } = replacement::offer(program, call, &creation, &usage);
    (interface != class.name || !replacements.is_empty()).then(|| Site {
        file: file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        creation,
        usage: usage.words,
        interface,
        class: class.name.clone(),
        places: calls.iter().map(|call| call.place.clone()).collect(),
        replacements,
        refusals,
    })
}

/// An id stays the same when lines move and when other methods change, but for their lambdas.
fn give_ids(sites: &mut [Site]) {
    let mut seen = FxHashMap::<String, usize>::default();
    for site in sites {
        let Place { class, method, descriptor, .. } = &site.places[0];
        let kind = format!("{class}.{method}{descriptor} {} {}", site.usage, site.class);
        let earlier = *seen.entry(kind.clone()).and_modify(|count| *count += 1).or_default();
        for replacement in &mut site.replacements {
            let hash = blake3::hash(format!("{kind} {earlier} {}", replacement.class).as_bytes());
            replacement.id = hash.to_hex()[..ID_DIGITS].to_owned();
        }
    }
}
