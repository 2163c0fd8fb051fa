//! Whether a goal that runs the user's tests has anything to do in a module.

use anyhow::{Context, Result};
use globset::Glob;

use super::Suite;
use crate::model::Program;
use crate::run::Run;

/// The module's tests and its code. `None` once the user has been told why the module is skipped.
pub fn subject<'a>(run: &Run<'a>) -> Result<Option<(Suite<'a>, Program)>> {
    if is_excluded(run)? {
        run.info(&format!("Skipping {}: unitgen.excludedModules names it.", run.module.name));
        return Ok(None);
    }
    let suite = run.journal.phase("suite", || Suite::of(run))?;
    if let Some(reason) = suite.reason_to_skip().filter(|_| !run.options.dry_run) {
        run.warn(&format!("Skipping {}: {reason}.", run.module.name));
        return Ok(None);
    }
    Ok(program(run)?.map(|program| (suite, program)))
}

/// `None` once the user has been told that `selectClass` must lie in another module.
pub fn program(run: &Run) -> Result<Option<Program>> {
    let program = run.journal.phase("program model", || Program::load(run))?;
    let is_elsewhere = |wanted: &&String| run.module.is_one_of_several() && !program.has_class(wanted);
    if let Some(wanted) = run.options.select_class.as_ref().filter(is_elsewhere) {
        run.warn(&format!("Skipping {}: it has no class {wanted}.", run.module.name));
        return Ok(None);
    }
    Ok(Some(program))
}

fn is_excluded(run: &Run) -> Result<bool> {
    run.options.excluded_modules.iter().try_fold(false, |is_excluded, pattern| {
        let glob = Glob::new(pattern.trim())
            .with_context(|| format!("unitgen.excludedModules has {pattern}, which is not like shop-api or *-demo"))?;
        Ok(is_excluded || glob.compile_matcher().is_match(&run.module.name))
    })
}
