//! Decides which arguments need a cast for the compiler to pick the member that the search called.

use crate::generate::catalog::{Catalog, Op};
use crate::model::{Method, Primitive, Type};

/// An argument's erased static type; None for `null`.
pub type Argument = Option<Type>;

pub struct Overloads<'a> {
    catalog: &'a Catalog<'a>,
    own: Vec<Type>,
    /// Erased parameters, and whether the last is variable.
    rivals: Vec<(Vec<Type>, bool)>,
}

impl<'a> Overloads<'a> {
    pub fn of(catalog: &'a Catalog<'a>, op: &Op) -> Overloads<'a> {
        let erased = |method: &Method| method.erased_parameters(&op.class.type_parameters);
        let rivals = catalog.overloads(op).iter().map(|rival| (erased(rival), rival.is_varargs)).collect();
        Overloads { catalog, own: op.method().map(erased).unwrap_or_default(), rivals }
    }

    pub fn needs_cast(&self, arguments: &[Argument], index: usize) -> bool {
        let needs_boxing = !self.accepts(&self.own, arguments, false);
        let competes = |rival: &&Vec<Type>| {
            let loses = self.own.iter().zip(*rival).all(|(own, theirs)| self.converts(own, theirs, false));
            self.accepts(rival, arguments, needs_boxing)
                && !(loses && (!needs_boxing || !self.accepts(rival, arguments, false)))
        };
        let competitors: Vec<_> = self.rivals.iter().map(|(parameters, _)| parameters).filter(competes).collect();
        let is_boxed = matches!(arguments[index], Some(Type::Primitive(_))) && !competitors.is_empty();
        let differs = competitors.iter().any(|rival| rival[index] != self.own[index]);
        arguments[index].as_ref() != Some(&self.own[index]) && (is_boxed || differs)
    }

    /// Whether the elements of a variable-arity call can be written without their array.
    pub fn can_spread(&self, arguments: &[Argument]) -> bool {
        let is_array_itself = self.accepts(&self.own, arguments, true);
        let takes = |(parameters, is_variable): &(Vec<Type>, bool)| match parameters.split_last() {
            Some((Type::Array(element), fixed)) if *is_variable => {
                let spread = fixed.iter().chain(std::iter::repeat(&**element)).take(arguments.len().max(fixed.len()));
                self.accepts(&spread.cloned().collect::<Vec<_>>(), arguments, true)
                    || self.accepts(parameters, arguments, true)
            }
            _ => self.accepts(parameters, arguments, true),
        };
        !is_array_itself && !self.rivals.iter().any(takes)
    }

    fn accepts(&self, parameters: &[Type], arguments: &[Argument], with_boxing: bool) -> bool {
        let fits = |(parameter, argument): (&Type, &Argument)| match argument {
            None => !matches!(parameter, Type::Primitive(_)),
            Some(argument) => self.converts(argument, parameter, with_boxing),
        };
        parameters.len() == arguments.len() && parameters.iter().zip(arguments).all(fits)
    }

    fn converts(&self, from: &Type, to: &Type, with_boxing: bool) -> bool {
        match (from, to) {
            (Type::Primitive(from), Type::Primitive(to)) => widens(*from, *to),
            (Type::Primitive(from), _) => {
                with_boxing && self.catalog.program.is_assignable(&Type::named(from.wrapper()), to)
            }
            (_, Type::Primitive(to)) => {
                with_boxing && self.catalog.ty(from).primitive().is_some_and(|from| widens(from, *to))
            }
            _ => self.catalog.program.is_assignable(from, to),
        }
    }
}

fn widens(from: Primitive, to: Primitive) -> bool {
    from == to || from != Primitive::Boolean && from < to && (from != Primitive::Char || to >= Primitive::Int)
}
