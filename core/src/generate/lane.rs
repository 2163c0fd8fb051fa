//! Takes one class after another from its bytecode to its test file, on workers that stay warm.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;

use super::budget::Budget;
use super::catalog::{Catalog, Supplies};
use super::execute::Executor;
use super::finish::{Bug, Finisher, Test};
use super::render::{Dialect, Rendered, render};
use super::scope::{Focus, Scope};
use super::search::{Limit, search};
use super::summary::Report;
use super::{reproducers, uncovered};
use crate::gate::{self, Admission, Gate};
use crate::run::Run;
use crate::store::{Slot, Store};
use crate::testfile::TestFile;

/// The rest of the budget is for shrinking.
const SEARCH_SHARE: f64 = 0.8;

/// Tests that were not shrunk at all are not worth reading, however small the budget.
const MIN_SHRINKING: Duration = Duration::from_millis(1500);

const DISTURBS: &str = "changes static state that one of the project's own tests depends on";

pub struct Lane<'a> {
    run: Run<'a>,
    supplies: &'a Supplies,
    store: &'a Store,
    budget: &'a Budget,
    dialect: Dialect,
    executor: Executor<'a>,
    gate: Gate<'a>,
}

/// One class on its way through the lane.
struct Job<'a> {
    catalog: Catalog<'a>,
    scope: Scope,
    slot: Slot,
    /// The goals that no new test is needed for, as those that the tests already in the file take.
    credited: BTreeSet<usize>,
    /// By goal, why what reached it became no test.
    obstacles: BTreeMap<usize, String>,
}

impl<'a> Lane<'a> {
    pub fn start(run: &Run<'a>, supplies: &'a Supplies, store: &'a Store, budget: &'a Budget) -> Result<Lane<'a>> {
        let helpers = supplies.helpers.iter().map(|classes| classes.path().to_owned());
        let executor = Executor::start(run, helpers.chain([run.module.test_classes_dir.clone()]).collect())?;
        let dialect = Dialect::of(run.module, &supplies.user_files);
        Ok(Lane { run: *run, supplies, store, budget, dialect, executor, gate: Gate::start(run)? })
    }

    /// `weight` is the class's in the budget.
    pub fn generate(&mut self, focus: &Focus, weight: f64) -> Report {
        let mut report = Report::new(self.supplies.program.source_name(focus.class()));
        let phase = format!("class {}", focus.class());
        let result =
            self.run.journal.phase(&phase, || catch_unwind(AssertUnwindSafe(|| self.fill(focus, weight, &mut report))));
        if let Err(error) =
            result.unwrap_or_else(|_| Err(anyhow!("unitgen hit a bug of its own, which it printed above")))
        {
            self.run.journal.note(&format!("error in {}: {error:#}", focus.class()));
            report.error = Some(format!("{error:#}"));
        }
        report
    }

    fn fill(&mut self, focus: &Focus, weight: f64, report: &mut Report) -> Result<()> {
        let (started, program) = (Instant::now(), &self.supplies.program);
        let target = program.top_level(focus.class());
        let catalog = Catalog::new(self.supplies, program.class(&target).context("its class file is missing")?);
        let scope = Scope::new(&catalog, self.executor.aim_at(&target)?, focus);
        let mut job = Job {
            catalog,
            scope,
            slot: self.store.slot(&target)?,
            credited: BTreeSet::new(),
            obstacles: BTreeMap::new(),
        };
        report.count(&job.scope, &BTreeSet::new());
        let mut covered = self.credit_earlier_tests(&mut job, report)?;

        let goals = (0..job.scope.goals.len()).filter(|goal| job.scope.counts(*goal)).collect_vec();
        let open = goals.iter().filter(|goal| !job.credited.contains(goal)).count();
        let (time, searching) = (self.budget.take(weight, open as f64 / goals.len().max(1) as f64), Instant::now());
        let (tests, bugs) = self.find_tests(&mut job, time)?;
        let searched = searching.elapsed();
        report.suspicions = reproducers::write(self.run.module, &job.catalog, &self.dialect, bugs)?;
        if !tests.is_empty() {
            let admission = self.admit(&mut job, &tests)?;
            if !admission.kept.is_empty() {
                self.run.cancel.check()?;
                self.store.save(&job.slot, &admission.file)?;
                report.file = Some(job.slot.path.clone());
            }
            (report.added, report.tests) = (admission.kept.len(), report.tests + admission.kept.len());
            covered.extend(admission.covered.difference(&job.credited));
        }
        self.budget.settle(time, searched, started.elapsed());

        report.count(&job.scope, &covered);
        report.gaps = uncovered::explain(&job.catalog, &job.scope, &covered, &job.obstacles);
        Ok(())
    }

    /// Returns what those that pass cover and kill.
    fn credit_earlier_tests(&mut self, job: &mut Job, report: &mut Report) -> Result<BTreeSet<usize>> {
        let Some(existing) = &job.slot.existing else { return Ok(BTreeSet::new()) };
        let measured = self.gate.measure(&job.catalog.target.name, &job.slot.test_class, existing)?;
        let contested = job.scope.with_their_mutants(&measured.contested - &measured.covered);
        job.obstacles.extend(contested.iter().map(|goal| (*goal, "is an earlier one that now fails".to_owned())));
        job.credited = &measured.covered | &contested;
        (report.failing, report.tests, report.file) =
            (measured.failing, existing.methods().len(), Some(job.slot.path.clone()));
        Ok(measured.covered)
    }

    fn find_tests(&mut self, job: &mut Job, time: Duration) -> Result<(Vec<Test>, Vec<Bug>)> {
        let Job { catalog, scope, credited, obstacles, .. } = job;
        let (run, executor, started) = (&self.run, &mut self.executor, Instant::now());
        let limit =
            run.options.executions.map_or(Limit::Until(started + time.mul_f64(SEARCH_SHARE)), Limit::Executions);
        let mut found = run.journal.phase("search", || search(run, catalog, scope, executor, credited, limit))?;
        obstacles.extend(std::mem::take(&mut found.obstacles).into_iter().filter(|(goal, _)| !credited.contains(goal)));
        let deadline = run.options.executions.is_none().then(|| (started + time).max(Instant::now() + MIN_SHRINKING));
        let mut finisher = Finisher { run, catalog, scope, executor, credited, obstacles, deadline };
        let bugs = run.journal.phase("bugs", || finisher.bugs(&found))?;
        Ok((finisher.tests(&found)?, bugs))
    }

    fn admit(&mut self, job: &mut Job, tests: &[Test]) -> Result<Admission> {
        let (target, class) = (&job.catalog.target.name, &job.slot.test_class);
        let base = job.slot.existing.clone().unwrap_or_else(|| self.empty_file(job));
        let mut rendered = render(&job.catalog, &self.dialect, &base, tests);
        let goals_of = |one: &Rendered| one.tests.iter().flat_map(|test| test.run.covered.clone()).collect_vec();
        let needless = (0..job.scope.goals.len()).filter(|goal| !job.scope.counts(*goal));
        let credited = needless.chain(job.credited.iter().copied()).collect();
        let mut has_lost_kills = false;
        loop {
            let candidates = rendered.iter().map(|one| {
                (one.method.clone(), goals_of(one).into_iter().filter(|goal| job.scope.is_mutant(*goal)).collect())
            });
            let mut admission = self.gate.admit(target, class, &base, &credited, candidates.collect())?;
            let with_statics = rendered.iter().filter(|one| one.tests.iter().any(|test| test.run.touches_statics));
            let suspects = with_statics.map(|one| one.method.name.clone()).filter(|name| admission.kept.contains(name));
            let guilty = self.gate.disturbed_neighbours(target, class, &admission.file, &suspects.collect_vec())?;
            let reasons = admission.rejected.iter().map(|one| (&one.name, &*one.reason));
            for (name, reason) in reasons.chain(guilty.iter().zip(std::iter::repeat(DISTURBS))) {
                for dropped in rendered.extract_if(.., |one| one.method.name == *name) {
                    self.run.journal.note(&format!("dropped a test that {reason}\n{}", dropped.method.source));
                    has_lost_kills |=
                        reason != gate::NOTHING_NEW && goals_of(&dropped).iter().any(|goal| job.scope.is_mutant(*goal));
                    job.obstacles.extend(goals_of(&dropped).into_iter().map(|goal| (goal, reason.to_owned())));
                }
            }
            if guilty.is_empty() {
                // Each mutant was run on one test only, but others may kill it too.
                if has_lost_kills && !admission.kept.is_empty() {
                    admission.covered.extend(self.gate.measure(target, class, &admission.file)?.covered);
                }
                return Ok(admission);
            }
        }
    }

    /// In the style of the project's tests, or else of the class itself.
    fn empty_file(&self, job: &Job) -> TestFile {
        let (class, program) = (&job.slot.test_class, &self.supplies.program);
        let tests = self.supplies.user_files.iter().filter(|file| file.holds_tests());
        let nearest = tests.min_by_key(|file| file.class.package() != class.package()).map(|file| file.text.clone());
        let sample = nearest.or_else(|| program.source_text(&program.source_path(&job.catalog.target)?));
        TestFile::empty(class.package(), class.local(), self.dialect.needs_public())
            .styled_like(&sample.unwrap_or_default())
    }
}
