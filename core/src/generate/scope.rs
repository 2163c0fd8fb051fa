//! Which goals of a class a run is after, and which calls lead to them.

use std::rc::Rc;

use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, EdgeFiltered, Walker};
use rustc_hash::FxHashMap;

use super::catalog::{Catalog, Op, OpKind};
use super::execute::GoalTable;
use super::sequence::Sequence;
use crate::model::{Access, ClassName, Method};
use crate::worker::{Goal, GoalKind};

/// What the user selected within a top-level class.
#[derive(Debug, Clone)]
pub enum Focus {
    /// This class and those nested in it.
    Class(ClassName),
    Methods(ClassName, Vec<Method>),
}

impl Focus {
    pub fn class(&self) -> &ClassName {
        let (Focus::Class(class) | Focus::Methods(class, _)) = self;
        class
    }
}

pub struct Scope {
    pub goals: Vec<Goal>,
    /// By goal: whether it lies in what the user selected.
    pub selected: Vec<bool>,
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
        let selected = entry_of.iter().map(|entry| is_in_focus[*entry]).collect();
        Scope { actions: actions.collect(), selected, entry_of, goals, is_narrow }
    }

    /// Whether the goal is reported, and worth a test.
    pub fn counts(&self, goal: usize) -> bool {
        self.selected[goal] && self.goals[goal].kind != GoalKind::Hidden
    }

    /// Whether a call can be aimed at the goal. An initialiser runs once, whatever the test does.
    pub fn can_aim_at(&self, goal: usize) -> bool {
        self.selected[goal] && self.goals[goal].method != "<clinit>"
    }

    pub fn admits(&self, sequence: &Sequence) -> bool {
        let op = sequence.statements.last().and_then(|act| act.value.op());
        op.is_some_and(|op| {
            op.kind != OpKind::Constant && (!self.is_narrow || self.actions.iter().any(|one| one.op.is_same_member(op)))
        })
    }
}

fn is_helper(catalog: &Catalog, goal: &Goal) -> bool {
    catalog.program.class(&goal.class).is_none_or(|class| {
        let declared = class.methods.iter().find(|one| *one.name == goal.method && *one.descriptor == goal.descriptor);
        !catalog.can_name_class(&class) || declared.is_none_or(|method| method.access == Access::Private)
    })
}
