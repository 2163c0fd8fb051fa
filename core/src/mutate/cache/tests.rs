//! What the cache gives back after a change to the code, the tests or the choice of mutants.

use std::collections::BTreeMap;
use std::{fs, iter};

use tempfile::TempDir;

use super::*;
use crate::engine::{ClassRecord, Footprint, Status, TestRecord};
use crate::model::ClassName;
use crate::mutant::ClassHashes;

const METHODS: [(&str, &str); 9] = [
    ("A", "mutated"),
    ("A", "detour"),
    ("A", "idle"),
    ("A", "initialiser"),
    ("KillerTest", "<init>"),
    ("KillerTest", "setUp"),
    ("KillerTest", "kills"),
    ("OtherTest", "<init>"),
    ("OtherTest", "passes"),
];

/// One run on a project whose two tests both reach the mutants of `A.mutated`.
struct Build {
    methods: Vec<Method>,
    hashes: BTreeMap<ClassName, ClassHashes>,
    table: Vec<Mutant>,
}

impl Build {
    fn new(mutants: &[&str]) -> Build {
        let method =
            |(class, name): (&str, &str)| Method { class: class.into(), name: name.into(), descriptor: "()V".into() };
        let mut hashes = BTreeMap::new();
        for (class, name) in METHODS {
            let class =
                hashes.entry(ClassName::new(class)).or_insert(ClassHashes { rest: 0, methods: BTreeMap::new() });
            class.methods.insert(format!("{name}()V"), 0);
        }
        let mutant = |(number, id): (usize, &&str)| Mutant {
            number,
            id: id.to_string(),
            class: ClassName::new("A"),
            method: "mutated".into(),
            descriptor: "()V".into(),
            line: 1,
            operator: Operator::Math,
            index: 0,
            block: 0,
            description: id.to_string(),
            site: Default::default(),
        };
        Build { methods: METHODS.map(method).into(), hashes, table: mutants.iter().enumerate().map(mutant).collect() }
    }

    fn numbers(&self, names: &[&str]) -> Vec<usize> {
        (0..self.methods.len()).filter(|number| names.contains(&self.methods[*number].name.as_str())).collect()
    }

    fn baseline(&self) -> Baseline {
        let entering = |names: &[&str]| Footprint { entered: self.numbers(names), ..Footprint::default() };
        let class = |class: &str, test: &str, around: &[&str], lasting: &[&str]| {
            let footprint = Footprint { reached: (0..self.table.len()).collect(), ..entering(&[test, "mutated"]) };
            let tests = vec![TestRecord { id: test.into(), class: class.into(), footprint, ..TestRecord::default() }];
            let (around, lasting) = (entering(around), entering(lasting));
            ClassRecord { name: class.into(), tests, around, lasting, ..ClassRecord::default() }
        };
        let classes =
            vec![class("KillerTest", "kills", &["setUp"], &[]), class("OtherTest", "passes", &[], &["initialiser"])];
        Baseline { classes, methods: self.methods.clone(), ..Baseline::default() }
    }

    fn cache(&self, folder: &TempDir) -> Cache {
        let code = Code::new(&self.hashes, &self.methods, &["KillerTest".into(), "OtherTest".into()]);
        Cache::read(SealedFile::new(folder.path().join("cache"), iter::empty()), code, &self.methods, &self.table)
    }

    fn save(&self, folder: &TempDir) {
        let verdict = |mutant: &Mutant| {
            let (status, killed_by, entered) = match mutant.id.as_str() {
                "killed" => (Status::Killed, Some(0), self.numbers(&["kills", "mutated", "detour"])),
                "crashed" => (Status::RunError, None, self.numbers(&["kills", "mutated"])),
                _ => (Status::Survived, None, self.numbers(&["kills", "passes", "mutated"])),
            };
            Verdict { status, killed_by, covered_by: vec![0, 1], tests_run: 1, entered }
        };
        let verdicts: Vec<_> = self.table.iter().map(verdict).collect();
        self.cache(folder).save(&self.baseline(), &Vec::from_iter(&self.table), &verdicts).unwrap();
    }

    /// The test classes and the mutants that need not run again.
    fn reused(&self, folder: &TempDir, baseline: &Baseline) -> String {
        let cache = self.cache(folder);
        let records = ["KillerTest", "OtherTest"].into_iter().filter(|class| cache.record(class).is_some());
        let verdicts = self.table.iter().zip(cache.verdicts(baseline, &Vec::from_iter(&self.table)));
        Vec::from_iter(records.chain(verdicts.filter_map(|(mutant, kept)| kept.and(Some(&*mutant.id))))).join(" ")
    }
}

fn saved() -> (Build, TempDir) {
    let (build, folder) = (Build::new(&["killed", "survived", "crashed"]), TempDir::new().unwrap());
    build.save(&folder);
    (build, folder)
}

#[test]
fn an_edit_costs_only_what_executed_the_method() {
    for (class, method, reused) in [
        ("A", "idle", "KillerTest OtherTest killed survived"),
        ("A", "detour", "KillerTest OtherTest survived"),
        ("A", "mutated", ""),
        ("A", "initialiser", "KillerTest"),
        ("KillerTest", "setUp", "OtherTest"),
        ("OtherTest", "passes", "KillerTest killed"),
    ] {
        let (mut build, folder) = saved();
        build.hashes.get_mut(&ClassName::new(class)).unwrap().methods.insert(format!("{method}()V"), 1);
        // Numbers mean nothing from one run to the next.
        build.methods.reverse();

        assert_eq!(build.reused(&folder, &build.baseline()), reused, "{method}");
        let killers = build.cache(&folder).past_killers(&build.baseline(), &Vec::from_iter(&build.table));
        assert_eq!(Vec::from_iter(killers), [(0, (0, 0))]);
    }
}

#[test]
fn a_test_that_is_gone_or_left_out_takes_its_verdicts_along() {
    let (build, folder) = saved();
    let (mut failing, mut gone) = (build.baseline(), build.baseline());

    failing.classes[0].tests[0].left_out = Some("fails".into());
    gone.classes[0].tests.clear();

    assert_eq!(build.reused(&folder, &failing), "KillerTest OtherTest");
    assert_eq!(build.reused(&folder, &gone), "KillerTest OtherTest");
}

#[test]
fn a_narrow_run_keeps_a_wide_ones_results_but_cannot_stand_in_for_it() {
    let (wide, folder) = saved();
    let narrow = Build::new(&["survived"]);

    assert_eq!(narrow.cache(&folder).record("OtherTest").unwrap().tests[0].footprint.reached, [0]);
    narrow.save(&folder);
    assert_eq!(wide.reused(&folder, &wide.baseline()), "KillerTest OtherTest killed survived");

    fs::write(folder.path().join("cache"), [7; 100]).unwrap();
    narrow.save(&folder);
    assert_eq!(wide.reused(&folder, &wide.baseline()), "survived");
}
