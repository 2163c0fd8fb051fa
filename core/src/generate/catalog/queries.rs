//! The calls through which a test can look into a value without meaning to change it.

use std::rc::Rc;

use itertools::Itertools;

use super::ground::PLAIN;
use super::{Catalog, Op, OpKind, Ty};
use crate::generate::sequence::{Literal, Value};
use crate::model::{ClassKind, Primitive, Type};

const MAX_DIRECT: usize = 50;
const MAX_IN_ALL: usize = 70;
const MAX_OF_A_PART: usize = 8;

const PREFIXES: &[&str] =
    &["get", "is", "has", "can", "contains", "size", "length", "count", "num", "to", "as", "peek", "available"];
const FINISHERS: &[&str] = &["build", "create", "get"];

/// For JDK objects that cannot be compared whole. Those that use up their object come last.
const OF_JDK: &[(&str, &str)] = &[
    ("java.io.ByteArrayOutputStream", "toByteArray"),
    ("java.io.File", "exists"),
    ("java.lang.Throwable", "getMessage"),
    ("java.nio.Buffer", "position"),
    ("java.text.ParsePosition", "getIndex"),
    ("java.util.Date", "getTime"),
    ("java.util.Locale", "toLanguageTag"),
    ("java.util.regex.Pattern", "pattern"),
    ("java.nio.charset.Charset", "name"),
    ("java.util.concurrent.atomic.AtomicInteger", "get"),
    ("java.util.concurrent.atomic.AtomicLong", "get"),
    ("java.util.concurrent.atomic.AtomicBoolean", "get"),
    ("java.util.concurrent.atomic.AtomicReference", "get"),
    ("java.util.OptionalInt", "getAsInt"),
    ("java.util.OptionalLong", "getAsLong"),
    ("java.util.OptionalDouble", "getAsDouble"),
    ("java.io.InputStream", "read"),
    ("java.io.Reader", "read"),
    ("java.util.Iterator", "next"),
    ("java.util.stream.Stream", "toArray"),
    ("java.util.stream.IntStream", "toArray"),
];

/// Calls of which each is made on what the one before gives.
pub type Query = Vec<Rc<Op>>;

pub fn is_query(op: &Op) -> bool {
    let starts_word =
        |prefix: &&str| op.name.strip_prefix(prefix).is_some_and(|rest| !rest.starts_with(char::is_lowercase));
    let is_accessor = op.class.kind == ClassKind::Record || op.class.fields.iter().any(|field| field.name == op.name);
    let is_plain = !op.name.starts_with("getAnd")
        && &*op.name != "hashCode"
        && op.method().is_some_and(|one| one.type_parameters.is_empty());
    let is_usable = !op.result.is_void() && !op.is_deprecated() && op.class.name.as_str() != "java.lang.Object";
    is_plain && is_usable && (is_accessor || PREFIXES.iter().any(starts_word))
}

/// The query as an expression. Where a call takes more, it is the first index or no options.
pub fn applied(query: &Query, subject: Value) -> Value {
    let rest = |ty: &Ty| match ty.element.as_deref() {
        Some(element) => Value::Array(element.clone(), Vec::new()),
        None => Value::Literal(Literal::of(Primitive::Int, 0)),
    };
    query.iter().fold(subject, |inner, op| {
        Value::Call(op.clone(), [inner].into_iter().chain(op.inputs[1..].iter().map(rest)).collect())
    })
}

impl Catalog<'_> {
    /// Its own getters, then those of the objects that it holds or builds.
    pub fn queries(&self, ty: &Ty) -> Rc<[Query]> {
        if let Some(known) = self.queries.borrow().get(&ty.id) {
            return known.clone();
        }
        let direct = self.near_queries(ty, MAX_DIRECT);
        let holds_more = |query: &&Query| {
            let op = &query[query.len() - 1];
            op.result != *ty && !op.name.starts_with("to") && !op.result.is_literal()
        };
        let parts = direct.iter().filter(holds_more).map(|query| (query.clone(), MAX_OF_A_PART));
        let deeper =
            self.finisher(ty).map(|op| (vec![op], MAX_DIRECT)).into_iter().chain(parts).flat_map(|(start, most)| {
                let further = self.near_queries(&start[start.len() - 1].result, most);
                further.into_iter().map(move |rest| [start.clone(), rest].concat())
            });
        let all: Rc<[Query]> = direct.iter().cloned().chain(deeper).take(MAX_IN_ALL).collect();
        self.queries.borrow_mut().insert(ty.id, all.clone());
        all
    }

    /// Those of the value, or of its first element.
    fn near_queries(&self, ty: &Ty, most: usize) -> Vec<Query> {
        let of_first = self.first_element(ty).into_iter().flat_map(|first| {
            let element = &first[first.len() - 1].result;
            let further = if element.is_literal() { Vec::new() } else { self.getters(element) };
            [first.clone()].into_iter().chain(further.into_iter().map(move |op| [first.clone(), vec![op]].concat()))
        });
        self.getters(ty).into_iter().map(|op| vec![op]).chain(self.of_file(ty)).chain(of_first).take(most).collect()
    }

    fn getters(&self, ty: &Ty) -> Vec<Rc<Op>> {
        // An enum's constant, and a JDK container's content, are compared whole.
        let is_whole = self.class_of(ty).is_none_or(|class| {
            let is_container = self.program.is_a(ty, "java.util.Collection") || self.program.is_a(ty, "java.util.Map");
            class.kind == ClassKind::Enum || is_container && !self.supplies.is_projects(ty)
        });
        if is_whole {
            return Vec::new();
        }
        let methods = self.methods(ty);
        let own = methods.iter().map(|(op, _)| op.clone()).filter(|op| op.inputs.len() == 1 && is_query(op));
        let jdk = OF_JDK
            .iter()
            .filter(|(class, _)| self.program.is_a(ty, class))
            .filter_map(|(_, name)| self.op_on(ty, name, ""));
        self.reads(ty).into_iter().chain(own).chain(jdk).unique_by(|op| op.name.clone()).collect()
    }

    fn first_element(&self, ty: &Ty) -> Option<Query> {
        if let Some(element) = ty.element.as_deref() {
            let any_class = self.class_of(&Type::named(PLAIN))?;
            let op =
                Op { inputs: vec![ty.clone()], ..self.blank_op(OpKind::FirstElement, &any_class, "first", element) };
            return element.is_reference().then(|| vec![Rc::new(op)]);
        }
        if self.program.is_a(ty, "java.util.List") {
            return Some(vec![self.op_on(ty, "get", "I")?]);
        }
        if ty.is("java.util.Optional") {
            return Some(vec![self.op_on(ty, "get", "")?]);
        }
        let is_ordered = self.program.is_a(ty, "java.lang.Iterable") && !ty.is("java.nio.file.Path");
        let iterator = is_ordered.then(|| self.op_on(ty, "iterator", ""))??;
        Some(vec![iterator.clone(), self.op_on(&iterator.result, "next", "")?])
    }

    fn of_file(&self, ty: &Ty) -> Vec<Query> {
        let of_path =
            |name, options| self.jdk_op("java.nio.file.Files", name, &format!("Ljava/nio/file/Path;{options}"), None);
        let queries = match ty.class_name().map(|name| name.as_str()) {
            Some("java.io.File") => vec![vec![self.op_on(ty, "toPath", ""), of_path("readAllBytes", "")]],
            Some("java.nio.file.Path") => {
                vec![vec![of_path("exists", "[Ljava/nio/file/LinkOption;")], vec![of_path("readAllBytes", "")]]
            }
            _ => Vec::new(),
        };
        queries.into_iter().filter_map(|query| query.into_iter().collect()).collect()
    }

    /// A builder shows its state only in what it builds.
    fn finisher(&self, ty: &Ty) -> Option<Rc<Op>> {
        let builds = |op: &&Rc<Op>| {
            op.inputs.len() == 1
                && FINISHERS.contains(&&*op.name)
                && op.result != *ty
                && self.supplies.is_projects(&op.result)
        };
        self.methods(ty).iter().map(|(op, _)| op).filter(builds).min_by_key(|op| op.is_deprecated()).cloned()
    }

    /// An instance method by its name and the part of its descriptor between the parentheses.
    pub fn op_on(&self, ty: &Ty, name: &str, parameters: &str) -> Option<Rc<Op>> {
        self.memoised(format!("{} {name}({parameters})", ty.id), || {
            let start = format!("({parameters})");
            let mut members = self.program.methods_of(ty).into_iter();
            let member =
                members.find(|one| &*one.method().name == name && one.method().descriptor.starts_with(&start))?;
            self.bound_op(&member.class, member.index, Some(ty), member.bindings, PLAIN)
        })
    }
}
