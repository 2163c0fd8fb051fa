//! Finds the parameter, or the receiver, that a plain noun phrase names: "the maximum size" for `maxSize`.

use heck::ToSnakeCase;
use itertools::Itertools;

use super::tokens::Token;
use super::words::{PREPOSITIONS, Words};
use crate::contract::scope::{Parameter, Scope};
use crate::contract::term::Term;
use crate::model::{ClassName, Primitive, Type, spelling};

/// They mark a noun as one of the arguments.
pub const GIVEN: &str = "specified|given|provided|supplied|passed in|passed - in|passed|requested|proposed";
pub const ARTICLES: &str = "the|a|an";
const ARGUMENT: &str = "argument|parameter|param|arg";
const SHORTEST_ABBREVIATION: usize = 3;

type Rule = fn(&Scope, &Parameter, &[Token]) -> bool;

/// From the most to the least certain way in which words name a parameter.
const RULES: [Rule; 7] =
    [is_name, is_name_with_noun, is_spelled_out, is_described, is_end_of_name_or_type, is_container, is_any_argument];

/// The parameters that the first fitting rule finds, and whether that rule went by their names.
pub fn parameters<'a>(scope: &'a Scope, phrase: &[Token]) -> (Vec<&'a Parameter<'a>>, bool) {
    // A parameter may be called `a` or `given`.
    let plain = bare(phrase);
    let forms =
        [phrase, phrase.after(ARTICLES).unwrap_or(phrase), plain, plain.skipping("input"), plain.trimming(ARGUMENT)];
    let forms = forms.into_iter().dedup_by(|one, other| one.len() == other.len());
    let found = RULES.iter().enumerate().cartesian_product(forms).find_map(|((rank, rule), words)| {
        let fitting = scope.parameters.iter().filter(|one| !words.is_empty() && rule(scope, one, words)).collect_vec();
        (!fitting.is_empty()).then_some((fitting, rank < 2))
    });
    found.unwrap_or_default()
}

/// All parameters of which the noun is true: "closure" for `first` and `second` of type `Closure`.
pub fn of_kind<'a>(scope: &'a Scope, noun: &[Token]) -> Vec<&'a Parameter<'a>> {
    let noun = bare(noun).skipping("input|two|three");
    let Some((last, start)) = noun.split_last() else { return Vec::new() };
    let forms = singulars(&last.lower).map(|lower| [start, &[Token { lower, ..last.clone() }]].concat());
    let fits = |parameter: &&Parameter| {
        forms.iter().any(|words| {
            let kind = words.before(ARGUMENT).filter(|kind| !kind.is_empty()).unwrap_or(words);
            [is_described, is_end_of_name_or_type, is_any_argument].iter().any(|rule| rule(scope, parameter, kind))
        })
    };
    scope.parameters.iter().filter(fits).collect()
}

pub fn receiver(scope: &Scope, phrase: &[Token]) -> Option<Term> {
    let is_noun =
        |words: &[Token]| words.len() <= 3 && words.iter().all(|word| word.is_word() && !word.is(PREPOSITIONS));
    let names_class = match phrase.after("this") {
        // "This object" may also point at an argument of that name.
        Some(noun) if scope.parameter(&noun.lower()).is_some() => false,
        Some(noun) => is_noun(noun) && !noun.have("method|call|operation|and|or"),
        None => phrase.are("the instance") || names_class(scope, &scope.class.name, phrase.skipping("the")),
    };
    scope.receiver().filter(|_| names_class)
}

pub fn bare(phrase: &[Token]) -> &[Token] {
    phrase.skipping(ARTICLES).skipping(GIVEN).trimming(GIVEN)
}

fn singulars(word: &str) -> [String; 4] {
    let without =
        |ending: &str, new: &str| word.strip_suffix(ending).map_or(word.into(), |stem| format!("{stem}{new}"));
    [without("s", ""), without("es", ""), without("ies", "y"), without("ices", "ex")]
}

fn joined(words: &[Token]) -> String {
    words.iter().map(|word| &*word.lower).filter(|word| *word != "-").collect()
}

fn name_words(name: &str) -> Vec<String> {
    let name = name.trim_end_matches(|last: char| last.is_ascii_digit()).to_snake_case();
    name.split('_').map(String::from).collect()
}

fn ends_name(name: &str, words: &[Token]) -> bool {
    let (parts, wanted) = (name_words(name), joined(words));
    (0..parts.len()).any(|start| parts[start..].concat() == wanted)
}

fn names_class(scope: &Scope, class: &ClassName, words: &[Token]) -> bool {
    let ancestors = scope.program.ancestors(class);
    let mut names = ancestors.iter().filter(|name| *name == class || name.as_str() != "java.lang.Object");
    names.any(|name| ends_name(name.local().rsplit('$').next().unwrap_or_default(), words))
}

fn names_type(scope: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    match &parameter.term.ty {
        Type::Array(element) => words.before("array").is_some_and(|kind| {
            kind.is_empty() || ends_name(spelling(element).rsplit('.').next().unwrap_or_default(), kind)
        }),
        Type::Class(class, _) if class.as_str() == "java.lang.CharSequence" && words.are("string") => true,
        Type::Class(class, _) => names_class(scope, class, words),
        Type::Primitive(Primitive::Char) => words.are("char|character"),
        Type::Primitive(Primitive::Boolean) => words.are("boolean|flag"),
        Type::Primitive(primitive) => words.are(primitive.keyword()) || words.are("number|integer"),
        _ => false,
    }
}

/// "method name" for `methodName`.
fn is_name(scope: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    match words {
        [word] if scope.parameter(&word.text).is_some() => *parameter.name == word.text,
        _ => joined(words) == parameter.name.to_lowercase().replace('_', ""),
    }
}

/// "the closures array", "parameter x", "the index `i`".
fn is_name_with_noun(scope: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    let is_noun = |noun: &[Token]| {
        noun.are(ARGUMENT)
            || noun.are("object|reference|instance")
            || noun.are("value")
                && (parameter.term.primitive().is_some() || scope.is_a(&parameter.term, "java.lang.String"))
            || names_type(scope, parameter, noun)
            || is_container(scope, parameter, noun)
    };
    (1..words.len()).map(|at| words.split_at(at)).any(|(left, right)| {
        let is_apposition = right.iter().all(|word| word.is_code) && is_described(scope, parameter, left);
        is_name(scope, parameter, left) && is_noun(right)
            || is_name(scope, parameter, right) && (is_noun(left) || is_apposition)
    })
}

/// "number of rows" for `numRows`.
fn is_spelled_out(_: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    let parts = parameter.name.to_snake_case();
    let parts = parts.split('_').filter(|part| *part != "of").collect_vec();
    let words = words.iter().filter(|word| !word.is("of")).collect_vec();
    let abbreviates = |part: &str, word: &str| {
        let is_inflection = word.strip_prefix(part).is_some_and(|ending| matches!(ending, "s" | "es" | "ed" | "ing"));
        part == word || part.len() >= SHORTEST_ABBREVIATION && word.starts_with(part) && !is_inflection
    };
    parts.len() == words.len() && parts.iter().zip(words).all(|(part, word)| abbreviates(part, &word.lower))
}

/// "the radius" for `@param r the new radius of the circle`.
fn is_described(_: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    let description = bare(parameter.description);
    let ends_noun = |token: &Token| {
        !token.is_word() && !token.is("-")
            || token.is(PREPOSITIONS)
            || token.is("that|which|whose|where|used|being|containing|representing|holding|must|should|may")
    };
    let head = description.iter().position(ends_noun).unwrap_or(description.len());
    let wanted = words.lower();
    // "The number" alone could be any number, and "the number of rows" is no row.
    let longer = (head + 1..=description.len()).filter(|end| description.get(*end).is_none_or(ends_noun));
    !words.are("number") && description[..head].before(&wanted).is_some()
        || longer.into_iter().any(|end| description[..end].lower() == wanted)
}

/// "the capacity" for `initialCapacity`, "the array" for `int[] values`.
fn is_end_of_name_or_type(scope: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    let is_count = parameter.term.number().is_some() && words.last().is_some_and(|word| word.lower.ends_with('s'));
    ends_name(parameter.name, words) && !is_count || names_type(scope, parameter, words)
}

/// Comments outlive a change from an array to a list.
fn is_container(scope: &Scope, parameter: &Parameter, words: &[Token]) -> bool {
    words.are("array|list|collection")
        && (matches!(parameter.term.ty, Type::Array(_)) || scope.is_a(&parameter.term, "java.util.Collection"))
        && !names_class(scope, &scope.class.name, words)
}

fn is_any_argument(_: &Scope, _: &Parameter, words: &[Token]) -> bool {
    words.are(ARGUMENT) || words.are("input")
}
