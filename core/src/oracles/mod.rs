//! The goals `oracles` and `weave`: a module's Javadoc as conditions, as aspects, and woven into its tests.

mod advice;
mod ajc;
mod conditions;
mod folder;
mod weave;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use unitgen_aspects as aspects;
use walkdir::WalkDir;

use crate::contract::Contract;
use crate::model::{Class, ClassName, Nesting, Program, class_globs, fits_glob};
use crate::run::Run;
use crate::store::disk;
use advice::Spelling;

/// A class with the contract of each of its methods, in their order.
struct Documented {
    class: Arc<Class>,
    contracts: Vec<Contract>,
}

pub fn write(run: &Run) -> Result<()> {
    translate(run, &Program::load(run)?).map(drop)
}

pub fn weave(run: &Run) -> Result<()> {
    let program = Program::load(run)?;
    let classes = translate(run, &program)?;
    run.journal.phase("weave", || weave::weave(run, &program, classes))
}

fn output_dir(run: &Run) -> PathBuf {
    run.module.work_dir().join("oracles")
}

/// Writes every file of the goal `oracles`, and returns what the aspects were made from.
fn translate(run: &Run, program: &Program) -> Result<Vec<aspects::Class>> {
    let mut documented = Vec::new();
    run.journal.phase("translate", || {
        selected(run, program)?.into_iter().try_for_each(|class| {
            let contracts = class.methods.iter().map(|method| Contract::of(program, &class, method)).collect();
            documented.push(Documented { class, contracts });
            anyhow::Ok(run.cancel.check()?)
        })
    })?;
    let advised = |spelling| documented.iter().filter_map(|one| advice::of(program, one, spelling)).collect_vec();
    let classes = advised(Spelling::InPackage);
    let tags = conditions::tags(program, &documented);
    let untranslated = tags.iter().filter(|(_, is_translated)| !is_translated).map(|(line, _)| line).collect_vec();

    let output = output_dir(run);
    let write_json = |name: &str, json| disk::write(&output.join(name), &serde_json::to_vec_pretty(&json)?);
    write_json("conditions.json", conditions::json(program, &documented))?;
    write_json("randoop.json", aspects::specifications(&advised(Spelling::Qualified)))?;
    disk::write(
        &output.join("untranslated.txt"),
        untranslated.iter().map(|line| format!("{line}\n")).join("").as_bytes(),
    )?;
    let folder = run.options.aspect_output.clone().unwrap_or_else(|| output.join("aspects"));
    folder::replace(&folder, &aspects::sources(&classes, &test_names(run)?)?)?;

    run.info(&format!(
        "Translated {} of {} Javadoc tags in {} classes. The rest give no oracle and are listed in {}",
        tags.len() - untranslated.len(),
        tags.len(),
        documented.len(),
        output.join("untranslated.txt").display()
    ));
    run.info(&format!("Wrote the aspects of {} classes to {}", classes.len(), folder.display()));
    Ok(classes)
}

/// With their member classes.
fn selected(run: &Run, program: &Program) -> Result<Vec<Arc<Class>>> {
    let outermost = match &run.options.select_class {
        Some(wanted) if run.module.is_one_of_several() && !program.has_class(wanted) => Vec::new(),
        Some(wanted) => vec![program.select_class(wanted)?],
        None => program.select_all(&run.options.includes, &run.options.excludes)?,
    };
    let is_selected = |class: &&Arc<Class>| {
        let is_chosen = |name: &ClassName| outermost.binary_search_by(|one| one.name.cmp(name)).is_ok();
        !class.is_synthetic
            && !matches!(class.nesting, Nesting::Local { .. })
            && program.outwards(&class.name).iter().any(is_chosen)
    };
    Ok(program.project_classes().iter().filter(is_selected).cloned().collect())
}

/// Tells of a top-level test class whether the options let it be advised.
fn test_filter(run: &Run) -> Result<impl Fn(&str) -> bool> {
    let (includes, excludes) = (class_globs(&run.options.included_tests)?, class_globs(&run.options.excluded_tests)?);
    Ok(move |name: &str| {
        let fits = |glob| fits_glob(glob, &ClassName::new(name));
        (includes.is_empty() || includes.iter().any(fits)) && !excludes.iter().any(fits)
    })
}

/// From the sources, since the goal `oracles` does not compile the tests.
fn test_names(run: &Run) -> Result<Vec<String>> {
    let (root, is_advised) = (&run.module.test_source_dir, test_filter(run)?);
    let files = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().flatten();
    let names = files.filter_map(|file| {
        let path = file.path().strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).join(".");
        path.strip_suffix(".java").map(String::from)
    });
    Ok(names.filter(|name| !name.contains('-') && is_advised(name)).collect())
}
