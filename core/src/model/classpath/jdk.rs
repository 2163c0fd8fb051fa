//! The classes of the worker's JDK, as javac shows them at the module's release.

use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::jimage::Image;
use super::library::Library;
use crate::model::classfile;

pub struct Jdk {
    /// The feature version: 8, 17, 25.
    pub version: u32,
    classes: Classes,
}

enum Classes {
    /// JDK 8.
    Jars(Vec<Library>),
    Image(Image),
    /// javac's stubs of an older release, and the entry that holds each class file.
    Stubs(Archive, FxHashMap<String, String>),
}

impl Jdk {
    pub fn open(home: &Path, release: Option<u32>) -> Result<Jdk> {
        let open = || {
            let mut classes = Classes::current(home)?;
            // Not every build of JDK 8 has a `release` file, but each has an `Object`.
            let object = classes.read("java/lang/Object.class");
            let version = object
                .as_deref()
                .and_then(classfile::java_version)
                .context("java.lang.Object is in neither lib/modules (plain or zip-compressed) nor jre/lib/rt.jar")?;
            if let (Classes::Image(_), Some(older)) = (&classes, release.filter(|release| *release < version)) {
                classes = Classes::of_release(home, older)?;
            }
            anyhow::Ok(Jdk { version, classes })
        };
        open().with_context(|| {
            format!("cannot read the JDK in {}; point -Dunitgen.jvm at the home of a full JDK", home.display())
        })
    }

    pub fn read(&self, file: &str) -> Option<Vec<u8>> {
        self.classes.read(file)
    }
}

impl Classes {
    fn current(home: &Path) -> Result<Classes> {
        let image = home.join("lib/modules");
        if image.is_file() {
            return Image::open(&image).map(Classes::Image);
        }
        let jars = ["rt.jar", "jce.jar", "jsse.jar"];
        Ok(Classes::Jars(jars.iter().map(|jar| Library::new(&home.join("jre/lib").join(jar), 8)).collect()))
    }

    /// For a release that javac has dropped, the oldest that it still has is the closest.
    fn of_release(home: &Path, release: u32) -> Result<Classes> {
        let archive = Archive::open(&home.join("lib/ct.sym"))?;
        let entries = archive.names();
        let stubs: Vec<Stub> = entries.iter().filter_map(|entry| Stub::parse(entry)).collect();
        let digit = (release..36)
            .filter_map(|release| char::from_digit(release, 36))
            .map(|digit| digit.to_ascii_uppercase())
            .find(|digit| stubs.iter().any(|stub| stub.releases.contains(*digit)))
            .with_context(|| format!("lib/ct.sym has no classes for Java {release}"))?;
        let present = stubs.iter().filter(|stub| stub.releases.contains(digit));
        let index = present.map(|stub| (format!("{}.class", stub.class), stub.entry.to_owned())).collect();
        Ok(Classes::Stubs(archive, index))
    }

    fn read(&self, file: &str) -> Option<Vec<u8>> {
        match self {
            Classes::Jars(jars) => jars.iter().find_map(|jar| jar.read(file)),
            Classes::Image(image) => image.read(file),
            Classes::Stubs(archive, index) => archive.read(index.get(file)?),
        }
    }
}

/// An entry of `ct.sym`, such as `89A/java.base/java/util/List.sig`.
struct Stub<'a> {
    entry: &'a str,
    /// One base-36 digit for each release in which the class looks like this.
    releases: &'a str,
    class: &'a str,
}

impl Stub<'_> {
    fn parse(entry: &str) -> Option<Stub<'_>> {
        let (releases, path) = entry.strip_suffix(".sig")?.split_once('/')?;
        // Up to JDK 11 there is no folder for the module. A module's name has a dot; a package's folder has none.
        let class = path.split_once('/').filter(|(first, _)| first.contains('.')).map_or(path, |(_, rest)| rest);
        Some(Stub { entry, releases, class })
    }
}
