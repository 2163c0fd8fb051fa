//! The expressions through which a test could look at what its act did.

use std::rc::Rc;

use itertools::Itertools;

use crate::generate::catalog::{Catalog, Op, Ty};
use crate::generate::sequence::{Sequence, Value, Var};
use crate::model::{ClassKind, ClassName, Origin};

const MAX_A_SUBJECT: usize = 50;
const MAX_SUBJECTS: usize = 4;

const QUERY_PREFIXES: &[&str] =
    &["get", "is", "has", "can", "contains", "size", "length", "count", "num", "to", "as", "peek", "available"];
const FINISHERS: &[&str] = &["build", "create", "get"];

/// For JDK objects that cannot be compared whole.
const JDK_QUERIES: &[(&str, &str)] = &[
    ("java.io.ByteArrayOutputStream", "toByteArray"),
    ("java.io.InputStream", "read"),
    ("java.io.Reader", "read"),
    ("java.lang.Throwable", "getMessage"),
    ("java.nio.Buffer", "position"),
    ("java.text.ParsePosition", "getIndex"),
    ("java.util.Date", "getTime"),
    ("java.util.Locale", "toLanguageTag"),
    ("java.nio.charset.Charset", "name"),
    ("java.util.concurrent.atomic.AtomicInteger", "get"),
    ("java.util.concurrent.atomic.AtomicLong", "get"),
    ("java.util.stream.Stream", "count"),
    ("java.util.stream.IntStream", "toArray"),
];

#[derive(Clone)]
pub struct Observer {
    pub value: Value,
    pub ty: Ty,
    pub subject: Var,
}

/// For the act's result, its receiver and the objects passed to it, directly or wrapped in another.
pub fn of(catalog: &Catalog, sequence: &Sequence) -> Vec<Observer> {
    let act = sequence.act();
    let mut subjects = vec![act.var];
    for statement in sequence.statements.iter().rev() {
        if subjects.contains(&statement.var) {
            statement
                .value
                .visit(&mut |value| subjects.extend(if let Value::Var(var) = value { Some(*var) } else { None }));
        }
    }
    let subjects = subjects.into_iter().unique().filter_map(|var| sequence.definition(var));
    let objects = subjects.filter(|one| one.ty.is_reference() && !one.ty.is_literal()).take(MAX_SUBJECTS);
    let observers = objects.flat_map(|subject| {
        let itself = Value::Var(subject.var);
        let whole = (subject.var != act.var).then(|| (itself.clone(), subject.ty.clone()));
        let calls = queries(catalog, &itself, &subject.ty).into_iter().chain(look_ups(
            catalog,
            &itself,
            &subject.ty,
            &act.value,
        ));
        let all = whole.into_iter().chain(calls).chain(through_finisher(catalog, &itself, &subject.ty));
        all.take(MAX_A_SUBJECT).map(|(value, ty)| Observer { value, ty, subject: subject.var }).collect_vec()
    });
    observers.collect()
}

fn called(op: &Rc<Op>, inputs: Vec<Value>) -> (Value, Ty) {
    (Value::Call(op.clone(), inputs), op.result.clone())
}

fn is_query(op: &Op) -> bool {
    let starts_word =
        |prefix: &&str| op.name.strip_prefix(prefix).is_some_and(|rest| !rest.starts_with(char::is_lowercase));
    let is_accessor = op.class.kind == ClassKind::Record || op.class.fields.iter().any(|field| field.name == op.name);
    let is_plain = !op.name.starts_with("getAnd")
        && &*op.name != "hashCode"
        && op.method().is_some_and(|one| one.type_parameters.is_empty());
    let is_usable = !op.result.is_void()
        && !op.record.is_banned()
        && !op.is_deprecated()
        && op.class.name.as_str() != "java.lang.Object";
    is_plain && is_usable && (is_accessor || QUERY_PREFIXES.iter().any(starts_word))
}

fn queries(catalog: &Catalog, subject: &Value, ty: &Ty) -> Vec<(Value, Ty)> {
    let methods = catalog.methods(ty);
    let own = methods.iter().map(|(op, _)| op.clone()).filter(|op| op.inputs.len() == 1 && is_query(op));
    let is_a =
        |class: &str| ty.class_name().is_some_and(|name| catalog.program.is_subclass(name, &ClassName::new(class)));
    let jdk = JDK_QUERIES
        .iter()
        .filter(|(class, _)| is_a(class))
        .filter_map(|(class, name)| catalog.jdk_op(class, name, "", None));
    own.chain(jdk).unique_by(|op| op.name.clone()).map(|op| called(&op, vec![subject.clone()])).collect()
}

/// After `put(key, value)`, `get(key)`.
fn look_ups(catalog: &Catalog, subject: &Value, ty: &Ty, act: &Value) -> Vec<(Value, Ty)> {
    let Value::Call(act_op, inputs) = act else { return Vec::new() };
    let (first, methods) = (act_op.first_argument(), catalog.methods(ty));
    let is_plain = |value: &Value| matches!(value, Value::Literal(_) | Value::Var(_));
    let fitting =
        methods.iter().map(|(op, _)| op).filter(|op| op.inputs.len() > 1 && is_query(op) && !op.is_same_member(act_op));
    let calls = fitting.filter_map(|op| {
        let (arguments, types) = (inputs.get(first..first + op.inputs.len() - 1)?, &act_op.inputs[first..]);
        let fits = types.iter().zip(&op.inputs[1..]).all(|(given, wanted)| catalog.is_assignable(given, wanted));
        (fits && arguments.iter().all(is_plain))
            .then(|| called(op, [std::slice::from_ref(subject), arguments].concat()))
    });
    calls.take(6).collect()
}

/// A builder shows its state only in what it builds.
fn through_finisher(catalog: &Catalog, subject: &Value, ty: &Ty) -> Vec<(Value, Ty)> {
    let builds =
        |op: &Op| op.result != *ty && catalog.class_of(&op.result).is_some_and(|class| class.origin == Origin::Project);
    let methods = catalog.methods(ty);
    let finishers = methods
        .iter()
        .map(|(op, _)| op)
        .filter(|op| op.inputs.len() == 1 && FINISHERS.contains(&&*op.name) && builds(op));
    let built = finishers.min_by_key(|op| op.is_deprecated()).map(|op| called(op, vec![subject.clone()]));
    built.map(|(value, ty)| queries(catalog, &value, &ty)).unwrap_or_default()
}
