//! Takes one class after another from its bytecode to its test file, on workers that stay warm.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::catalog::Catalog;
use super::execute::Executor;
use super::finish::{Finisher, Test};
use super::render::{Dialect, render};
use super::scope::{Focus, Scope};
use super::search::{Limit, search};
use super::summary::{Count, Report};
use super::uncovered;
use crate::gate::{Admission, Gate};
use crate::model::{ClassName, Program};
use crate::run::Run;
use crate::store::{Slot, Store};
use crate::testfile::{TestFile, TestMethod};
use crate::worker::GoalKind;

/// The rest of the budget is for shrinking.
const SEARCH_SHARE: f64 = 0.88;

/// Tests that were not shrunk at all are not worth reading, however small the budget.
const MIN_SHRINKING: Duration = Duration::from_secs(1);

pub struct Lane<'a> {
    run: Run<'a>,
    program: &'a Program,
    store: &'a Store,
    dialect: Dialect,
    executor: Executor<'a>,
    gate: Gate<'a>,
}

/// One class on its way through the lane.
struct Job<'a> {
    catalog: Catalog<'a>,
    scope: Scope,
    slot: Slot,
    /// The goals that the tests already in the file take.
    credited: BTreeSet<usize>,
    /// By goal, why what reached it became no test.
    obstacles: BTreeMap<usize, String>,
}

impl<'a> Lane<'a> {
    pub fn start(run: &Run<'a>, program: &'a Program, store: &'a Store) -> Result<Lane<'a>> {
        let executor = Executor::start(run)?;
        Ok(Lane { run: *run, program, store, dialect: Dialect::of(run.module), executor, gate: Gate::start(run)? })
    }

    pub fn generate(&mut self, focus: &Focus) -> Report {
        let mut report = Report::new(self.program.source_name(focus.class()));
        let phase = format!("class {}", focus.class());
        let result =
            self.run.journal.phase(&phase, || catch_unwind(AssertUnwindSafe(|| self.fill(focus, &mut report))));
        if let Err(error) =
            result.unwrap_or_else(|_| Err(anyhow!("unitgen hit a bug of its own, which it printed above")))
        {
            self.run.journal.note(&format!("error in {}: {error:#}", focus.class()));
            report.error = Some(format!("{error:#}"));
        }
        report
    }

    fn fill(&mut self, focus: &Focus, report: &mut Report) -> Result<()> {
        let target = self.program.top_level(focus.class());
        let catalog = Catalog::new(self.program, self.program.class(&target).context("its class file is missing")?);
        let scope = Scope::new(&catalog, self.executor.aim_at(&target)?, focus);
        let slot = self.store.slot(&target)?;
        let mut job = Job { catalog, scope, slot, credited: BTreeSet::new(), obstacles: BTreeMap::new() };
        let mut covered = BTreeSet::new();
        if let Some(existing) = &job.slot.existing {
            let measured = self.gate.measure(&target, &job.slot.test_class, existing)?;
            let contested = measured.contested.difference(&measured.covered);
            job.obstacles.extend(contested.map(|goal| (*goal, "is an earlier one that now fails".to_owned())));
            job.credited = &measured.covered | &measured.contested;
            (covered, report.failing, report.tests) = (measured.covered, measured.failing, existing.methods().len());
            report.file = Some(job.slot.path.clone());
        }

        let tests = self.find_tests(&mut job)?;

        if !tests.is_empty() {
            let admission = self.admit(&target, &mut job, &tests)?;
            if !admission.kept.is_empty() {
                self.run.cancel.check()?;
                self.store.save(&job.slot, &admission.file)?;
                report.file = Some(job.slot.path.clone());
            }
            (report.added, report.tests) = (admission.kept.len(), report.tests + admission.kept.len());
            covered.extend(admission.covered.difference(&job.credited));
        }
        let count = |kind: GoalKind| {
            let goals = (0..job.scope.goals.len())
                .filter(|goal| job.scope.counts(*goal) && job.scope.goals[*goal].kind == kind);
            Count { total: goals.clone().count(), covered: goals.filter(|goal| covered.contains(goal)).count() }
        };
        (report.branches, report.methods) = (count(GoalKind::Branch), count(GoalKind::Entry));
        report.gaps = uncovered::explain(&job.catalog, &job.scope, &covered, &job.obstacles);
        Ok(())
    }

    fn find_tests(&mut self, Job { catalog, scope, credited, obstacles, .. }: &mut Job) -> Result<Vec<Test>> {
        let (run, executor, started) = (&self.run, &mut self.executor, Instant::now());
        let budget =
            Duration::try_from_secs_f64(run.options.budget).context("the budget is too large; give it in seconds")?;
        let limit =
            run.options.executions.map_or(Limit::Until(started + budget.mul_f64(SEARCH_SHARE)), Limit::Executions);
        let found = run.journal.phase("search", || search(run, catalog, scope, executor, credited, limit))?;
        obstacles.extend(found.obstacles.into_iter().filter(|(goal, _)| !credited.contains(goal)));
        let deadline = run.options.executions.is_none().then(|| (started + budget).max(Instant::now() + MIN_SHRINKING));
        Finisher { run, catalog, scope, executor, credited, obstacles }.finish(found.sequences, deadline)
    }

    fn admit(&mut self, target: &ClassName, job: &mut Job, tests: &[Test]) -> Result<Admission> {
        let class = &job.slot.test_class;
        let empty = || TestFile::empty(class.package(), class.local(), self.dialect.needs_public());
        let base = job.slot.existing.clone().unwrap_or_else(empty);
        let methods = render(&job.catalog, &self.dialect, &base, tests);
        let mut blame = |name: &str, reason: &str| {
            for (test, method) in tests.iter().zip(&methods).filter(|(_, method)| method.name == name) {
                self.run.journal.note(&format!("dropped a test that {reason}\n{}", method.source));
                job.obstacles.extend(test.run.covered.iter().map(|goal| (*goal, reason.to_owned())));
            }
        };
        let mut candidates: Vec<TestMethod> = methods.clone();
        loop {
            let admission = self.gate.admit(target, class, &base, &job.credited, candidates.clone())?;
            admission.rejected.iter().for_each(|rejection| blame(&rejection.name, &rejection.reason));
            let with_statics = tests.iter().zip(&methods).filter(|(test, _)| test.run.touches_statics);
            let suspects: Vec<_> = with_statics
                .map(|(_, method)| method.name.clone())
                .filter(|name| admission.kept.contains(name))
                .collect();
            let guilty = self.gate.disturbed_neighbours(target, class, &admission.file, &suspects)?;
            if guilty.is_empty() {
                return Ok(admission);
            }
            guilty
                .iter()
                .for_each(|name| blame(name, "changes static state that one of the project's own tests depends on"));
            candidates.retain(|method| admission.kept.contains(&method.name) && !guilty.contains(&method.name));
        }
    }
}
