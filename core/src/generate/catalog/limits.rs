//! What nullness and Bean Validation annotations allow a parameter to be.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fancy_regex::Regex;
use heck::ToUpperCamelCase;

use super::Catalog;
use crate::generate::sequence::Value;
use crate::model::{Annotation, Class, ClassName, Constant, Field, Method, Nesting, Origin};

const NOT_NULL: [&str; 5] = ["NotNull", "NonNull", "Nonnull", "NotEmpty", "NotBlank"];
const NULLABLE: [&str; 2] = ["Nullable", "CheckForNull"];
const NOT_NULL_BY_DEFAULT: [&str; 4] =
    ["NullMarked", "NonNullApi", "ParametersAreNonnullByDefault", "NonNullByDefault"];
const EMAIL: &str = "[a-z][a-z.]{0,7}@[a-z]{2,8}\\.(com|org)";

#[derive(Clone)]
pub struct Limit {
    pub is_required: bool,
    pub numbers: RangeInclusive<f64>,
    /// Of a text, an array or a container.
    pub sizes: RangeInclusive<usize>,
    /// With its text, as Java has it.
    pub format: Option<(Arc<Regex>, String)>,
    may_be_blank: bool,
}

impl Limit {
    fn of<'a>(annotations: impl Iterator<Item = &'a Annotation>, is_required: bool) -> Limit {
        let (mut min, mut max, mut shortest, mut longest) = (f64::NEG_INFINITY, f64::INFINITY, 0.0, f64::INFINITY);
        let (mut is_required, mut may_be_blank, mut format) = (is_required, true, None);
        for annotation in annotations {
            let name = annotation.name.local();
            let value = |key: &str| annotation.values.iter().find(|(name, _)| name == key).map(|(_, value)| value);
            let number = |key: &str| match value(key)? {
                Constant::Integer(number) => Some(*number as f64),
                Constant::Text(digits) => digits.parse().ok(),
                Constant::Real(number) => Some(*number),
            };
            let is_exclusive = number("inclusive") == Some(0.0);
            is_required = (is_required || NOT_NULL.contains(&name)) && !NULLABLE.contains(&name);
            match (name, number("value"), value("regexp")) {
                ("Min" | "DecimalMin", Some(bound), _) => min = if is_exclusive { bound.next_up() } else { bound },
                ("Max" | "DecimalMax", Some(bound), _) => max = if is_exclusive { bound.next_down() } else { bound },
                ("Range", ..) => (min, max) = (number("min").unwrap_or(0.0), number("max").unwrap_or(max)),
                ("Positive", ..) => min = f64::MIN_POSITIVE,
                ("PositiveOrZero" | "Nonnegative", ..) => min = 0.0,
                ("Negative", ..) => max = -f64::MIN_POSITIVE,
                ("NegativeOrZero", ..) => max = 0.0,
                ("Size" | "Length", ..) => {
                    (shortest, longest) = (number("min").unwrap_or(shortest), number("max").unwrap_or(longest))
                }
                ("NotEmpty" | "NotBlank", ..) => {
                    (shortest, may_be_blank) = (shortest.max(1.0), may_be_blank && name == "NotEmpty")
                }
                ("Pattern", _, Some(Constant::Text(pattern))) => format = Some(pattern.clone()),
                ("Email", ..) => format = Some(EMAIL.to_owned()),
                _ => {}
            }
        }
        let format = format.and_then(|text| Some((Arc::new(Regex::new(&format!("^(?:{text})$")).ok()?), text)));
        Limit { is_required, numbers: min..=max, sizes: shortest as usize..=longest as usize, format, may_be_blank }
    }

    pub fn is_email(&self) -> bool {
        self.format.as_ref().is_some_and(|(_, format)| format == EMAIL)
    }

    fn is_none(&self) -> bool {
        let is_unbounded = self.numbers == (f64::NEG_INFINITY..=f64::INFINITY) && self.sizes == (0..=usize::MAX);
        is_unbounded && !self.is_required && self.format.is_none()
    }

    /// Takes what a variable holds, not the variable.
    pub fn admits(&self, value: &Value) -> bool {
        let fits_text = |text: &str| {
            let is_formed = self.format.as_ref().is_none_or(|(format, _)| format.is_match(text).unwrap_or(false));
            is_formed && (self.may_be_blank || !text.trim().is_empty())
        };
        (*value != Value::Null || !self.is_required)
            && value.number().is_none_or(|number| !(number < *self.numbers.start() || number > *self.numbers.end()))
            && value.size().is_none_or(|size| self.sizes.contains(&size))
            && value.as_text().is_none_or(fits_text)
    }
}

impl Catalog<'_> {
    /// For each parameter; empty if none has any. A parameter that sets a field is held to that field's limits too.
    pub(super) fn limits_of(&self, class: &Class, method: &Method) -> Vec<Limit> {
        if class.origin == Origin::Jdk || &*method.name == "equals" {
            return Vec::new();
        }
        let (holder, is_marked) = (self.built_by(class), self.is_null_marked(class));
        let fields = &holder.as_deref().unwrap_or(class).fields;
        let field_for = |index: usize| match method.is_constructor() {
            true => fields.iter().find(|field| method.parameter_names.get(index) == Some(&field.name)),
            false => fields.iter().find(|field| method.parameters.len() == 1 && sets(&method.name, field)),
        };
        let limit = |index: usize| {
            let own = method.parameter_annotations.get(index).into_iter().flatten();
            let is_variable = method.parameters[index].class_name().is_none();
            Limit::of(
                field_for(index).into_iter().flat_map(|field| &field.annotations).chain(own),
                is_marked && !is_variable,
            )
        };
        let limits: Vec<_> = (0..method.parameters.len()).map(limit).collect();
        if limits.iter().all(Limit::is_none) { Vec::new() } else { limits }
    }

    /// The setters without which what a bare constructor or a builder's last call gives is not valid.
    pub(super) fn required_calls(&self, class: &Class, method: &Method) -> Vec<Arc<str>> {
        let built = self.built_by(class);
        let completes = match &built {
            Some(built) => method.returns.class_name() == Some(&built.name),
            None => method.is_constructor() && method.parameters.is_empty(),
        };
        if !completes || self.is_in_family(&class.name) {
            return Vec::new();
        }
        let fields = built.as_deref().unwrap_or(class).fields.iter();
        let required = fields.filter(|field| field.annotations.iter().any(|one| NOT_NULL.contains(&one.name.local())));
        required
            .filter_map(|field| class.methods.iter().find(|one| sets(&one.name, field)))
            .map(|one| one.name.clone())
            .collect()
    }

    /// The class around a nested builder.
    pub(super) fn built_by(&self, class: &Class) -> Option<Arc<Class>> {
        let Nesting::Member { outer, .. } = &class.nesting else { return None };
        class.name.as_str().ends_with("Builder").then(|| self.program.class(outer))?
    }

    fn is_null_marked(&self, class: &Class) -> bool {
        let marks = |names: &[ClassName]| names.iter().any(|name| NOT_NULL_BY_DEFAULT.contains(&name.local()));
        let package = class.name.package();
        let in_package = *self
            .null_marked
            .borrow_mut()
            .entry(package.to_owned())
            .or_insert_with(|| marks(&self.program.package_annotations(package)));
        let mut around = self.program.outwards(&class.name).into_iter().filter_map(|name| self.program.class(&name));
        in_package || around.any(|one| marks(&one.annotations))
    }
}

fn sets(method: &str, field: &Field) -> bool {
    let property = method.strip_prefix("set").or(method.strip_prefix("with"));
    !field.is_static
        && (method == &*field.name || property.is_some_and(|name| name == field.name.to_upper_camel_case()))
}
