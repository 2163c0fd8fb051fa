//! Makes a copy of the test classes' folder with the aspects woven in. The build's own folders are never changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use memchr::memmem;
use unitgen_aspects as aspects;
use walkdir::WalkDir;

use super::ajc::Ajc;
use super::folder::put;
use super::{output_dir, test_filter};
use crate::model::Program;
use crate::run::Run;
use crate::sealed::SealedFile;

/// By path, relative to a class path entry.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The plugin hands these two to Surefire, if they exist.
const CLASSES: &str = "test-classes";
const RUNTIME: &str = "aspectjrt.jar";

pub fn weave(run: &Run, program: &Program, mut classes: Vec<aspects::Class>) -> Result<()> {
    let output = output_dir(run).join("woven");
    if output.exists() {
        fs::remove_dir_all(&output).with_context(|| format!("cannot remove {}; run mvn clean", output.display()))?;
    }
    let folder = &run.module.test_classes_dir;
    let is_advised = test_filter(run)?;
    let tests = read(folder, |path| top_level_name(path).is_some_and(|name| is_advised(&name)))?;
    keep_called(&mut classes, &tests);
    if classes.is_empty() {
        run.info("Nothing was woven: no selected test class calls a member that has an oracle.");
        return Ok(());
    }

    let sources = aspects::sources(&classes, &[])?;
    let ajc = Ajc::resolve(run, program)?;
    let context = postcard::to_stdvec(&(program.project_classes(), ajc.description()))?;
    let inputs = (sources.iter().map(|source| source.text.as_bytes()))
        .chain(tests.values().map(Vec::as_slice))
        .chain([&context[..]]);
    let cache = SealedFile::new(run.module.work_dir().join("cache").join("woven.bin"), inputs);
    let woven = match cache.read::<Files>() {
        Some(woven) => woven,
        None => {
            let woven = run.journal.phase("ajc", || ajc.weave(&sources, &tests))?;
            cache.write(&woven)?;
            woven
        }
    };
    for left_out in tests.keys().filter(|path| !woven.contains_key(*path)) {
        run.warn(&format!("{} runs without oracles: one of its methods is too large to weave.", left_out.display()));
    }

    copy(folder, &output.join(CLASSES))
        .and_then(|()| Ok(fs::copy(&ajc.runtime, output.join(RUNTIME))?))
        .with_context(|| format!("cannot copy the tests to {}; check that it is writable", output.display()))?;
    woven.iter().try_for_each(|(path, bytes)| put(&output.join(CLASSES).join(path), bytes))?;
    let members: usize = classes.iter().map(|class| class.members.len()).sum();
    run.info(&format!("Wove the oracles of {members} members into a copy of the tests, in {}", output.display()));
    Ok(())
}

/// `None` for a file that holds no class. No class has a hyphen in its path, unlike `module-info`.
fn top_level_name(path: &Path) -> Option<String> {
    let name = path.to_str()?.strip_suffix(".class").filter(|name| !name.contains('-'))?;
    Some(name.split('$').next()?.replace(std::path::MAIN_SEPARATOR, "."))
}

/// The weaver's time grows with the pointcuts. A class file spells out the name of each method that it calls.
fn keep_called(classes: &mut Vec<aspects::Class>, tests: &Files) {
    for class in &mut *classes {
        let class_name = class.binary_name.replace('.', "/");
        class.members.retain(|member| {
            let name = if member.name == "new" { &class_name } else { &member.name };
            let constant = [&(name.len() as u16).to_be_bytes(), name.as_bytes()].concat();
            let finder = memmem::Finder::new(&constant);
            tests.values().any(|bytes| finder.find(bytes).is_some())
        });
    }
    classes.retain(|class| !class.members.is_empty());
}

pub fn read(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Files> {
    let mut files = Files::new();
    for entry in
        WalkDir::new(folder).follow_links(true).into_iter().flatten().filter(|entry| entry.file_type().is_file())
    {
        let relative = entry.path().strip_prefix(folder)?;
        if is_wanted(relative) {
            let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
            files.insert(relative.to_owned(), bytes);
        }
    }
    Ok(files)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?
        } else {
            fs::copy(entry.path(), target).map(drop)?
        }
    }
    Ok(())
}
