//! Sequences as bytes. Types and members are defined once for a worker, then named by number.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Probe;
use crate::generate::catalog::{Mocking, Op, OpKind};
use crate::generate::sequence::{Literal, Standing, Value};
use crate::model::Type;
use crate::worker::Encoder;

/// The agent's `Tag`. Primitives lie between null and strings, in the order of `Primitive`.
pub mod tag {
    pub const NULL: u8 = 0;
    pub const STRING: u8 = 9;
    pub const CLASS: u8 = 10;
    pub const VARIABLE: u8 = 11;
    pub const ARRAY: u8 = 12;
    pub const COLLECTION: u8 = 13;
    pub const CALL: u8 = 14;
    pub const RETURN_VALUE: u8 = 15;
    pub const ARGUMENT: u8 = 16;
    pub const RETURN_EQUALS: u8 = 17;
    pub const REPEAT: u8 = 18;
    pub const ENUM: u8 = 19;
    pub const LIST: u8 = 20;
    pub const SET: u8 = 21;
    pub const MAP: u8 = 22;
    pub const OPTIONAL: u8 = 23;
    pub const SIZED: u8 = 24;
    pub const PRINTED: u8 = 25;
    pub const OBJECT: u8 = 26;
    pub const LINES: u8 = 27;
    pub const RECORD: u8 = 28;
    pub const PARSED: u8 = 29;
    pub const CALLS: u8 = 30;
    pub const FORMAT: u8 = 31;
}

#[derive(Default)]
pub struct Names {
    types: FxHashMap<Type, usize>,
    members: FxHashMap<usize, usize>,
}

impl Names {
    pub fn encode(&mut self, batch: &[Probe], out: &mut Encoder) {
        self.define(batch, out);
        out.count(batch.len());
        for Probe { sequence, looks, goals } in batch {
            out.u8(sequence.len() as u8);
            for statement in &sequence.statements {
                self.value(&statement.value, out.u8(statement.var));
            }
            out.u8(looks.len() as u8);
            looks.iter().for_each(|look| self.value(look, out));
            goals.iter().fold(out.count(goals.len()), |out, goal| out.count(*goal));
            let is_plausible = sequence.is_plausible();
            out.bool(sequence.standing() == Standing::Forbidden)
                .bool(is_plausible)
                .bool(is_plausible && sequence.is_free_of_indexes());
        }
    }

    fn define(&mut self, batch: &[Probe], out: &mut Encoder) {
        let mut types: Vec<String> = Vec::new();
        let mut members: Vec<&Rc<Op>> = Vec::new();
        for whole in
            batch.iter().flat_map(|probe| probe.sequence.statements.iter().map(|one| &one.value).chain(&probe.looks))
        {
            whole.visit(&mut |value| {
                let ty: &Type = match value {
                    Value::Class(ty) => ty,
                    Value::Array(ty, _) => ty,
                    Value::Call(op, _) | Value::Container(op, _) if !self.members.contains_key(&op.id) => {
                        self.members.insert(op.id, self.members.len());
                        return members.push(op);
                    }
                    _ => return,
                };
                if !self.types.contains_key(ty) {
                    self.types.insert(ty.clone(), self.types.len());
                    types.push(descriptor(ty));
                }
            });
        }
        out.strings(&types).count(members.len());
        for op in members {
            let (kind, details) = kind_and_details(op);
            out.count(op.id).u8(kind).string(op.class.name.as_str()).string(&op.name).string(&op.descriptor);
            super::contracts::encode(op, out.strings(&details).u8(op.size()));
        }
    }

    fn value(&self, value: &Value, out: &mut Encoder) {
        match value {
            Value::Null => out.u8(tag::NULL),
            Value::Literal(Literal::Integer(primitive, value)) => out.u8(1 + *primitive as u8).i64(*value),
            Value::Literal(Literal::Real(primitive, value)) => out.u8(1 + *primitive as u8).f64(*value),
            Value::Literal(Literal::Text(text)) => out.u8(tag::STRING).string(text),
            Value::Class(ty) => out.u8(tag::CLASS).count(self.types[ty]),
            Value::Var(var) => out.u8(tag::VARIABLE).u8(*var),
            Value::Array(ty, items) => out.u8(tag::ARRAY).count(self.types[&**ty]).u8(items.len() as u8),
            Value::Container(op, items) => {
                out.u8(tag::COLLECTION).u8(tag::CALL).count(self.members[&op.id]).bool(false).u8(0);
                out.u8(items.len() as u8)
            }
            Value::Call(op, inputs) => return self.call(op, inputs, out),
            Value::Argument(index) => out.u8(tag::ARGUMENT).u8(*index),
            Value::Equals(..) => out.u8(tag::RETURN_EQUALS),
            Value::Repeat(..) => out.u8(tag::REPEAT),
        };
        value.parts().iter().for_each(|part| self.value(part, out));
    }

    fn call(&self, op: &Op, inputs: &[Value], out: &mut Encoder) {
        let (receiver, arguments) = inputs.split_at(usize::from(op.has_receiver() && op.kind != OpKind::New));
        out.u8(tag::CALL).count(self.members[&op.id]).bool(!receiver.is_empty());
        receiver.iter().for_each(|receiver| self.value(receiver, out));
        out.u8(arguments.len() as u8);
        for (index, argument) in arguments.iter().enumerate() {
            if index < op.stubbed.len() && !matches!(argument, Value::Equals(..)) {
                out.u8(tag::RETURN_VALUE);
            }
            self.value(argument, out);
        }
    }
}

/// As the agent's `Member` has them.
fn kind_and_details(op: &Op) -> (u8, Vec<String>) {
    match op.kind {
        OpKind::New | OpKind::Container => (0, Vec::new()),
        OpKind::Static | OpKind::Instance => (1, Vec::new()),
        OpKind::Constant | OpKind::Read => (2, Vec::new()),
        OpKind::Stub => {
            (3, op.stubbed.iter().map(|one| format!("{}{}", one.method.name, one.method.descriptor)).collect())
        }
        OpKind::Assign => (4, Vec::new()),
        OpKind::FirstElement => (5, Vec::new()),
        OpKind::Injected => (6, op.injected.clone()),
        OpKind::Scratch => (7, Vec::new()),
        OpKind::Mock => (8, Vec::new()),
        OpKind::OnMock(Mocking::Returns) => (9, Vec::new()),
        OpKind::OnMock(Mocking::Echoes(argument)) => (10, vec![argument.to_string()]),
        OpKind::OnMock(Mocking::Throws) => (11, Vec::new()),
        OpKind::OnMock(Mocking::Calls) => (12, Vec::new()),
        OpKind::OnMock(Mocking::Captured(argument)) => (13, vec![argument.to_string()]),
    }
}

/// As `Class.forName` wants it after a `[`.
fn descriptor(ty: &Type) -> String {
    match ty {
        Type::Primitive(primitive) => "ZCBSIJFD"[*primitive as usize..][..1].to_owned(),
        Type::Array(element) => format!("[{}", descriptor(element)),
        Type::Class(name, _) => format!("L{name};"),
        _ => "V".to_owned(),
    }
}
