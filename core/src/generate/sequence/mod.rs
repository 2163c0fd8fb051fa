//! A candidate test: typed statements that each leave their value in a variable.

mod literal;
mod place;
mod rules;
mod value;

pub use literal::Literal;
pub use place::{Place, Position};
pub use rules::Standing;
pub use value::Value;

use super::catalog::Ty;

/// A variable keeps its number when statements around it come and go.
pub type Var = u8;

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub var: Var,
    pub ty: Ty,
    pub value: Value,
}

/// The last statement is the act; those before it arrange.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sequence {
    pub statements: Vec<Statement>,
}

impl Sequence {
    pub fn len(&self) -> usize {
        self.statements.len()
    }

    pub fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub fn act(&self) -> &Statement {
        &self.statements[self.len() - 1]
    }

    pub fn definition(&self, var: Var) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.var == var)
    }

    /// What a variable was set to, or else the value itself.
    pub fn resolve<'a>(&'a self, value: &'a Value) -> &'a Value {
        value.var().and_then(|var| self.definition(var)).map_or(value, |definition| &definition.value)
    }

    pub fn free_var(&self) -> Var {
        let mut taken = [false; 256];
        self.statements.iter().for_each(|statement| taken[usize::from(statement.var)] = true);
        (0..=Var::MAX).find(|var| !taken[usize::from(*var)]).expect("sequences are far shorter than 256 statements")
    }

    pub fn insert(&mut self, at: usize, ty: Ty, value: Value) -> Var {
        let var = self.free_var();
        self.statements.insert(at, Statement { var, ty, value });
        var
    }

    /// The first statements, as a test whose act is the last of them.
    pub fn start(&self, length: usize) -> Sequence {
        let mut start = Sequence { statements: self.statements[..length].to_vec() };
        start.drop_unrelated();
        start
    }

    /// Removes a statement and all that need its value.
    pub fn remove(&mut self, index: usize) {
        let mut gone = vec![self.statements.remove(index).var];
        self.statements.retain(|statement| {
            let orphaned = gone.iter().any(|var| statement.value.uses(*var) > 0);
            gone.extend(orphaned.then_some(statement.var));
            !orphaned
        });
    }

    /// Removes the statements that share no object with the act, and the objects that nothing uses.
    pub fn drop_unrelated(&mut self) {
        let Some(act) = self.statements.last().map(|statement| statement.var) else { return };
        let mut related = [false; 256];
        let mut used = [false; 256];
        related[usize::from(act)] = true;
        used[usize::from(act)] = true;
        for _pass in 0..2 {
            for statement in self.statements.iter().rev() {
                let mut touches = related[usize::from(statement.var)];
                let builds_only = statement.value.builds_only();
                statement.value.visit(&mut |value| {
                    touches |= !builds_only && matches!(value, Value::Var(var) if related[usize::from(*var)]);
                });
                if touches && (!builds_only || used[usize::from(statement.var)]) {
                    related[usize::from(statement.var)] = true;
                    statement.value.visit(&mut |value| {
                        if let Value::Var(var) = value {
                            (related[usize::from(*var)], used[usize::from(*var)]) = (true, true);
                        }
                    });
                }
            }
        }
        self.statements.retain(|statement| related[usize::from(statement.var)]);
    }

    /// Repeats the statements before `end` right there, with variables of their own. Returns their new numbers.
    pub fn repeat_start(&mut self, end: usize) -> impl Fn(Var) -> Var + use<> {
        let mut twins: [Var; 256] = std::array::from_fn(|var| var as Var);
        for index in 0..end {
            let Statement { var, ty, mut value } = self.statements[index].clone();
            value.rename(&|old| twins[usize::from(old)]);
            twins[usize::from(var)] = self.insert(end + index, ty, value);
        }
        move |old| twins[usize::from(old)]
    }
}
