//! Which classes extend which, leaving type arguments aside.

use std::sync::Arc;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ClassName, OBJECT, Origin, Program, Type};

/// The project's classes and everything above them. Edges lead from a type to its direct subtypes.
#[derive(Default)]
pub struct Hierarchy {
    graph: DiGraph<ClassName, ()>,
    nodes: FxHashMap<ClassName, NodeIndex>,
}

impl Hierarchy {
    fn of(program: &Program) -> Hierarchy {
        let mut hierarchy = Hierarchy::default();
        let mut pending: Vec<ClassName> = program.project_classes().iter().map(|class| class.name.clone()).collect();
        let mut seen: FxHashSet<ClassName> = pending.iter().cloned().collect();
        while let Some(name) = pending.pop() {
            for supertype in program.direct_supertypes(&name) {
                let (from, to) = (hierarchy.node(&supertype), hierarchy.node(&name));
                hierarchy.graph.add_edge(from, to, ());
                if seen.insert(supertype.clone()) {
                    pending.push(supertype);
                }
            }
        }
        hierarchy
    }

    fn node(&mut self, name: &ClassName) -> NodeIndex {
        *self.nodes.entry(name.clone()).or_insert_with(|| self.graph.add_node(name.clone()))
    }
}

impl Program {
    /// The project's classes below `name` at any distance, sorted, without `name` itself.
    pub fn subtypes(&self, name: &ClassName) -> Vec<ClassName> {
        let Hierarchy { graph, nodes } = self.hierarchy.get_or_init(|| Hierarchy::of(self));
        let Some(start) = nodes.get(name) else { return Vec::new() };
        let below = Dfs::new(graph, *start).iter(graph).skip(1).filter_map(|node| self.class(&graph[node]));
        let mut names: Vec<_> =
            below.filter(|class| class.origin == Origin::Project).map(|class| class.name.clone()).collect();
        names.sort();
        names
    }

    /// Whether `sub` is, extends or implements `sup`.
    pub fn is_subclass(&self, sub: &ClassName, sup: &ClassName) -> bool {
        sub == sup || sup.as_str() == OBJECT || self.ancestors(sub).contains(sup)
    }

    /// Whether values of the type are instances of the class with this binary name.
    pub fn is_a(&self, ty: &Type, class: &str) -> bool {
        ty.class_name().is_some_and(|name| self.is_subclass(name, &ClassName::new(class)))
    }

    /// The class and all above it, each before its own supertypes.
    pub fn ancestors(&self, name: &ClassName) -> Arc<[ClassName]> {
        self.ancestors.get(name, || {
            let mut farthest_first = Vec::new();
            self.visit_upwards(name.clone(), &mut FxHashSet::default(), &mut farthest_first);
            farthest_first.into_iter().rev().collect()
        })
    }

    fn visit_upwards(&self, name: ClassName, seen: &mut FxHashSet<ClassName>, visited: &mut Vec<ClassName>) {
        if seen.insert(name.clone()) {
            for supertype in self.direct_supertypes(&name).into_iter().rev() {
                self.visit_upwards(supertype, seen, visited);
            }
            visited.push(name);
        }
    }

    pub fn direct_supertypes(&self, name: &ClassName) -> Vec<ClassName> {
        let names = |types: &[Type]| types.iter().filter_map(Type::class_name).cloned().collect();
        self.class(name).map(|class| names(&class.supertypes)).unwrap_or_default()
    }
}
