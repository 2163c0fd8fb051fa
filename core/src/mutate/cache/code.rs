//! Fingerprints of the compiled code that a stretch of a test run executed.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Baseline, Method};
use crate::inputs::Digest;
use crate::model::ClassName;
use crate::mutant::ClassHashes;

pub struct Code {
    /// The declarations of every class but the test classes, and the code of their static initialisers.
    ///
    /// Reflection, mocks, scanning and the reading of a static field all use a class without entering a method of it.
    pub shared: Digest,
    /// The declarations of each test class and of the classes nested in it.
    test_classes: FxHashMap<String, Digest>,
    /// By number: the method's name, its code and the declarations of its class.
    methods: Vec<Digest>,
    /// By number: whether it lies outside the test classes.
    is_shared: Vec<bool>,
}

impl Code {
    pub fn new(hashes: &BTreeMap<ClassName, ClassHashes>, methods: &[Method], test_classes: &[String]) -> Code {
        let tests: FxHashSet<&str> = test_classes.iter().map(|name| outermost(name)).collect();
        let (mut shared, mut test_classes) = (Digest::default(), FxHashMap::<String, Digest>::default());
        for (name, class) in hashes {
            let declarations = Digest::of(&(name, class.rest));
            // An interface or an annotation can shape another class's tests and never be entered.
            let is_constructed = class.methods.keys().any(|method| method.starts_with("<init>"));
            if is_constructed && tests.contains(outermost(name.as_str())) {
                *test_classes.entry(outermost(name.as_str()).to_owned()).or_default() += declarations;
            } else {
                shared += Digest::of(&(declarations, class.methods.get("<clinit>()V")));
            }
        }
        let digest = |method: &Method| {
            let class = hashes.get(&ClassName::new(&method.class));
            let code =
                class.map(|class| (class.rest, class.methods.get(&[&*method.name, &method.descriptor].concat())));
            Digest::of(&(method, code))
        };
        Code {
            shared,
            test_classes,
            methods: methods.iter().map(digest).collect(),
            is_shared: methods.iter().map(|method| !tests.contains(outermost(&method.class))).collect(),
        }
    }

    /// In any order, and however they are numbered.
    pub fn of(&self, methods: &[usize]) -> Digest {
        methods.iter().map(|method| self.methods[*method]).sum()
    }

    pub fn of_test_class(&self, name: &str) -> Digest {
        self.test_classes.get(outermost(name)).copied().unwrap_or_default()
    }

    pub fn of_all_test_classes(&self) -> Digest {
        self.test_classes.values().copied().sum()
    }

    /// The code behind static state. A mutant may lead any test to state that an earlier one filled.
    pub fn lasting(&self, baseline: &Baseline) -> Digest {
        let methods: FxHashSet<usize> =
            baseline.classes.iter().flat_map(|class| &class.lasting.entered).copied().collect();
        methods.into_iter().filter(|method| self.is_shared[*method]).map(|method| self.methods[method]).sum()
    }
}

fn outermost(class: &str) -> &str {
    class.split_once('$').map_or(class, |(outer, _)| outer)
}
