//! What the tests do to the unmutated code. Each test class starts from fresh project classes, so its record does not
//! depend on any other's.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::plan::TestAt;

/// Tests are numbered through all classes, in order.
#[derive(Debug, Clone, Default)]
pub struct Baseline {
    pub classes: Vec<ClassRecord>,
    /// Every method of the project and its tests, by number.
    pub methods: Vec<Method>,
    /// By mutant number: the test that killed it in an earlier run, to be tried first.
    pub past_killers: FxHashMap<usize, TestAt>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Method {
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

/// One test class, with the classes nested in it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ClassRecord {
    pub name: String,
    /// In the order in which they ran.
    pub tests: Vec<TestRecord>,
    /// What ran outside any test: set-up, tear-down and argument providers.
    pub around: Footprint,
    /// What ran once and left something behind: static initialisers, and the filling of caches that cannot be emptied.
    pub lasting: Footprint,
    /// Its tests pass only once in each life of the project's classes.
    pub needs_fresh_classes: bool,
    /// It makes threads, so one failure may be a lost race.
    pub is_concurrent: bool,
    /// It uses a port or a file that another worker could use too.
    pub shares_resources: bool,
    /// Outside the build and temp folders, only these may change under a mutant.
    pub changed_files: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TestRecord {
    /// The framework's own.
    pub id: String,
    pub class: String,
    pub name: String,
    pub footprint: Footprint,
    /// It changed static state, which the tests after it may read.
    pub leaves_state: bool,
    /// Why it judges no mutant, such as "fails with …".
    pub left_out: Option<String>,
}

/// What a stretch of a run executed and cost. The lists are sorted.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Footprint {
    /// By `Variant::number`.
    pub reached: Vec<usize>,
    /// Those that would have changed a value or a branch.
    pub infected: Vec<usize>,
    /// Numbers into `Baseline::methods`.
    pub entered: Vec<usize>,
    pub ticks: u64,
    pub micros: u64,
}

impl Baseline {
    pub fn tests(&self) -> impl Iterator<Item = &TestRecord> {
        self.classes.iter().flat_map(|class| &class.tests)
    }

    /// The number of each class's first test.
    pub(super) fn first_tests(&self) -> Vec<usize> {
        let sizes = self.classes.iter().map(|class| class.tests.len());
        sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect()
    }
}

impl TestRecord {
    /// It is left out because it fails every time, in the ordinary way.
    pub fn fails(&self) -> bool {
        self.left_out.as_ref().is_some_and(|why| why.starts_with("fails with"))
    }
}

impl Footprint {
    /// Adds what the other executed, but not its cost.
    pub(super) fn absorb(&mut self, other: &Footprint) {
        let union = |own: &[usize], more: &[usize]| own.iter().merge(more).dedup().copied().collect();
        self.reached = union(&self.reached, &other.reached);
        self.infected = union(&self.infected, &other.infected);
        self.entered = union(&self.entered, &other.entered);
    }
}
