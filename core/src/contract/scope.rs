//! The typed names that a member's comment may speak of, and that code in its package may use.

use std::cell::Cell;

use heck::ToUpperCamelCase;

use super::english::Token;
use super::term::{BOOLEAN, INT, STRING, Term};
use super::{Expr, Relation};
use crate::model::{Access, Class, ClassKind, ClassName, Method, Nesting, Origin, Program, Type};

const MOST_STEPS: u32 = 5000;
const QUERY_PREFIXES: [&str; 7] = ["is", "has", "can", "get", "contains", "startsWith", "endsWith"];
const QUERY_NAMES: [&str; 9] =
    ["size", "length", "count", "capacity", "remaining", "exists", "equals", "signum", "compareTo"];
/// Spelled like queries, but they advance, create or fill something.
const NOT_QUERIES: [&str; 6] = ["Next", "More", "And", "OrCreate", "Stream", "Connection"];

pub struct Scope<'a> {
    pub program: &'a Program,
    pub class: &'a Class,
    pub method: &'a Method,
    pub parameters: Vec<Parameter<'a>>,
    /// How many phrases have been tried.
    pub steps: Cell<u32>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    pub term: Term,
    /// The first sentence of its `@param` tag.
    pub description: &'a [Token],
}

impl Scope<'_> {
    /// Phrases nest, so a tangled sentence has too many readings to try. `None` once it is given up.
    pub fn step(&self) -> Option<()> {
        self.steps.set(self.steps.get() + 1);
        (self.steps.get() < MOST_STEPS).then_some(())
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter<'_>> {
        self.parameters.iter().find(|parameter| *parameter.name == *name)
    }

    pub fn receiver(&self) -> Option<Term> {
        let exists = !self.method.is_static && !self.method.is_constructor();
        exists.then(|| Term::new(Expr::Receiver, Type::Class(self.class.name.clone(), Vec::new())))
    }

    pub fn result(&self) -> Term {
        Term::new(Expr::Result, erased_result(self.class, self.method))
    }

    pub fn is_a(&self, term: &Term, class: &str) -> bool {
        term.ty.class_name().is_some_and(|name| self.program.is_subclass(name, &ClassName::new(class)))
    }

    pub fn class_named(&self, name: &str) -> Option<ClassName> {
        let is_capitalised = name.rsplit('.').next()?.starts_with(char::is_uppercase);
        let class = is_capitalised.then(|| self.program.resolve_name(self.class, name))??;
        can_name(self.program, &class, self.class.name.package()).then_some(class)
    }

    /// A static final field of `owner` or, without one, of the classes around the member.
    pub fn constant(&self, owner: Option<&ClassName>, name: &str) -> Option<Term> {
        let owners = owner.map_or_else(|| self.program.outwards(&self.class.name), |owner| vec![owner.clone()]);
        owners.iter().find_map(|owner| {
            self.program.ancestors(owner).iter().find_map(|declaring| {
                let class = self.program.class(declaring)?;
                let field = class.fields.iter().find(|field| *field.name == *name)?;
                let term = Term::new(Expr::Constant(owner.clone(), field.name.clone()), field.ty.erasure(&[]));
                (field.is_static && field.is_final && self.can_use(&class, field.access)).then_some(term)
            })
        })
    }

    /// A call of the one method of this name that takes the arguments, if it only reads.
    pub fn query(&self, target: &Term, name: &str, arguments: &[Term]) -> Option<Term> {
        let is_circular = target.expr == Expr::Receiver && *self.method.name == *name;
        if is_circular || !can_name(self.program, target.ty.class_name()?, self.class.name.package()) {
            return None;
        }
        let takes_arguments = |class: &Class, method: &Method| {
            let parameters = method.erased_parameters(&class.type_parameters);
            parameters.len() == arguments.len()
                && arguments.iter().zip(&parameters).all(|(argument, ty)| self.program.is_assignable(&argument.ty, ty))
        };
        let ancestors = self.program.ancestors(target.ty.class_name()?);
        let (class, method) = ancestors.iter().filter_map(|name| self.program.class(name)).find_map(|class| {
            let method = class.methods.iter().find(|one| *one.name == *name && takes_arguments(&class, one))?.clone();
            Some((class, method))
        })?;
        let is_usable = !method.is_static && method.throws.is_empty() && self.can_use(&class, method.access);
        let arguments = arguments.iter().map(|argument| argument.expr.clone()).collect();
        let call = Expr::Query(Box::new(target.expr.clone()), method.name.clone(), arguments);
        (is_usable && self.only_reads(&class, &method)).then(|| Term::new(call, erased_result(&class, &method)))
    }

    pub fn only_reads(&self, class: &Class, method: &Method) -> bool {
        let name = &*method.name;
        let has_prefix =
            |prefix: &&str| name.strip_prefix(prefix).is_some_and(|rest| !rest.starts_with(char::is_lowercase));
        let is_accessor = (class.origin == Origin::Project || class.kind == ClassKind::Record)
            && class.fields.iter().any(|field| *field.name == *name && field.ty == method.returns);
        // An iterable that is no collection is counted by walking it, which may use it up or never end.
        let is = |other: &str| self.program.is_subclass(&class.name, &ClassName::new(other));
        let walks = name == "size" && is("java.lang.Iterable") && !is("java.util.Collection") && !self.has_count(class);
        method.returns != Type::Void
            && (QUERY_PREFIXES.iter().any(has_prefix) || QUERY_NAMES.contains(&name) || is_accessor)
            && !NOT_QUERIES.iter().any(|word| name.contains(word))
            && !walks
            && self.program.declaration(class, method).is_none_or(|declaration| !declaration.assigns_fields)
    }

    /// Whether it keeps its elements, or their number, in a field of its own.
    fn has_count(&self, class: &Class) -> bool {
        let stores = |ty: &Type| {
            matches!(ty, Type::Array(_) | &INT)
                || self.is_a(&Term::new(Expr::Unknown, ty.clone()), "java.util.Collection")
        };
        class.fields.iter().any(|field| !field.is_static && stores(&field.ty))
    }

    fn can_use(&self, declaring: &Class, access: Access) -> bool {
        is_accessible(declaring, access, self.class.name.package())
    }

    /// The length of an array or a text, or the size of anything else.
    pub fn measure(&self, term: &Term) -> Option<Term> {
        if matches!(term.ty, Type::Array(_)) {
            return Some(Term::new(Expr::Length(Box::new(term.expr.clone())), INT));
        }
        let names = ["size", "length", "getSize", "getLength"];
        names.iter().filter_map(|name| self.query(term, name, &[])).find(|measure| measure.number().is_some())
    }

    pub fn is_empty(&self, term: &Term) -> Option<Expr> {
        // `CharSequence` has `isEmpty` only from Java 15.
        let direct =
            self.test(term, "isEmpty").filter(|_| !self.is_a(term, "java.lang.CharSequence") || term.ty.is(STRING));
        direct.or_else(|| self.measure(term)?.compare(Relation::Equal, &Term::integer(0)))
    }

    pub fn test(&self, term: &Term, name: &str) -> Option<Expr> {
        self.query(term, name, &[]).filter(|answer| answer.ty == BOOLEAN).map(|answer| answer.expr)
    }

    /// `words` are those of a getter's name: `maximum size`.
    pub fn property(&self, term: &Term, words: &str) -> Option<Term> {
        let name = words.to_upper_camel_case();
        let mut letters = name.chars();
        let bare: String = letters.next()?.to_lowercase().chain(letters).collect();
        let is_measure =
            matches!(words, "length" | "size") || words == "dimension" && matches!(term.ty, Type::Array(_));
        let getter = self.query(term, &format!("get{name}"), &[]).or_else(|| self.query(term, &bare, &[]));
        getter.or_else(|| self.measure(term).filter(|_| is_measure))
    }
}

pub fn erased_result(class: &Class, method: &Method) -> Type {
    method.returns.erasure(&[&method.type_parameters[..], &class.type_parameters].concat())
}

/// Whether code in `package` can write the class's name.
pub fn can_name(program: &Program, class: &ClassName, package: &str) -> bool {
    program.outwards(class).iter().all(|name| {
        program.class(name).is_some_and(|class| {
            !matches!(class.nesting, Nesting::Local { .. }) && is_accessible(&class, class.access, package)
        })
    })
}

fn is_accessible(declaring: &Class, access: Access, package: &str) -> bool {
    access == Access::Public || access != Access::Private && declaring.name.package() == package
}
