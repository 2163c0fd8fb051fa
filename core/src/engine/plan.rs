//! Which tests can tell a mutant from the original, and the order in which to try them.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lane::Life;
use super::{Baseline, ClassRecord, TestRecord};

/// What a launch costs besides its tests.
const LAUNCH_MICROS: u64 = 500;
/// A class whose set-up takes longer is launched only once for a mutant.
const SLOW_SET_UP_MICROS: u64 = 20_000;
/// A test that takes longer waits until the quicker ones have had their try at all mutants.
const SLOW_TEST_MICROS: u64 = 100_000;
/// The first wave is the likeliest killer alone; each later one is this many times larger.
const WAVE_GROWTH: usize = 4;
/// How much likelier a test is to kill for each neighbouring mutant that it killed.
const KILLER_BONUS: f64 = 30.0;

/// A test, as the place of its class in the baseline and its own place in that class.
pub type TestAt = (usize, usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Quick,
    Slow,
}

impl Pace {
    pub fn of(test: &TestRecord) -> Pace {
        if test.footprint.micros > SLOW_TEST_MICROS { Pace::Slow } else { Pace::Quick }
    }
}

/// Tests of one class that run together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Launch {
    pub class: usize,
    pub tests: Vec<usize>,
    pub life: Life,
}

/// What one test class has to do with one mutant.
#[derive(Debug, Default)]
pub struct Exposure {
    pub class: usize,
    pub reaching: Vec<usize>,
    infected: Vec<usize>,
    /// The mutant feeds state that is built only once.
    is_lasting: bool,
}

/// By mutant number, in the order of the classes. Tests that are left out appear nowhere.
pub fn exposures(baseline: &Baseline, mutants: impl Iterator<Item = usize>) -> FxHashMap<usize, Vec<Exposure>> {
    let mut all: FxHashMap<_, _> = mutants.map(|mutant| (mutant, Vec::new())).collect();
    for (place, class) in baseline.classes.iter().enumerate() {
        for (mutant, exposure) in exposures_in(class) {
            if let Some(list) = all.get_mut(&mutant).filter(|_| !exposure.reaching.is_empty()) {
                list.push(Exposure { class: place, ..exposure });
            }
        }
    }
    all
}

/// As numbers into `Baseline::tests`.
pub fn reaching(exposures: &[Exposure], first_tests: &[usize]) -> Vec<usize> {
    exposures.iter().flat_map(|one| one.reaching.iter().map(|test| first_tests[one.class] + test)).collect()
}

fn exposures_in(class: &ClassRecord) -> FxHashMap<usize, Exposure> {
    let mut found: FxHashMap<usize, Exposure> = FxHashMap::default();
    // A mutant counts for every test from this place on: it ran in the set-up, or in a test that left state behind.
    let (mut reached_from, mut infected_from) = (FxHashMap::default(), FxHashMap::default());
    let leavers = class.tests.iter().enumerate().filter(|(_, test)| test.leaves_state);
    let spreading = leavers.map(|(place, test)| (place, &test.footprint));
    for (place, footprint) in [(0, &class.lasting), (0, &class.around)].into_iter().chain(spreading) {
        for (mutants, from) in [(&footprint.reached, &mut reached_from), (&footprint.infected, &mut infected_from)] {
            for mutant in mutants {
                from.entry(*mutant).or_insert(place);
            }
        }
    }
    for (place, test) in class.tests.iter().enumerate().filter(|(_, test)| test.left_out.is_none()) {
        let touching = |own: &[usize], from: &FxHashMap<usize, usize>| {
            let spread = from.iter().filter(|(_, from)| **from <= place).map(|(mutant, _)| *mutant);
            spread.chain(own.iter().copied()).sorted_unstable().dedup()
        };
        for mutant in touching(&test.footprint.reached, &reached_from) {
            found.entry(mutant).or_default().reaching.push(place);
        }
        for mutant in touching(&test.footprint.infected, &infected_from) {
            found.entry(mutant).or_default().infected.push(place);
        }
    }
    for mutant in &class.lasting.infected {
        found.entry(*mutant).or_default().is_lasting = true;
    }
    found
}

impl Exposure {
    pub fn is_infected(&self) -> bool {
        !self.infected.is_empty()
    }

    /// All the infected tests, in their own order.
    pub fn launch(&self, baseline: &Baseline) -> Launch {
        if baseline.classes[self.class].needs_fresh_classes {
            return whole(baseline, self.class, Life::Fresh);
        }
        Launch {
            class: self.class,
            tests: self.infected.clone(),
            life: if self.is_lasting { Life::Own } else { Life::Warm },
        }
    }
}

/// Every test of a class that is not left out, in its own order.
pub fn whole(baseline: &Baseline, class: usize, life: Life) -> Launch {
    let tests = baseline.classes[class].tests.iter().positions(|test| test.left_out.is_none()).collect();
    Launch { class, tests, life }
}

/// The infected tests of one pace: cheap and likely killers first, and last those that need new classes.
pub fn launches(
    baseline: &Baseline,
    mutant: usize,
    exposures: &[Exposure],
    pace: Pace,
    killers: &[TestAt],
    is_ordered: impl Fn(usize) -> bool,
) -> Vec<Launch> {
    let rank = |(class, place): TestAt| {
        let record = &baseline.classes[class];
        let footprint = &record.tests[place].footprint;
        let cost = (footprint.micros + record.around.micros + LAUNCH_MICROS) as f64;
        let kills = killers.iter().filter(|killer| **killer == (class, place)).count() as f64;
        // A test that runs little else is most likely about this code.
        let focus = 1.0 / (footprint.entered.len() as f64 + 1.0).sqrt();
        let directness = if footprint.infected.binary_search(&mutant).is_ok() { 1.0 } else { 0.1 };
        let is_proven = baseline.past_killers.get(&mutant) == Some(&(class, place));
        let cost = if is_proven { 0.0 } else { cost };
        (cost / (focus * directness * (1.0 + kills * KILLER_BONUS))) as u64
    };
    let (lasting, passing): (Vec<_>, Vec<_>) = exposures.iter().partition(|exposure| exposure.is_lasting);
    let mut launches: Vec<Launch> = Vec::new();
    let runs_whole = |class: usize| baseline.classes[class].needs_fresh_classes || is_ordered(class);
    let pace_of = |(class, place): TestAt| {
        let (record, is_proven) =
            (&baseline.classes[class], baseline.past_killers.get(&mutant) == Some(&(class, place)));
        if is_proven || record.needs_fresh_classes { Pace::Quick } else { Pace::of(&record.tests[place]) }
    };
    for (exposures, life) in [(passing, Life::Warm), (lasting, Life::Own)] {
        let tests = exposures
            .iter()
            .flat_map(|one| one.infected.iter().map(|test| (one.class, *test)))
            .filter(|test| pace_of(*test) == pace);
        // By class, its latest launch and the wave of that.
        let mut latest: FxHashMap<usize, (usize, u32)> = FxHashMap::default();
        for (position, (class, test)) in tests.sorted_by_cached_key(|test| rank(*test)).enumerate() {
            let record = &baseline.classes[class];
            let wave = (position * (WAVE_GROWTH - 1) + 1).ilog(WAVE_GROWTH);
            let is_whole = runs_whole(class);
            match latest.get(&class) {
                Some(_) if is_whole => {}
                Some((launch, its_wave)) if *its_wave == wave || record.around.micros > SLOW_SET_UP_MICROS => {
                    launches[*launch].tests.push(test);
                }
                _ => {
                    latest.insert(class, (launches.len(), wave));
                    let life = if record.needs_fresh_classes { Life::Fresh } else { life };
                    launches.push(if is_whole {
                        whole(baseline, class, life)
                    } else {
                        Launch { class, tests: vec![test], life }
                    });
                }
            }
        }
    }
    launches
}
