//! New and slightly changed literals, seeded with the constants of the target and the classes around it.

use fastrand::Rng;
use itertools::Itertools;

use super::dice::Dice;
use super::examples::Examples;
use super::formats::Formats;
use crate::generate::catalog::{Catalog, Recipe};
use crate::generate::sequence::Literal;
use crate::model::{Class, Constant, Primitive};

pub const MAX_TEXT: usize = 120;

const WORDS: &[&str] = &["a", "b", "abc", "name", "x", "A", "Hello", "1", "0", "42", "-1", "1.5", "a b", "true"];
const PUNCTUATION: &str = " ,.-_:;/\\\"'=#@{}[]()<>*?&%+$!|\n\r\t\0\u{e9}\u{20ac}";

#[derive(Default)]
struct Pool {
    integers: Vec<i64>,
    reals: Vec<f64>,
    texts: Vec<String>,
    chars: Vec<char>,
}

impl Pool {
    fn add(&mut self, class: &Class) {
        for constant in &class.constants {
            match constant {
                Constant::Integer(value) => {
                    self.integers.push(*value);
                    self.chars.extend(u8::try_from(*value).ok().filter(|code| *code > 8).map(char::from));
                }
                Constant::Real(value) => self.reals.push(*value),
                // Sentences are messages, not inputs.
                Constant::Text(text) if text.len() > 60 || text.len() > 15 && text.matches(' ').count() > 1 => {}
                Constant::Text(text) => {
                    let plain: String = text.chars().filter(|one| !['\u{1}', '\u{2}'].contains(one)).collect();
                    self.chars.extend(plain.chars().exactly_one().ok());
                    self.texts.push(plain);
                }
            }
        }
    }
}

pub struct Literals {
    own: Pool,
    nearby: Pool,
    pub examples: Examples,
    pub formats: Formats,
}

impl Literals {
    /// `values` are the user's.
    pub fn new(catalog: &Catalog, values: &[String]) -> Literals {
        let (mut own, mut nearby) = (Pool::default(), Pool::default());
        catalog.family.iter().for_each(|class| own.add(class));
        for class in catalog.program.project_classes() {
            if catalog.neighbours.binary_search(&class.name).is_ok()
                || class.references.binary_search(&catalog.target.name).is_ok()
            {
                nearby.add(class);
            }
        }
        let examples = Examples::new(catalog, values);
        own.integers.extend(examples.given.iter().filter_map(|value| value.parse::<i64>().ok()));
        own.reals.extend(examples.given.iter().filter_map(|value| value.parse::<f64>().ok()));
        Literals { own, nearby, examples, formats: Formats::default() }
    }

    /// Takes in a text that the code compared an input with.
    pub fn learn(&mut self, text: &str) {
        if self.nearby.texts.len() < 2000 && text.len() < 30 && !self.nearby.texts.iter().any(|known| known == text) {
            self.nearby.texts.push(text.to_owned());
        }
    }

    fn seeded<'a, T>(&'a self, rng: &mut Rng, part: impl Fn(&'a Pool) -> &'a Vec<T>) -> Option<&'a T> {
        let is_own = !part(&self.own).is_empty() && rng.chance(0.75);
        rng.pick(part(if is_own { &self.own } else { &self.nearby }))
    }

    pub fn primitive(&self, rng: &mut Rng, primitive: Primitive) -> Literal {
        match primitive {
            Primitive::Boolean => Literal::of(primitive, rng.i64(0..2)),
            Primitive::Char => Literal::of(primitive, self.char(rng) as i64),
            Primitive::Byte if rng.chance(0.4) => Literal::of(primitive, self.char(rng) as i64),
            Primitive::Float | Primitive::Double => Literal::real(primitive, self.real(rng)),
            _ => Literal::of(primitive, self.integer(rng, primitive)),
        }
    }

    fn integer(&self, rng: &mut Rng, primitive: Primitive) -> i64 {
        let max = if primitive == Primitive::Long { i64::MAX } else { i32::MAX.into() };
        match rng.u8(..100) {
            ..45 => rng.i64(0..4),
            45..52 => -1,
            52..68 => rng.i64(4..13),
            68..84 => self.seeded(rng, |pool| &pool.integers).map_or(10, |seed| seed.wrapping_add(rng.i64(-1..3) / 2)),
            84..94 => rng.i64(-10..130),
            94..97 => 1000,
            97..99 => max,
            _ => -max - 1,
        }
    }

    fn real(&self, rng: &mut Rng) -> f64 {
        match rng.u8(..100) {
            ..40 => rng.i64(-2..5) as f64,
            40..55 => rng.i64(-20..40) as f64 / 4.0,
            55..72 => format!("1e{}", rng.i32(-9..4)).parse().unwrap_or(1.0),
            72..84 => self.seeded(rng, |pool| &pool.reals).copied().unwrap_or(0.5),
            84..97 => rng.i64(-100..101) as f64,
            _ => [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX][rng.usize(..4)],
        }
    }

    fn char(&self, rng: &mut Rng) -> char {
        match rng.u8(..100) {
            ..35 => self.seeded(rng, |pool| &pool.chars).copied().unwrap_or('a'),
            35..55 => rng.lowercase(),
            55..65 => rng.uppercase(),
            65..73 => rng.digit(10),
            73..80 => ' ',
            _ => PUNCTUATION.chars().nth(rng.usize(..PUNCTUATION.chars().count())).unwrap_or(' '),
        }
    }

    fn token(&self, rng: &mut Rng) -> String {
        match rng.u8(..100) {
            ..35 => self.seeded(rng, |pool| &pool.texts).map_or("a", String::as_str).to_owned(),
            35..65 => WORDS[rng.usize(..WORDS.len())].to_owned(),
            _ => self.char(rng).to_string(),
        }
    }

    /// A text that the recipe can parse, or one of the user's.
    pub fn sample(&self, rng: &mut Rng, recipe: &Recipe) -> String {
        match rng.pick(&self.examples.given) {
            Some(given) if rng.chance(0.2) => given.clone(),
            _ if recipe.is_decimal() && rng.chance(0.3) => self.integer(rng, Primitive::Int).to_string(),
            _ => recipe.samples[rng.usize(..recipe.samples.len())].to_owned(),
        }
    }

    pub fn text(&self, rng: &mut Rng) -> String {
        for examples in [&self.examples.given, &self.examples.found] {
            if let Some(example) = rng.pick(examples).filter(|_| rng.chance(0.15)) {
                return example.clone();
            }
        }
        let tokens = match rng.u8(..100) {
            ..8 => 0,
            8..70 => 1,
            _ => rng.usize(2..7),
        };
        (0..tokens).map(|_| self.token(rng)).collect()
    }

    pub fn tweak(&self, rng: &mut Rng, literal: &Literal) -> Literal {
        match literal {
            Literal::Text(text) => Literal::Text(self.tweak_text(rng, text)),
            Literal::Integer(Primitive::Boolean, value) => Literal::of(Primitive::Boolean, value ^ 1),
            Literal::Integer(primitive, _) | Literal::Real(primitive, _) if rng.chance(0.3) => {
                self.primitive(rng, *primitive)
            }
            Literal::Integer(primitive, value) => {
                let reach = [1, 1, 5, 20][rng.usize(..4)];
                let step = 1 << rng.u32(..reach);
                let changed = match rng.u8(..10) {
                    ..4 => value.wrapping_add(step),
                    4..8 => value.wrapping_sub(step),
                    8 => value / 2,
                    _ => value.wrapping_neg(),
                };
                Literal::of(*primitive, changed)
            }
            Literal::Real(primitive, value) => {
                let scale = 10f64.powi(if rng.bool() { rng.i32(-1..2) } else { rng.i32(-6..4) });
                let changed = match rng.u8(..10) {
                    ..6 => value + rng.i64(-9..10) as f64 * scale,
                    6..8 => value * scale,
                    8 => value / 2.0,
                    _ => -value,
                };
                // Rounding keeps 0.1 + 0.2 out of the written tests.
                Literal::real(*primitive, format!("{changed:.9e}").parse().unwrap_or(changed))
            }
        }
    }

    fn tweak_text(&self, rng: &mut Rng, text: &str) -> String {
        let mut chars: Vec<char> = text.chars().collect();
        let start = if rng.chance(0.2) { chars.len() } else { rng.usize(..=chars.len()) };
        let next = (start + 1).min(chars.len());
        let end = rng.usize(next..=chars.len());
        let (range, replacement): (_, String) = match rng.u8(..100) {
            ..25 => (start..start, self.char(rng).into()),
            25..45 => (start..start, self.token(rng)),
            45..60 => (start..next, self.char(rng).into()),
            60..70 => (start..next, String::new()),
            70..76 => (start..end, String::new()),
            76..82 => (start..end, self.token(rng)),
            82..89 => (start..start, chars[start..end].iter().collect::<String>().repeat(rng.usize(1..4))),
            89..92 => (start..end, chars[start..end].iter().collect::<String>().to_uppercase()),
            _ => return self.text(rng),
        };
        chars.splice(range, replacement.chars());
        chars.into_iter().take(MAX_TEXT).collect()
    }
}
