//! Contracts: what a member's Javadoc demands and promises, as typed conditions.

mod comment;
mod english;
mod expr;
mod java;
mod logic;
mod markup;
mod scope;
mod term;

use std::cell::Cell;

use itertools::Itertools;

use comment::Topic;
pub use expr::{Expr, Relation};
pub use java::{ITEM, Names};
use scope::{Parameter, Scope};
pub use scope::{can_name, erased_result};
use term::Term;

use crate::model::{Class, ClassName, Method, Program};

/// Every tag of one method or constructor, translated or not. Conditions are safe to evaluate on null.
#[derive(Debug, Default)]
pub struct Contract {
    pub parameters: Vec<ParamTag>,
    pub returns: Option<ReturnTag>,
    pub throws: Vec<ThrowsTag>,
}

#[derive(Debug)]
pub struct ParamTag {
    pub index: usize,
    pub comment: String,
    /// Holds for every legal call.
    pub condition: Option<Expr>,
}

#[derive(Debug)]
pub struct ReturnTag {
    pub comment: String,
    /// The first whose guard holds applies.
    pub cases: Vec<Case>,
}

#[derive(Debug, PartialEq)]
pub struct Case {
    /// About the state before the call.
    pub guard: Expr,
    pub property: Expr,
    /// Whether the guard only says that no earlier one holds.
    pub is_otherwise: bool,
}

#[derive(Debug)]
pub struct ThrowsTag {
    pub exception: ClassName,
    pub comment: String,
    /// Where it holds before the call, the exception is due.
    pub guard: Option<Expr>,
    /// If not, the comment names further causes.
    pub is_complete: bool,
}

impl Contract {
    pub fn of(program: &Program, class: &Class, method: &Method) -> Contract {
        let tags = comment::tags(program, class, method);
        let texts = tags.iter().map(|tag| english::sentences(&tag.text)).collect_vec();
        let types = method.erased_parameters(&class.type_parameters);
        let description = |index: usize| {
            let place = tags.iter().position(|tag| tag.topic == Topic::Parameter(index));
            place.and_then(|place| texts[place].first()).map_or(&[][..], Vec::as_slice)
        };
        let mut contract = Contract::default();
        for (tag, text) in tags.iter().zip(&texts) {
            let parameters = tag.names.iter().zip(&types).enumerate().map(|(index, (name, ty))| Parameter {
                name,
                term: Term::new(Expr::Argument(index), ty.clone()),
                description: description(index),
            });
            let scope = Scope { program, class, method, parameters: parameters.collect(), steps: Cell::new(0) };
            let comment = tag.text.replace('`', "");
            match &tag.topic {
                Topic::Parameter(index) => {
                    let condition = english::requirement(&scope, text, &scope.parameters[*index].term).necessary();
                    contract.parameters.push(ParamTag { index: *index, comment, condition });
                }
                Topic::Return => contract.returns = Some(ReturnTag { comment, cases: english::outcome(&scope, text) }),
                Topic::Throws(exception) => {
                    let is_exception = program.is_subclass(exception, &ClassName::new("java.lang.Throwable"))
                        && can_name(program, exception, class.name.package());
                    let cause = if is_exception { english::cause(&scope, text) } else { Expr::Unknown };
                    let (is_complete, guard) = (cause.is_complete(), cause.sufficient());
                    contract.throws.push(ThrowsTag { exception: exception.clone(), comment, guard, is_complete });
                }
            }
        }
        contract.parameters.sort_by_key(|tag| tag.index);
        contract
    }

    /// The conditions of the translated tags.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        let cases = self.returns.iter().flat_map(|tag| &tag.cases);
        (self.parameters.iter().filter_map(|tag| tag.condition.as_ref()))
            .chain(self.throws.iter().filter_map(|tag| tag.guard.as_ref()))
            .chain(cases.flat_map(|case| [&case.guard, &case.property]))
    }
}

impl ParamTag {
    /// `names` are those of all parameters.
    pub fn sentence(&self, names: &[String]) -> String {
        format!("@param {} {}", names[self.index], self.comment)
    }
}

impl ReturnTag {
    pub fn sentence(&self) -> String {
        format!("@return {}", self.comment)
    }

    /// Tells the cases apart, where there are several.
    pub fn case_sentence(&self, index: usize) -> String {
        if self.cases.len() > 1 { format!("{} (case {})", self.sentence(), index + 1) } else { self.sentence() }
    }
}

impl ThrowsTag {
    pub fn sentence(&self) -> String {
        format!("@throws {} {}", self.exception.local().replace('$', "."), self.comment)
    }

    /// Whether it says what happens when that parameter is illegal, which makes such a call a fair one.
    pub fn overrules(&self, precondition: &ParamTag) -> bool {
        self.guard.as_ref().is_some_and(|guard| guard.mentions(&Expr::Argument(precondition.index)))
    }
}
