//! The kinds of change that make a mutant, with the names and groups by which users choose them.

use anyhow::{Result, bail};
use heck::ToKebabCase;
use itertools::Itertools;

const PIT: &str = "org.pitest.mutationtest.engine.gregor.mutators.";
const OWN: &str = "dev.unitgen.mutators.";

/// Declares each operator once: its name, its name in PIT's reports, and the groups that hold it.
macro_rules! operators {
    ($($(#[$example:meta])* $variant:ident = $name:literal, $package:ident $mutator:literal, $groups:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Operator {
            $($(#[$example])* $variant,)*
        }

        impl Operator {
            pub const ALL: &[Operator] = &[$(Operator::$variant,)*];

            /// The agent knows it by the same name.
            pub fn name(self) -> &'static str {
                match self {
                    $(Operator::$variant => $name,)*
                }
            }

            /// The mutator's class in `mutations.xml`: PIT's own, where PIT has one.
            pub fn pit_mutator(self) -> String {
                match self {
                    $(Operator::$variant => [$package, $mutator].concat(),)*
                }
            }

            fn groups(self) -> &'static [&'static str] {
                match self {
                    $(Operator::$variant => &$groups,)*
                }
            }
        }
    };
}

operators! {
    /// `a < b` becomes `a <= b`.
    Boundary = "conditional-boundary", PIT "ConditionalsBoundaryMutator", ["defaults", "unima"];
    /// `a == b` becomes `a != b`.
    NegateConditional = "negate-conditional", PIT "NegateConditionalsMutator", ["defaults", "unima"];
    /// `a + b` becomes `a - b`.
    Math = "math", PIT "MathMutator", ["defaults", "unima"];
    /// `i++` becomes `i--`.
    Increments = "increments", PIT "IncrementsMutator", ["defaults", "unima"];
    /// `-a` becomes `a`.
    InvertNegatives = "invert-negatives", PIT "InvertNegsMutator", ["defaults"];
    /// `list.clear();` is removed.
    VoidCall = "void-call", PIT "VoidMethodCallMutator", ["defaults"];
    /// `return found` becomes `return true`.
    TrueReturn = "true-return", PIT "returns.BooleanTrueReturnValsMutator", ["defaults", "returns", "unima"];
    /// `return found` becomes `return false`.
    FalseReturn = "false-return", PIT "returns.BooleanFalseReturnValsMutator", ["defaults", "returns", "unima"];
    /// `return size` becomes `return 0`.
    PrimitiveReturn = "primitive-return", PIT "returns.PrimitiveReturnsMutator", ["defaults", "returns", "unima"];
    /// `return name` becomes `return ""`.
    EmptyReturn = "empty-return", PIT "returns.EmptyObjectReturnValsMutator", ["defaults", "returns", "unima"];
    /// `return owner` becomes `return null`.
    NullReturn = "null-return", PIT "returns.NullReturnValsMutator", ["defaults", "returns", "unima"];
    /// `a instanceof B` becomes `!(a instanceof B)`.
    NegateInstanceof = "negate-instanceof", OWN "NegateInstanceofMutator", ["unima"];
    /// `return 0` becomes `return -1`.
    MinusOneReturn = "minus-one-return", OWN "MinusOneReturnMutator", ["unima"];
    /// `return null` becomes `throw new RuntimeException()`.
    ThrowReturn = "throw-return", OWN "ThrowReturnMutator", ["unima"];
    /// `if (a == b)` becomes `if (true)`.
    EqualIf = "remove-equality-if", PIT "RemoveConditionalMutator_EQUAL_IF", ["remove-conditional"];
    /// `if (a == b)` becomes `if (false)`.
    EqualElse = "remove-equality-else", PIT "RemoveConditionalMutator_EQUAL_ELSE", ["remove-conditional"];
    /// `if (a < b)` becomes `if (true)`.
    OrderIf = "remove-order-if", PIT "RemoveConditionalMutator_ORDER_IF", ["remove-conditional"];
    /// `if (a < b)` becomes `if (false)`.
    OrderElse = "remove-order-else", PIT "RemoveConditionalMutator_ORDER_ELSE", ["remove-conditional"];
    /// Every case of a switch goes to the default, and the default to the first case.
    Switch = "switch", PIT "experimental.SwitchMutator", [];
}

impl Operator {
    /// Takes names of operators and groups, in any case and with `_` for `-`. No name at all gives the defaults.
    pub fn parse_list(names: &[impl AsRef<str>]) -> Result<Vec<Operator>> {
        let mut chosen = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim()).filter(|name| !name.is_empty()) {
            let named = Operator::named(&name.to_kebab_case());
            if named.is_empty() {
                bail!(
                    "there is no mutation operator \"{name}\"; choose among the groups {}, all and the operators {}",
                    Operator::ALL.iter().flat_map(|one| one.groups()).unique().join(", "),
                    Operator::ALL.iter().map(|one| one.name()).join(", ")
                );
            }
            chosen.extend(named);
        }
        Ok(if chosen.is_empty() { Operator::named("defaults") } else { chosen.into_iter().sorted().dedup().collect() })
    }

    fn named(name: &str) -> Vec<Operator> {
        let is_named = |one: &Operator| name == "all" || name == one.name() || one.groups().contains(&name);
        Operator::ALL.iter().copied().filter(is_named).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_gives_the_eleven_defaults() {
        assert_eq!(Operator::parse_list(&[" "]).unwrap(), Operator::ALL[..11]);
    }

    #[test]
    fn order_spelling_and_repeats_do_not_matter() {
        let chosen = Operator::parse_list(&["SWITCH", " void_call", "switch", "negateInstanceof"]).unwrap();
        assert_eq!(chosen, [Operator::VoidCall, Operator::NegateInstanceof, Operator::Switch]);
    }

    #[test]
    fn an_unknown_name_is_answered_with_the_known_ones() {
        let error = Operator::parse_list(&["maths"]).unwrap_err().to_string();
        assert!(error.contains("\"maths\"") && error.contains("unima") && error.contains("void-call"), "{error}");
    }
}
