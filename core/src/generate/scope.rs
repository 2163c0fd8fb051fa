//! Which goals of a class a run is after, and which calls lead to them.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, EdgeFiltered, Reversed, Walker};
use rustc_hash::FxHashMap;

use super::catalog::{Catalog, Op};
use super::execute::GoalTable;
use super::sequence::{Sequence, Value};
use crate::model::{Access, ClassName, Method};
use crate::mutant::Mutant;
use crate::worker::{Goal, GoalKind};

/// What the user selected within a top-level class.
#[derive(Debug, Clone)]
pub enum Focus {
    /// This class and those nested in it.
    Class(ClassName),
    Methods(ClassName, Vec<Method>),
    /// These mutants, and nothing else.
    Mutants(ClassName, Vec<Mutant>),
}

impl Focus {
    pub fn class(&self) -> &ClassName {
        let (Focus::Class(class) | Focus::Methods(class, _) | Focus::Mutants(class, _)) = self;
        class
    }
}

pub struct Scope {
    pub goals: Vec<Goal>,
    /// By goal: whether it lies in what the user selected.
    selected: Vec<bool>,
    /// By goal: whether it lies on the way there.
    guides: Vec<bool>,
    /// The goals from this one on are mutants.
    pub first_mutant: usize,
    /// By goal: the number of its method's entry.
    pub entry_of: Vec<usize>,
    pub actions: Vec<Action>,
    /// Whether a test must end in one of the actions.
    pub is_narrow: bool,
}

/// A call that a test can make to enter the selection.
pub struct Action {
    pub op: Rc<Op>,
    pub weight: f32,
    /// The entries of the methods that it may lead to, its own first.
    pub reaches: Vec<usize>,
}

fn key(class: &ClassName, name: &str, descriptor: &str) -> String {
    format!("{class}.{name}{descriptor}")
}

impl Scope {
    pub fn new(catalog: &Catalog, GoalTable { goals, callees }: GoalTable, focus: &Focus) -> Scope {
        let mut entries: FxHashMap<String, usize> = FxHashMap::default();
        let entry_of: Vec<usize> = (goals.iter().enumerate())
            .map(|(number, goal)| *entries.entry(key(&goal.class, &goal.method, &goal.descriptor)).or_insert(number))
            .collect();
        let mut calls = DiGraphMap::<usize, (), rustc_hash::FxBuildHasher>::default();
        for (caller, names) in callees.iter().enumerate() {
            calls.extend(names.iter().filter_map(|name| entries.get(name)).map(|callee| (caller, *callee)));
        }
        let entry =
            |class: &ClassName, name: &str, descriptor: &str| entries.get(&key(class, name, descriptor)).copied();

        let mut ops = catalog.entry_points();
        let in_focus: Vec<usize> = match focus {
            Focus::Class(class) => {
                let is_within = |name: &ClassName| name == class || name.as_str().starts_with(&format!("{class}$"));
                entry_of.iter().copied().filter(|entry| is_within(&goals[*entry].class)).collect()
            }
            Focus::Mutants(_, mutants) => {
                let own = mutants.iter().filter_map(|one| entry(&one.class, &one.method, &one.descriptor)).unique();
                let callers = Reversed(&calls);
                own.flat_map(|start| Dfs::new(callers, start).iter(callers).collect_vec()).collect()
            }
            Focus::Methods(class, methods) => {
                let is_selected =
                    |op: &Op| methods.iter().any(|one| one.name == op.name && one.descriptor == op.descriptor);
                ops.retain(|(op, _)| op.class.name == *class && is_selected(op));
                // A method's lambdas and private helpers are part of it.
                let helpers = EdgeFiltered::from_fn(&calls, |(_, callee, _)| is_helper(catalog, &goals[callee]));
                let own = methods.iter().filter_map(|method| entry(class, &method.name, &method.descriptor));
                own.flat_map(|start| Dfs::new(&helpers, start).iter(&helpers).collect::<Vec<_>>()).collect()
            }
        };
        let is_narrow = matches!(focus, Focus::Methods(..)) && !ops.is_empty();
        if ops.is_empty() {
            ops = catalog.entry_points();
        }
        let actions = ops.into_iter().map(|(op, weight)| {
            let start = entry(&op.class.name, &op.name, &op.descriptor);
            let reaches = start.map(|start| Dfs::new(&calls, start).iter(&calls).collect()).unwrap_or_default();
            Action { op, weight, reaches }
        });
        let mut is_in_focus = vec![false; goals.len()];
        in_focus.into_iter().for_each(|entry| is_in_focus[entry] = true);
        let first_mutant = goals.iter().take_while(|goal| goal.kind != GoalKind::Mutant).count();
        let mut guides = entry_of.iter().map(|entry| is_in_focus[*entry]).collect_vec();
        let selected = match focus {
            Focus::Mutants(_, mutants) => {
                goals.iter().map(|goal| mutants.iter().any(|mutant| mutant.is(goal))).collect()
            }
            _ => guides.clone(),
        };
        guides.truncate(first_mutant);
        Scope { actions: actions.collect(), selected, guides, first_mutant, entry_of, goals, is_narrow }
    }

    /// Whether the goal is reported, and worth a test.
    pub fn counts(&self, goal: usize) -> bool {
        self.selected[goal] && self.goals[goal].kind != GoalKind::Hidden
    }

    /// Whether a call can be aimed at the goal. An initialiser runs once, whatever the test does.
    pub fn can_aim_at(&self, goal: usize) -> bool {
        (self.selected[goal] || self.guides.get(goal) == Some(&true)) && self.goals[goal].method != "<clinit>"
    }

    /// These goals, and the mutants in their methods.
    pub fn with_their_mutants(&self, mut goals: BTreeSet<usize>) -> BTreeSet<usize> {
        let methods: BTreeSet<usize> = goals.iter().map(|goal| self.entry_of[*goal]).collect();
        goals.extend((self.first_mutant..self.goals.len()).filter(|goal| methods.contains(&self.entry_of[*goal])));
        goals
    }

    pub fn is_mutant(&self, goal: usize) -> bool {
        goal >= self.first_mutant
    }

    /// The entries of the methods that a call may lead to, as far as their code names them.
    pub fn reaches(&self, call: &Value) -> &[usize] {
        let action = call.op().and_then(|op| self.actions.iter().find(|action| action.op.is_same_member(op)));
        action.map_or(&[], |action| &action.reaches)
    }

    pub fn admits(&self, sequence: &Sequence) -> bool {
        let op = sequence.statements.last().and_then(|act| act.value.op());
        op.is_some_and(|op| {
            op.can_be_act() && (!self.is_narrow || self.actions.iter().any(|one| one.op.is_same_member(op)))
        })
    }
}

fn is_helper(catalog: &Catalog, goal: &Goal) -> bool {
    catalog.program.class(&goal.class).is_none_or(|class| {
        let declared = class.methods.iter().find(|one| *one.name == goal.method && *one.descriptor == goal.descriptor);
        !catalog.can_name_class(&class) || declared.is_none_or(|method| method.access == Access::Private)
    })
}
