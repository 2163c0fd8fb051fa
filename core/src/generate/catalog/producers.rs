//! The ways to get a value of a type, weighted by how readily a person would choose each.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::ground::PLAIN;
use super::mocks::has_role;
use super::{Catalog, Op, OpKind, Ty, Weighted};
use crate::model::{Class, ClassKind, ClassName, Nesting, Origin, Primitive, Type, Wildcard};

const MAX_SUBTYPES: usize = 24;
const MAX_IN_A_GROUP: usize = 60;
const OBJECT: &str = "java.lang.Object";

#[derive(Debug, Clone)]
pub enum Producer {
    Primitive(Primitive),
    Text,
    Class(Type),
    /// With its element type.
    Array(Ty),
    Op(Rc<Op>),
    /// Any value of a narrower type.
    Narrower(Ty),
}

/// Groups of producers, each with a weight that its members share.
#[derive(Default)]
pub struct Groups(Vec<(Producer, f32)>);

impl Groups {
    pub fn add(&mut self, weight: f32, members: impl IntoIterator<Item = Producer>) {
        let members: Vec<_> = members.into_iter().take(MAX_IN_A_GROUP).collect();
        let each = weight / members.len() as f32;
        self.0.extend(members.into_iter().map(|member| (member, each)));
    }

    /// Each gets a fraction of the weight of the one before.
    pub fn add_ranked(&mut self, weight: f32, members: impl IntoIterator<Item = Producer>) {
        self.0.extend(members.into_iter().zip(1..).map(|(member, rank)| (member, weight / (rank * rank) as f32)));
    }
}

impl Catalog<'_> {
    pub fn producers(&self, ty: &Ty) -> Weighted<Producer> {
        Self::cached(&self.producers, ty, || {
            let is_mock = self.class_of(ty).is_some_and(|class| self.must_mock(&class));
            if let Some(mock) = self.mock_op(ty, "").filter(|_| is_mock) {
                return vec![(Producer::Op(mock), 1.0)];
            }
            let mut groups = Groups(self.own_producers(ty));
            let all = groups.0.iter().map(|(_, weight)| weight).sum::<f32>().max(1.0);
            groups.add(all / 2.0, self.factories_for(ty).into_iter().map(Producer::Op));
            groups.0
        })
    }

    /// The user's factories give what they declare; helpers that were only found, just the project's own types.
    fn factories_for(&self, wanted: &Ty) -> Vec<Rc<Op>> {
        let mut ops = Vec::new();
        for (class, is_named) in self.supplies.factories.iter().filter(|_| !wanted.is(OBJECT)) {
            let statics = class.methods.iter().positions(|method| method.is_static);
            let calls = statics.filter_map(|index| self.member_op(class, index, Some(wanted), PLAIN));
            let constants = class.fields.iter().filter_map(|field| self.constant_op(class, field, wanted));
            let fits = |op: &Rc<Op>| {
                self.is_assignable(&op.result, wanted) && (*is_named || self.supplies.is_projects(&op.result))
            };
            ops.extend(calls.chain(constants).filter(fits));
        }
        ops
    }

    fn own_producers(&self, ty: &Ty) -> Vec<(Producer, f32)> {
        match (&**ty, ty.primitive()) {
            (_, Some(primitive)) => vec![(Producer::Primitive(primitive), 1.0)],
            (Type::Array(element), _) => vec![(Producer::Array(self.ty(element)), 1.0)],
            _ if ty.is("java.lang.String") => vec![(Producer::Text, 1.0)],
            _ if ty.is("java.lang.Class") => self.class_literals(ty),
            _ if ty.is(OBJECT) => self.any_object(),
            _ => self.class_of(ty).map(|class| self.instances(&class, ty)).unwrap_or_default(),
        }
    }

    fn instances(&self, class: &Arc<Class>, wanted: &Ty) -> Vec<(Producer, f32)> {
        let mut groups = Groups::default();
        let is_jdk = class.origin == Origin::Jdk;
        if is_jdk {
            self.add_jdk(&mut groups, class, wanted);
        } else {
            let own = self.sources_of(class, wanted);
            let (methods, direct): (Vec<_>, Vec<_>) = own.into_iter().partition(|op| op.kind == OpKind::Instance);
            let (builders, getters): (Vec<_>, Vec<_>) = methods.into_iter().partition(|op| is_builder(op, class));
            let (constants, calls): (Vec<_>, Vec<_>) = direct.into_iter().partition(|op| op.kind == OpKind::Constant);
            let (mut new, factories): (Vec<_>, Vec<_>) = calls.into_iter().partition(|op| op.kind == OpKind::New);
            // A hidden constructor beside a builder is the builder's.
            let is_foreign_built = !builders.is_empty() && !self.is_in_family(&class.name)
                || self.built_by(class).is_some() && !factories.is_empty();
            new.retain(|op| !is_foreign_built || op.method().is_none_or(|one| one.access >= class.access));
            for (weight, ops) in [(12.0, new), (6.0, factories), (6.0, constants), (10.0, builders), (2.0, getters)] {
                groups.add(weight, ops.into_iter().map(Producer::Op));
            }
        }
        let has_own = !groups.0.is_empty();
        let subtypes = self.nearest_subtypes(class);
        let narrower = subtypes.iter().flat_map(|subtype| {
            let ops = self.sources_of(subtype, wanted).into_iter();
            ops.filter(|op| op.kind != OpKind::Instance || is_builder(op, subtype)).take(4)
        });
        groups.add(if class.is_abstract && !(is_jdk && has_own) { 10.0 } else { 2.0 }, narrower.map(Producer::Op));
        if !is_jdk || !has_own || wanted.is("java.util.Comparator") {
            let stubs = self.stubs_of(class, wanted).unwrap_or_default();
            let is_lambda = class.kind == ClassKind::Interface && stubs.iter().any(|stub| stub.stubbed.len() == 1);
            // A mock stands in for what has nothing real, and says less than a lambda does.
            let mock = self.mock_op(wanted, "").filter(|_| !is_lambda && (groups.0.is_empty() || has_role(class)));
            groups.add(10.0, mock.map_or(stubs, |mock| vec![mock]).into_iter().map(Producer::Op));
        }
        groups.0
    }

    /// Those that the target's code names, or that share its package, come first.
    fn nearest_subtypes(&self, class: &Class) -> Vec<Arc<Class>> {
        let subtypes = self.program.subtypes(&class.name).into_iter().filter_map(|name| self.program.class(&name));
        let remoteness = |one: &Arc<Class>| {
            let is_named = self.is_in_family(&one.name) || self.neighbours.contains(&one.name);
            (!is_named, one.name.package() != self.target.name.package(), one.methods.len())
        };
        subtypes.filter(|one| self.can_name_class(one)).sorted_by_key(remoteness).take(MAX_SUBTYPES).collect()
    }

    /// The constructors of `class`, and the methods and constants of its type, that give a `wanted`.
    fn sources_of(&self, class: &Arc<Class>, wanted: &Type) -> Vec<Rc<Op>> {
        let builder = self.program.class(&ClassName::new(&format!("{}$Builder", class.name)));
        let elsewhere = self.supplies.returning.get(&class.name).into_iter().flatten();
        let holders = [class].into_iter().chain(&builder).chain(elsewhere).unique_by(|holder| &holder.name);
        let mut ops = Vec::new();
        for holder in holders.take(MAX_IN_A_GROUP) {
            let is_own = holder.name == class.name;
            for (index, method) in holder.methods.iter().enumerate() {
                let is_enums_own = &*method.name == "valueOf"
                    && self.program.is_subclass(&holder.name, &ClassName::new("java.lang.Enum"));
                let gives =
                    if method.is_constructor() { is_own } else { method.returns.class_name() == Some(&class.name) };
                if gives
                    && !is_enums_own
                    && (method.is_static || method.is_constructor() || !self.is_collaborator(holder))
                {
                    ops.extend(self.member_op(holder, index, Some(wanted), PLAIN));
                }
            }
            let constants = holder.fields.iter().filter(|field| field.ty.class_name() == Some(&class.name));
            ops.extend(constants.filter_map(|field| self.constant_op(holder, field, wanted)));
        }
        ops
    }

    /// Code that takes any object tends to test for the classes that it names.
    fn any_object(&self) -> Vec<(Producer, f32)> {
        let narrower = |ty: Type| Producer::Narrower(self.ty(&ty));
        let mut groups = Groups::default();
        groups.add_ranked(20.0, [PLAIN, "java.lang.Integer"].map(Type::named).map(narrower));
        groups.add(1.0, Primitive::ALL.map(Producer::Primitive));
        groups.add(1.0, self.jdk_op(OBJECT, "<init>", "", None).map(Producer::Op));
        let elements = [Type::named(OBJECT), Type::named(PLAIN)].into_iter().chain(Primitive::ALL.map(Type::Primitive));
        groups.add(1.0, elements.map(|element| Producer::Array(self.ty(&element))));
        groups.add(
            6.0,
            self.named_classes()
                .filter_map(|class| self.ground_class(&class, Vec::new(), PLAIN))
                .map(|(ty, _)| narrower(ty)),
        );
        groups.0
    }

    fn named_classes(&self) -> impl Iterator<Item = Arc<Class>> {
        let names = [&self.target.name].into_iter().chain(&self.neighbours).unique();
        let classes = names.filter_map(|name| self.program.class(name));
        classes.filter(|class| self.can_name_class(class) && class.name.as_str() != OBJECT)
    }

    fn class_literals(&self, wanted: &Type) -> Vec<(Producer, f32)> {
        let bound = match wanted {
            Type::Class(_, arguments) => arguments.first(),
            _ => None,
        };
        let bound = match bound {
            Some(Type::Wildcard(Wildcard::Extends(bound))) => self.class_of(bound),
            other => other.and_then(|exact| self.class_of(exact)),
        };
        let subtypes = bound.iter().flat_map(|bound| self.nearest_subtypes(bound));
        let classes = bound.clone().into_iter().chain(subtypes).chain(self.named_classes());
        let common = [PLAIN, OBJECT, "java.lang.Integer", "java.util.List", "java.time.DayOfWeek"].map(Type::named);
        let rare = Primitive::ALL.into_iter().flat_map(|one| [Type::Primitive(one), Type::named(one.wrapper())]);
        let rare = rare.chain([Type::Void, Type::named("java.lang.Void"), Type::Array(Box::new(Type::named(PLAIN)))]);
        let fits = |ty: &Type| self.program.is_assignable(&class_literal_type(ty), wanted);
        let mut groups = Groups::default();
        groups.add(2.0, common.into_iter().filter(fits).map(Producer::Class));
        groups.add(1.0, rare.filter(fits).map(Producer::Class));
        groups.add(2.0, classes.map(|class| Type::named(class.name.as_str())).filter(fits).map(Producer::Class));
        groups.0
    }
}

fn class_literal_type(ty: &Type) -> Type {
    let argument = match ty {
        Type::Primitive(primitive) => Type::named(primitive.wrapper()),
        Type::Void => Type::named("java.lang.Void"),
        other => other.clone(),
    };
    Type::Class(ClassName::new("java.lang.Class"), vec![argument])
}

fn is_builder(op: &Op, built: &Class) -> bool {
    let is_nested = matches!(&op.class.nesting, Nesting::Member { outer, .. } if *outer == built.name);
    op.inputs.len() == 1 && (is_nested || op.class.name.as_str().ends_with("Builder"))
}
