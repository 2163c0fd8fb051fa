//! Collects the literals and the class names that a class's code holds.

use cafebabe::ClassFile;
use cafebabe::attributes::AttributeData;
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{BootstrapArgument, ConstantPoolItem, LiteralConstant, Loadable};
use itertools::Itertools;

use super::class_name;
use crate::model::{ClassName, Constant};

/// Each once: those of fields, of instructions, then of concatenations and pattern switches.
pub fn literals(file: &ClassFile) -> Vec<Constant> {
    let mut found = Vec::new();
    for field in &file.fields {
        found.extend(attribute!(field.attributes, AttributeData::ConstantValue(value) => value).and_then(literal));
    }
    for method in &file.methods {
        let code = attribute!(method.attributes, AttributeData::Code(code) => code);
        let mut follows_hash_code = false;
        for (_, opcode) in code.and_then(|code| code.bytecode.as_ref()).into_iter().flat_map(|code| &code.opcodes) {
            // A switch on strings starts with one on their hash codes, which nobody wrote.
            if !follows_hash_code {
                found.extend(switch_keys(opcode).into_iter().map(|key| Constant::Integer(key.into())));
            }
            found.extend(pushed(opcode));
            follows_hash_code = matches!(opcode, Opcode::Invokevirtual(call) if call.name_and_type.name == "hashCode");
        }
    }
    let bootstraps = attribute!(file.attributes, AttributeData::BootstrapMethods(all) => all).into_iter().flatten();
    for bootstrap in bootstraps {
        let values = bootstrap.arguments.iter().filter_map(|argument| match argument {
            BootstrapArgument::LiteralConstant(value) => literal(value),
            _ => None,
        });
        match &*bootstrap.method.class_name {
            "java/lang/invoke/StringConcatFactory" => found.extend(values.flat_map(recipe_parts)),
            "java/lang/runtime/SwitchBootstraps" => found.extend(values),
            _ => {}
        }
    }
    found.into_iter().unique_by(identity).collect()
}

/// Sorted, without the class itself; an array stands for its element.
pub fn references<'a>(file: &'a ClassFile<'a>) -> Vec<ClassName> {
    let names = file.constantpool_iter().filter_map(|item| match item {
        ConstantPoolItem::ClassInfo(name) if name.starts_with('[') => {
            name.trim_start_matches('[').strip_prefix('L')?.strip_suffix(';').map(class_name)
        }
        ConstantPoolItem::ClassInfo(name) => Some(class_name(&name)),
        _ => None,
    });
    let own = class_name(&file.this_class);
    names.filter(|name| *name != own).sorted().dedup().collect()
}

fn pushed(opcode: &Opcode) -> Option<Constant> {
    Some(match opcode {
        Opcode::IconstM1 => Constant::Integer(-1),
        Opcode::Iconst0 | Opcode::Lconst0 => Constant::Integer(0),
        Opcode::Iconst1 | Opcode::Lconst1 => Constant::Integer(1),
        Opcode::Iconst2 => Constant::Integer(2),
        Opcode::Iconst3 => Constant::Integer(3),
        Opcode::Iconst4 => Constant::Integer(4),
        Opcode::Iconst5 => Constant::Integer(5),
        Opcode::Fconst0 | Opcode::Dconst0 => Constant::Real(0.0),
        Opcode::Fconst1 | Opcode::Dconst1 => Constant::Real(1.0),
        Opcode::Fconst2 => Constant::Real(2.0),
        Opcode::Bipush(value) => Constant::Integer((*value).into()),
        Opcode::Sipush(value) | Opcode::Iinc(_, value) => Constant::Integer((*value).into()),
        Opcode::Ldc(Loadable::LiteralConstant(value))
        | Opcode::LdcW(Loadable::LiteralConstant(value))
        | Opcode::Ldc2W(Loadable::LiteralConstant(value)) => literal(value)?,
        _ => return None,
    })
}

fn switch_keys(opcode: &Opcode) -> Vec<i32> {
    match opcode {
        Opcode::Lookupswitch(table) => table.match_offsets.iter().map(|(key, _)| *key).collect(),
        Opcode::Tableswitch(table) => {
            let cases = (table.low..=table.high).zip(&table.jumps);
            cases.filter(|(_, jump)| **jump != table.default).map(|(key, _)| key).collect()
        }
        _ => Vec::new(),
    }
}

fn literal(value: &LiteralConstant) -> Option<Constant> {
    Some(match value {
        LiteralConstant::Integer(value) => Constant::Integer((*value).into()),
        LiteralConstant::Long(value) => Constant::Integer(*value),
        LiteralConstant::Float(value) => Constant::Real((*value).into()),
        LiteralConstant::Double(value) => Constant::Real(*value),
        LiteralConstant::String(text) => Constant::Text(text.to_string()),
        // It has an unpaired surrogate.
        LiteralConstant::StringBytes(_) => return None,
    })
}

/// From Java 9, `"a" + x + "b"` is one string with a marker in the place of `x`.
fn recipe_parts(recipe: Constant) -> Vec<Constant> {
    let Constant::Text(text) = recipe else { return vec![recipe] };
    text.split(['\u{1}', '\u{2}']).filter(|part| !part.is_empty()).map(|part| Constant::Text(part.into())).collect()
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Integer(i64),
    RealBits(u64),
    Text(String),
}

fn identity(constant: &Constant) -> Identity {
    match constant {
        Constant::Integer(value) => Identity::Integer(*value),
        Constant::Real(value) => Identity::RealBits(value.to_bits()),
        Constant::Text(text) => Identity::Text(text.clone()),
    }
}
