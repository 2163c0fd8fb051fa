//! Checks that tests which change static state leave the user's other test classes passing.

use std::{iter, slice};

use anyhow::Result;

use super::Gate;
use super::trial::{Step, Suite, World};
use crate::model::ClassName;
use crate::testfile::{TestFile, UserFile};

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
            let is_neighbour =
                |file: &UserFile| file.class != *test_class && file.holds_tests() && file.mentions(target);
            for UserFile { class, text } in
                UserFile::all_of(run.module).into_iter().filter(is_neighbour).take(MAX_NEIGHBOURS)
            {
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
