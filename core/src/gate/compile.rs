//! Compiles a test class in a warm worker.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::Framework;
use super::jvm::Jvm;
use crate::model::ClassName;
use crate::worker::{Encoder, Opcode};

const QUOTED_ERRORS: usize = 3;

/// The class files of one compilation, removed on drop.
pub type Classes = TempDir;

#[derive(Debug, Clone)]
pub struct Diagnostic {
    /// False for an error in a helper, or in no file.
    pub in_test_class: bool,
    pub file: String,
    pub line: usize,
    pub message: String,
    /// The kind of a warning, as `@SuppressWarnings` names it.
    pub lint: String,
}

#[derive(Debug, thiserror::Error)]
pub struct DoesNotCompile {
    class: ClassName,
    pub(super) errors: Vec<Diagnostic>,
}

impl fmt::Display for DoesNotCompile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} does not compile; mend or delete it", self.class)?;
        let mut quoted = self.errors.iter().take(QUOTED_ERRORS);
        quoted.try_for_each(|error| write!(out, "\n  {}:{}: {}", error.file, error.line, error.message))
    }
}

impl Jvm<'_> {
    pub fn warm_compiler(&mut self) -> Result<()> {
        let annotation = Framework::of(self.run.module).test_annotation();
        let text = format!(
            "class Sample {{ @{annotation} public void test() {{ \
             java.util.List<String> names = java.util.Arrays.asList(\"a\" + hashCode()); \
             Runnable clear = () -> names.clear(); }} }}"
        );
        let request = self.compile_request(&ClassName::new("Sample"), &text, &self.scratch());
        self.warm(request)
    }

    pub fn compile(&mut self, class: &ClassName, text: &str) -> Result<Result<Classes, DoesNotCompile>> {
        Ok(self.compile_and_lint(class, text)?.map(|(classes, _)| classes))
    }

    /// With the warnings about the class itself.
    pub fn compile_and_lint(
        &mut self,
        class: &ClassName,
        text: &str,
    ) -> Result<Result<(Classes, Vec<Diagnostic>), DoesNotCompile>> {
        let output = |jvm: &Jvm| jvm.scratch().join("classes");
        let mut reply = self.run.journal.phase("gate compile", || {
            self.call(|jvm| {
                fs::create_dir_all(output(jvm))?;
                Ok(jvm.compile_request(class, text, &output(jvm)))
            })
        })?;
        // Moved out, so that they outlive this worker and no test can change them.
        let classes = self.run.module.temp_dir("tests")?;
        fs::rename(output(self), classes.path())?;
        let is_compiled = reply.bool()?;
        let errors = reply.list(|reply| {
            Ok(Diagnostic {
                in_test_class: reply.bool()?,
                file: reply.string()?,
                line: reply.count()?,
                message: super::one_line(&reply.string()?),
                lint: reply.string()?,
            })
        })?;
        Ok(if is_compiled { Ok((classes, errors)) } else { Err(DoesNotCompile { class: class.clone(), errors }) })
    }

    fn compile_request(&self, class: &ClassName, text: &str, output: &Path) -> Encoder {
        let module = self.run.module;
        let folders = [&module.test_classes_dir, &module.classes_dir];
        let class_path: Vec<&PathBuf> = folders.into_iter().chain(&self.jars).collect();
        let mut request = Encoder::new(Opcode::Compile);
        request.string(&module.encoding).i32(module.release.unwrap_or(0) as i32);
        request.paths(&class_path).paths(&[&module.test_source_dir]).paths(&[output]);
        request.string(class.local()).string(text);
        request
    }
}
