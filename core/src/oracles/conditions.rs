//! Every member's tags with their conditions, in the format of the Toradocu project's goal files.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Documented;
use super::advice::type_name;
use crate::contract::{Case, Contract, Expr, Names, erased_result};
use crate::model::{Class, ClassName, Method, Program, Type};

pub fn json(program: &Program, documented: &[Documented]) -> Value {
    members(documented).map(|(class, method, contract)| member(program, class, method, contract)).collect()
}

/// A line for each tag, and whether it was translated.
pub fn tags(program: &Program, documented: &[Documented]) -> Vec<(String, bool)> {
    let mut lines = Vec::new();
    for (class, method, contract) in members(documented) {
        let names = parameter_names(program, class, method);
        let parameters = contract.parameters.iter().map(|tag| (tag.sentence(&names), tag.condition.is_some()));
        let returns = contract.returns.iter().map(|tag| (tag.sentence(), !tag.cases.is_empty()));
        let throws = contract.throws.iter().map(|tag| (tag.sentence(), tag.guard.is_some()));
        let place = format!("{}#{}({})", program.canonical_name(&class.name), name(class, method), names.join(", "));
        let tags = parameters.chain(returns).chain(throws);
        lines.extend(tags.map(|(sentence, is_translated)| (format!("{place}: {sentence}"), is_translated)));
    }
    lines
}

fn members(documented: &[Documented]) -> impl Iterator<Item = (&Class, &Method, &Contract)> {
    documented.iter().flat_map(|Documented { class, contracts }| {
        class.methods.iter().zip(contracts).map(move |(method, contract)| (&**class, method, contract))
    })
}

fn name<'a>(class: &'a Class, method: &'a Method) -> &'a str {
    if method.is_constructor() { class.name.local().rsplit('$').next().unwrap_or_default() } else { &method.name }
}

pub fn parameter_names(program: &Program, class: &Class, method: &Method) -> Vec<String> {
    let known = program.parameter_names(class, method);
    (0..method.parameters.len())
        .map(|index| known.get(index).map_or(format!("arg{index}"), |name| name.to_string()))
        .collect()
}

fn member(program: &Program, class: &Class, method: &Method, contract: &Contract) -> Value {
    let types = method.erased_parameters(&class.type_parameters);
    let named = types.iter().zip(parameter_names(program, class, method)).collect_vec();
    let parameters =
        named.iter().map(|(ty, name)| json!({ "type": type_json(program, ty), "name": name })).collect_vec();
    let qualified = |class: &ClassName| program.canonical_name(class);
    let declared = named.iter().map(|(ty, name)| format!("{} {name}", type_name(ty, &qualified))).join(",");

    let arguments = (0..types.len()).map(|index| format!("args[{index}]")).collect_vec();
    let names =
        Names { arguments: &arguments, receiver: "receiverObjectID", result: "methodResultID", class: &qualified };
    let java =
        |condition: &Option<Expr>| condition.as_ref().map(|condition| condition.java(&names)).unwrap_or_default();
    let param_tags = contract.parameters.iter().map(|tag| {
        json!({ "parameter": parameters[tag.index], "comment": tag.comment, "kind": "PARAM", "condition": java(&tag.condition) })
    });
    let throws_tags = contract.throws.iter().map(|tag| {
        let exception = type_json(program, &Type::named(tag.exception.as_str()));
        json!({ "exceptionType": exception, "comment": tag.comment, "kind": "THROWS", "condition": java(&tag.guard) })
    });
    let mut member = json!({
        "signature": format!("{}({declared})", name(class, method)),
        "name": name(class, method),
        "containingClass": type_json(program, &Type::named(class.name.as_str())),
        "targetClass": qualified(&class.name),
        "isVarArgs": method.is_varargs,
        "parameters": parameters,
        "paramTags": param_tags.collect::<Value>(),
        "throwsTags": throws_tags.collect::<Value>(),
    });
    if !method.is_constructor() {
        member["returnType"] = type_json(program, &erased_result(class, method));
    }
    if let Some(tag) = &contract.returns {
        member["returnTag"] =
            json!({ "comment": tag.comment, "kind": "RETURN", "condition": branches(&tag.cases, &names) });
    }
    member
}

/// `guard ? property : property`, where the second property may branch again.
fn branches(cases: &[Case], names: &Names) -> String {
    let property = |case: &Case| match &case.property {
        Expr::Result => format!("{} == true", names.result),
        Expr::Not(result) if **result == Expr::Result => format!("{} == false", names.result),
        other => other.java(names),
    };
    let Some((first, rest)) = cases.split_first() else { return String::new() };
    let otherwise = rest.iter().rev().fold(None, |later: Option<String>, case| match case.is_otherwise {
        true => Some(property(case)),
        false => {
            Some(format!("({} ? {} : {})", case.guard.java(names), property(case), later.as_deref().unwrap_or("true")))
        }
    });
    [format!("{} ? {}", first.guard.java(names), property(first))].into_iter().chain(otherwise).join(" : ")
}

fn type_json(program: &Program, ty: &Type) -> Value {
    let qualified = type_name(ty, &|class| program.canonical_name(class));
    let mut json = json!({ "qualifiedName": qualified, "name": qualified.rsplit('.').next(), "isArray": false });
    if let Type::Array(component) = ty {
        json["isArray"] = true.into();
        json["componentType"] = type_json(program, component);
    }
    json
}
