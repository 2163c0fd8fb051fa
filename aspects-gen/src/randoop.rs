//! The file for Randoop's `--specifications`.

use serde_json::{Value, json};

use crate::{Class, Member, RECEIVER, RESULT};

/// Randoop compiles conditions outside their package, so the types in these must be qualified.
pub fn specifications(classes: &[Class]) -> Value {
    classes.iter().flat_map(|class| class.members.iter().map(move |member| specification(class, member))).collect()
}

fn specification(class: &Class, member: &Member) -> Value {
    let expression = |condition: &str, description: &str| json!({ "condition": condition, "description": description });
    // Randoop discards a call that breaks a precondition, even one for which an exception is promised.
    let pre = member.preconditions.iter().map(|one| {
        let guards = one.overruled_by.iter().filter_map(|index| member.promises[*index].guard.as_deref());
        let condition = guards.chain([&*one.condition]).collect::<Vec<_>>().join(" || ");
        json!({ "description": one.sentence, "guard": expression(&condition, &one.sentence) })
    });
    let post = member.postconditions.iter().map(|one| {
        let (guard, property) = (expression(&one.guard, &one.sentence), expression(&one.property, &one.sentence));
        json!({ "description": one.sentence, "guard": guard, "property": property })
    });
    let throws = member.promises.iter().filter_map(|one| {
        let guard = expression(one.guard.as_ref()?, &one.sentence);
        Some(json!({ "exception": one.binary_exception, "description": one.sentence, "guard": guard }))
    });
    json!({
        "operation": {
            "classname": class.binary_name,
            "name": if member.name == "new" { &class.binary_name } else { &member.name },
            "parameterTypes": member.parameters.iter().map(|parameter| &*parameter.binary_type).collect::<Value>(),
        },
        "identifiers": {
            "parameters": member.parameters.iter().map(|parameter| &*parameter.name).collect::<Value>(),
            "receiverName": RECEIVER,
            "returnName": RESULT,
        },
        "pre": pre.collect::<Value>(),
        "post": post.collect::<Value>(),
        "throws": throws.collect::<Value>(),
    })
}
