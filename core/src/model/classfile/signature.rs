//! Parses generic signatures (JVMS 4.7.9.1), and descriptors, which are signatures without generics.
//!
//! A malformed signature gives `None`: the JVM does not check them, and obfuscators leave broken ones.

use super::class_name;
use crate::model::{OBJECT, Primitive, Type, TypeParameter, Wildcard};

/// Above the 255 dimensions that an array may have.
const MAX_DEPTH: usize = 300;

pub struct MethodSignature {
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Type>,
    pub returns: Type,
    pub throws: Vec<Type>,
}

/// The type parameters and the supertypes.
pub fn class(text: &str) -> Option<(Vec<TypeParameter>, Vec<Type>)> {
    let mut reader = Reader(text);
    let type_parameters = reader.type_parameters()?;
    let mut supertypes = Vec::new();
    while !reader.0.is_empty() {
        supertypes.push(reader.ty(0)?);
    }
    Some((type_parameters, supertypes))
}

pub fn field(text: &str) -> Option<Type> {
    let mut reader = Reader(text);
    reader.ty(0).filter(|_| reader.0.is_empty())
}

pub fn method(text: &str) -> Option<MethodSignature> {
    let mut reader = Reader(text);
    let type_parameters = reader.type_parameters()?;
    reader.0 = reader.0.strip_prefix('(')?;
    let mut parameters = Vec::new();
    while !reader.eat(')') {
        parameters.push(reader.ty(0)?);
    }
    let returns = if reader.eat('V') { Type::Void } else { reader.ty(0)? };
    let mut throws = Vec::new();
    while reader.eat('^') {
        throws.push(reader.ty(0)?);
    }
    reader.0.is_empty().then_some(MethodSignature { type_parameters, parameters, returns, throws })
}

/// Holds what is left to read.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn eat(&mut self, expected: char) -> bool {
        self.0.strip_prefix(expected).map(|rest| self.0 = rest).is_some()
    }

    fn name(&mut self) -> Option<&'a str> {
        let (name, rest) = self.0.split_at(self.0.find([';', '<', '.', ':'])?);
        self.0 = rest;
        (!name.is_empty()).then_some(name)
    }

    fn type_parameters(&mut self) -> Option<Vec<TypeParameter>> {
        let mut parameters = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                let name = self.name()?.into();
                let mut bounds = Vec::new();
                while self.eat(':') {
                    // The class bound is left out where the first bound is an interface.
                    if !self.0.starts_with(':') {
                        bounds.push(self.ty(0)?);
                    }
                }
                // `Object & Comparable` keeps its `Object`, which decides the erasure.
                if matches!(&bounds[..], [only] if only.is(OBJECT)) {
                    bounds.clear();
                }
                parameters.push(TypeParameter { name, bounds });
            }
        }
        Some(parameters)
    }

    fn ty(&mut self, depth: usize) -> Option<Type> {
        let tag = self.0.chars().next().filter(|_| depth < MAX_DEPTH)?;
        self.eat(tag);
        match tag {
            '[' => Some(Type::Array(Box::new(self.ty(depth + 1)?))),
            'T' => self.name().filter(|_| self.eat(';')).map(|name| Type::Variable(name.into())),
            'L' => self.class_type(depth),
            _ => "ZCBSIJFD".find(tag).map(|index| Type::Primitive(Primitive::ALL[index])),
        }
    }

    /// Of `Outer<A>.Inner<B>`, only the inner class's own arguments are kept.
    fn class_type(&mut self, depth: usize) -> Option<Type> {
        let mut name = self.name()?.to_owned();
        let mut arguments = self.arguments(depth)?;
        while self.eat('.') {
            name = format!("{name}${}", self.name()?);
            arguments = self.arguments(depth)?;
        }
        self.eat(';').then(|| Type::Class(class_name(&name), arguments))
    }

    fn arguments(&mut self, depth: usize) -> Option<Vec<Type>> {
        let mut arguments = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                arguments.push(if self.eat('*') {
                    Type::Wildcard(Wildcard::Any)
                } else if self.eat('+') {
                    Type::Wildcard(Wildcard::Extends(Box::new(self.ty(depth + 1)?)))
                } else if self.eat('-') {
                    Type::Wildcard(Wildcard::Super(Box::new(self.ty(depth + 1)?)))
                } else {
                    self.ty(depth + 1)?
                });
            }
        }
        Some(arguments)
    }
}
