//! The elements of arrays, collections and maps as the subject of a clause.

use itertools::Itertools;

use super::predicate::VERBS;
use super::subject::Referent;
use super::tokens::Token;
use super::words::{PREPOSITIONS, Words};
use super::{Reader, naming};
use crate::contract::Expr;
use crate::contract::term::Term;
use crate::model::{Primitive, Type};

pub const ELEMENTS: &str = "elements|element|entries|entry|items|item|members|member|values|value|characters|character|\
                            chars|bytes|byte|components|component";

impl Reader<'_> {
    /// "any of the iterators", "any element", "any array element".
    pub fn elements_of_named_container(&self, noun: &[Token]) -> Option<Vec<Referent>> {
        let (last, start) = noun.split_last()?;
        let plural = [start, &[Token { lower: format!("{}s", last.lower), ..last.clone() }]].concat();
        let container = self.value(noun).or_else(|| self.value(&plural));
        if let Some(elements) = container.and_then(|container| self.elements(&container, &[])) {
            return Some(elements);
        }
        let owner = naming::bare(noun.before(ELEMENTS)?);
        let noun = std::slice::from_ref(last);
        if owner.is_empty() {
            let containers = self.scope.parameters.iter().filter_map(|parameter| self.elements(&parameter.term, noun));
            return containers.exactly_one().ok().filter(|_| last.is("element|elements"));
        }
        self.elements(&self.value(owner)?, noun)
    }

    /// `noun` is what the comment calls the elements.
    pub fn elements(&self, container: &Term, noun: &[Token]) -> Option<Vec<Referent>> {
        if noun.len() > 3 || noun.have(PREPOSITIONS) || noun.have(VERBS) {
            return None;
        }
        if self.scope.is_a(container, "java.util.Map") {
            let view = |noun: &[Token]| {
                let view = self.map_view(container, noun)?;
                let query = Expr::Query(Box::new(container.expr.clone()), view.into(), Vec::new());
                Some(Referent::Elements(Term::new(query, Type::named("java.util.Collection"))))
            };
            return noun.pieces("or").into_iter().map(view).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
        }
        let can_stream = match &container.ty {
            Type::Array(element) => match **element {
                Type::Primitive(primitive) => matches!(primitive, Primitive::Int | Primitive::Long | Primitive::Double),
                _ => true,
            },
            _ => self.scope.is_a(container, "java.util.Collection"),
        };
        (can_stream && noun.len() <= 1).then(|| vec![Referent::Elements(container.clone())])
    }

    /// By the words "key" and "value", or by the map's type arguments.
    fn map_view(&self, map: &Term, noun: &[Token]) -> Option<&'static str> {
        let arguments = match map.expr {
            Expr::Argument(index) => self.scope.method.parameters[index].arguments(),
            _ => &[],
        };
        let is_argument = |index: usize| {
            let bound = arguments.get(index).map(|argument| argument.clone().upper_bound());
            bound.as_ref().and_then(Type::class_name).is_some_and(|class| class.local().to_lowercase() == noun.lower())
        };
        match (noun.are("key|keys") || is_argument(0), noun.are("value|values") || is_argument(1)) {
            (true, false) => Some("keySet"),
            (false, true) => Some("values"),
            _ => None,
        }
    }
}
