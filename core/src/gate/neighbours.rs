//! Checks that tests which change static state leave the user's other test classes passing.

use std::path::Path;
use std::{fs, iter, slice};

use anyhow::Result;
use itertools::Itertools;
use walkdir::WalkDir;

use super::Gate;
use super::trial::{Step, Suite, World};
use crate::model::{ClassName, source};
use crate::run::Module;
use crate::testfile::TestFile;

const MAX_NEIGHBOURS: usize = 20;

impl Gate<'_> {
    /// Those of `suspects`, which are methods of `file`, after which one of the user's tests of `target` fails.
    pub fn disturbed_neighbours(
        &mut self,
        target: &ClassName,
        test_class: &ClassName,
        file: &TestFile,
        suspects: &[String],
    ) -> Result<Vec<String>> {
        if suspects.is_empty() {
            return Ok(Vec::new());
        }
        self.phase("gate neighbours", |Gate { run, plain, .. }| {
            let (mut compiled, mut neighbours) = (Vec::new(), Vec::new());
            for (class, text) in find(run.module, target, test_class) {
                match plain.compile(&class, &text)? {
                    Ok(classes) => {
                        compiled.push(classes);
                        neighbours.push(Step::all_but(&class, &[]));
                    }
                    Err(error) => run.journal.note(&format!("not checked against the new tests: {error}")),
                }
            }
            if neighbours.is_empty() {
                return Ok(Vec::new());
            }
            let own = plain.compile(test_class, file.text())??;
            let suite = Suite { target, folders: iter::once(&own).chain(&compiled).map(|one| one.path()).collect() };
            let alone = plain.try_out(&suite, World::Real, neighbours.clone())?;
            let mut guilty = Vec::new();
            for suspect in suspects {
                let steps = [&[Step::only(test_class, slice::from_ref(suspect))], &neighbours[..]].concat();
                if plain.try_out(&suite, World::Real, steps)?.breaks(&alone) {
                    guilty.push(suspect.clone());
                }
            }
            Ok(guilty)
        })
    }
}

/// The user's test classes that mention the target, with their text.
fn find(module: &Module, target: &ClassName, test_class: &ClassName) -> Vec<(ClassName, String)> {
    let simple_name = target.local().rsplit('$').next().unwrap_or_default();
    let mentions_target = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').contains(simple_name);
    let read = |path: &Path| {
        let relative = path.strip_prefix(&module.test_source_dir).ok()?;
        let name = relative.iter().map(|part| part.to_string_lossy()).join(".");
        let class = ClassName::new(name.strip_suffix(".java")?);
        Some((class, source::decode(&fs::read(path).ok()?, &module.encoding).ok()?))
    };
    let files = WalkDir::new(&module.test_source_dir).sort_by_file_name().into_iter().flatten();
    files
        .filter_map(|entry| read(entry.path()))
        .filter(|(class, text)| class != test_class && mentions_target(text) && text.contains("junit."))
        .take(MAX_NEIGHBOURS)
        .collect()
}
