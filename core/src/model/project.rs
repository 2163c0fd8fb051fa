//! Reads the module's own class files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::{Class, Origin, classfile};
use crate::run::Run;
use crate::sealed::SealedFile;

/// The code that shapes a cached class is part of its key, so there is no format version to forget.
const PARSER: [&[u8]; 7] = [
    include_bytes!("class.rs"),
    include_bytes!("types.rs"),
    include_bytes!("classfile/mod.rs"),
    include_bytes!("classfile/annotations.rs"),
    include_bytes!("classfile/constants.rs"),
    include_bytes!("classfile/members.rs"),
    include_bytes!("classfile/signature.rs"),
];

struct CompiledFile {
    /// Relative to the classes folder.
    path: PathBuf,
    bytes: Vec<u8>,
}

/// Sorted by name.
pub fn load(run: &Run, jdk_version: u32) -> Result<Vec<Class>> {
    let folder = &run.module.classes_dir;
    let files = read_files(folder)
        .with_context(|| format!("cannot read the classes in {}; run mvn clean compile", folder.display()))?;
    let needed = files.iter().filter_map(|file| classfile::java_version(&file.bytes)).max().unwrap_or(0);
    ensure!(
        needed <= jdk_version,
        "the classes in {} were compiled for Java {needed}, but {} is JDK {jdk_version}; \
         point -Dunitgen.jvm at JDK {needed} or newer",
        folder.display(),
        run.jvm.home.display()
    );

    let inputs = files.iter().flat_map(|file| [file.path.as_os_str().as_encoded_bytes(), &file.bytes]);
    let cache =
        SealedFile::new(run.module.work_dir().join("cache").join("classes.bin"), PARSER.into_iter().chain(inputs));
    if let Some(classes) = cache.read::<Vec<Class>>() {
        run.journal.note(&format!("model: {} classes from the cache", classes.len()));
        return Ok(classes);
    }
    let classes = parse_files(folder, &files)?;
    run.journal.note(&format!("model: {} classes parsed", classes.len()));
    if let Err(error) = cache.write(&classes) {
        run.journal.note(&format!("model: the cache was not written: {error:#}"));
    }
    Ok(classes)
}

fn read_files(folder: &Path) -> Result<Vec<CompiledFile>> {
    let mut files = Vec::new();
    if !folder.exists() {
        return Ok(files);
    }
    // No Java name has a hyphen, which leaves out META-INF, package-info and module-info.
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().contains(&b'-')) {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type().is_file() && path.extension().is_some_and(|extension| extension == "class") {
            let bytes = fs::read(path).with_context(|| path.display().to_string())?;
            files.push(CompiledFile { path: path.strip_prefix(folder)?.to_owned(), bytes });
        }
    }
    Ok(files)
}

fn parse_files(folder: &Path, files: &[CompiledFile]) -> Result<Vec<Class>> {
    let mut classes = Vec::new();
    for file in files {
        let class = classfile::parse(&file.bytes, Origin::Project).with_context(|| {
            format!("{} is not a valid class file; run mvn clean compile", folder.join(&file.path).display())
        })?;
        // A class file in another place is a resource: no class loader would find it.
        if file.path == Path::new(&classfile::file_name(&class.name)) {
            classes.push(class);
        }
    }
    classes.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(classes)
}
