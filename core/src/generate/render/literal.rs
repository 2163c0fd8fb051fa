//! Literals as Java source. Whatever a text holds, it stays inside its quotes.

use std::fmt::Write;

use crate::generate::sequence::Literal;
use crate::model::Primitive;

/// Letters beyond ASCII are written as they are only where `is_unicode` says that the file's encoding has them all.
pub fn literal(literal: &Literal, is_unicode: bool) -> String {
    match *literal {
        Literal::Text(ref text) => quoted(text.encode_utf16(), '"', is_unicode),
        Literal::Integer(Primitive::Char, code) => quoted([code as u16], '\'', is_unicode),
        Literal::Integer(Primitive::Boolean, value) => (value != 0).to_string(),
        Literal::Integer(Primitive::Long, i64::MAX) => "Long.MAX_VALUE".to_owned(),
        Literal::Integer(Primitive::Long, i64::MIN) => "Long.MIN_VALUE".to_owned(),
        Literal::Integer(Primitive::Long, value) => format!("{value}L"),
        Literal::Integer(Primitive::Int, value) if value == i64::from(i32::MAX) => "Integer.MAX_VALUE".to_owned(),
        Literal::Integer(Primitive::Int, value) if value == i64::from(i32::MIN) => "Integer.MIN_VALUE".to_owned(),
        Literal::Integer(Primitive::Int, value) => value.to_string(),
        Literal::Integer(narrow, value) => format!("({}) {value}", narrow.keyword()),
        Literal::Real(primitive, value) => real(primitive, value),
    }
}

fn real(primitive: Primitive, value: f64) -> String {
    let is_float = primitive == Primitive::Float;
    let constant = match value {
        _ if value.is_nan() => "NaN",
        f64::INFINITY => "POSITIVE_INFINITY",
        f64::NEG_INFINITY => "NEGATIVE_INFINITY",
        _ if value == if is_float { f32::MAX.into() } else { f64::MAX } => "MAX_VALUE",
        _ if is_float => return format!("{:?}f", value as f32),
        _ => return format!("{value:?}"),
    };
    format!("{}.{constant}", if is_float { "Float" } else { "Double" })
}

fn quoted(units: impl IntoIterator<Item = u16>, quote: char, is_unicode: bool) -> String {
    let mut source = String::from(quote);
    for unit in units {
        // Line ends, quotes and backslashes must not become unicode escapes, which javac reads before it lexes.
        let _ = match char::from_u32(unit.into()) {
            Some('\n') => write!(source, "\\n"),
            Some('\r') => write!(source, "\\r"),
            Some('\t') => write!(source, "\\t"),
            Some(special) if special == quote || special == '\\' => write!(source, "\\{special}"),
            Some(plain @ ' '..='~') => write!(source, "{plain}"),
            Some(letter) if is_unicode && letter.is_alphabetic() => write!(source, "{letter}"),
            _ => write!(source, "\\u{unit:04x}"),
        };
    }
    source + &quote.to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn literals_read_as_a_person_writes_them() {
        for (value, source) in [
            (Literal::Text("caf\u{e9} \"\\u000a\"\n\0".into()), r#""café \"\\u000a\"\n\u0000""#),
            (Literal::of(Primitive::Char, '\'' as i64), r"'\''"),
            (Literal::of(Primitive::Char, 0xD800), r"'\ud800'"),
            (Literal::of(Primitive::Byte, 255), "(byte) -1"),
            (Literal::of(Primitive::Long, 3), "3L"),
            (Literal::of(Primitive::Int, i32::MIN.into()), "Integer.MIN_VALUE"),
            (Literal::real(Primitive::Float, 0.1), "0.1f"),
            (Literal::real(Primitive::Double, 1e-9), "1e-9"),
            (Literal::real(Primitive::Float, f64::NAN), "Float.NaN"),
        ] {
            assert_eq!(literal(&value, true), source);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// The escapes that are written mean the same in JSON.
        #[test]
        fn any_text_reads_back_the_same(chars: Vec<char>, is_unicode: bool) {
            let text: String = chars.into_iter().collect();
            let source = literal(&Literal::Text(text.clone()), is_unicode);
            prop_assert!(is_unicode || source.is_ascii());
            prop_assert!(!["\\u000a", "\\u000d", "\\u0022", "\\u005c"].iter().any(|escape| source.replace("\\\\", "").contains(escape)));
            prop_assert_eq!(serde_json::from_str::<String>(&source).unwrap(), text);
        }
    }
}
