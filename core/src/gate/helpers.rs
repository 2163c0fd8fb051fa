//! Compiles the helper classes among the user's tests, so that generated tests can call their factories.

use anyhow::Result;

use super::compile::{Classes, DoesNotCompile};
use super::framework;
use super::jvm::Jvm;
use crate::run::Run;
use crate::testfile::UserFile;
use crate::worker::Purpose;

/// The class files of each, with what it needs from the other test sources.
pub fn compile_helpers(run: &Run, helpers: &[&UserFile]) -> Result<Vec<Result<Classes, DoesNotCompile>>> {
    if helpers.is_empty() {
        return Ok(Vec::new());
    }
    let mut jvm = Jvm::start(run, Purpose::Gate, framework::test_class_path(run)?)?;
    helpers.iter().map(|helper| jvm.compile(&helper.class, &helper.text)).collect()
}
