//! One aspect for each class, beside the few classes that they all call.

use anyhow::Result;
use handlebars::{Handlebars, handlebars_helper, no_escape};
use serde_json::{Value, json};

use crate::{Class, Member, Parameter, RECEIVER};

/// Stands in the first line of every file, by which a later run knows that it may replace it.
pub const MARK: &str = "Written by unitgen:oracles, which will overwrite it.";

const SUFFIX: &str = "UnitgenOracles";

const RUNTIME: [(&str, &str); 9] = [
    ("Call.java", include_str!("../runtime/Call.java")),
    ("Frameworks.java", include_str!("../runtime/Frameworks.java")),
    ("Mocks.java", include_str!("../runtime/Mocks.java")),
    ("Oracle.java", include_str!("../runtime/Oracle.java")),
    ("Overrides.java", include_str!("../runtime/Overrides.java")),
    ("TestRun.java", include_str!("../runtime/TestRun.java")),
    ("Traces.java", include_str!("../runtime/Traces.java")),
    ("Values.java", include_str!("../runtime/Values.java")),
    ("Verdicts.aj", include_str!("../runtime/Verdicts.aj")),
];

#[derive(Debug)]
pub struct SourceFile {
    /// Relative, with slashes.
    pub path: String,
    pub text: String,
}

// JSON's escapes are a subset of Java's.
handlebars_helper!(literal: |text: str| Value::from(text).to_string());

/// `tests` are the qualified names of the classes that `aop.xml` lets the weaver change.
pub fn sources(classes: &[Class], tests: &[String]) -> Result<Vec<SourceFile>> {
    let mut java = Handlebars::new();
    java.register_escape_fn(no_escape);
    java.register_helper("literal", Box::new(literal));
    java.register_template_string("aspect", include_str!("../templates/aspect.aj.hbs"))?;
    let source = |path: String, text: &str| SourceFile { path, text: format!("// {MARK}\n{text}") };

    let mut files: Vec<_> =
        RUNTIME.iter().map(|(name, text)| source(format!("dev/unitgen/oracles/{name}"), text)).collect();
    let mut aspects = Vec::new();
    for class in classes {
        let qualified = class.binary_name.replace('$', "_") + SUFFIX;
        let mut view = json!(class);
        view["aspect"] = qualified.rsplit('.').next().into();
        view["members"] =
            class.members.iter().enumerate().map(|(index, member)| member_view(class, index, member)).collect();
        files.push(source(qualified.replace('.', "/") + ".aj", &java.render("aspect", &view)?));
        aspects.push(qualified);
    }
    let names = json!({ "aspects": aspects, "tests": tests });
    let calls = java.render_template(include_str!("../templates/calls.aj.hbs"), &names)?;
    files.push(source("dev/unitgen/oracles/Calls.aj".into(), &calls));
    let xml = Handlebars::new().render_template(include_str!("../templates/aop.xml.hbs"), &names)?;
    files.push(SourceFile { path: "META-INF/aop.xml".into(), text: format!("<!-- {MARK} -->\n{xml}") });
    Ok(files)
}

/// Adds the names that the template needs.
fn member_view(class: &Class, index: usize, member: &Member) -> Value {
    let overload = class.members[..index].iter().filter(|other| other.name == member.name).count();
    let receiver = member.has_receiver.then(|| format!("{} {RECEIVER}", class.name));
    let bound = |parameter: &Parameter| match parameter.is_narrowed {
        true => ("Object".to_owned(), format!("{}$", parameter.name)),
        false => (parameter.ty.clone(), parameter.name.clone()),
    };
    let formals = member.parameters.iter().map(bound).map(|(ty, name)| format!("{ty} {name}"));
    let arguments = member.parameters.iter().map(bound).map(|(_, name)| name).collect::<Vec<_>>().join(", ");

    let mut view = json!(member);
    view["pointcut"] = format!("{}_{}", member.name, overload + 1).into();
    view["formals"] = receiver.into_iter().chain(formals).collect::<Vec<_>>().join(", ").into();
    view["array"] = format!("new Object[] {{{arguments}}}").into();
    view["arguments"] = arguments.into();
    for (position, precondition) in member.preconditions.iter().enumerate() {
        for (place, promise) in precondition.overruled_by.iter().enumerate() {
            let variable = Value::from(format!("due{}", promise + 1));
            view["promises"][promise]["variable"] = variable.clone();
            view["preconditions"][position]["overruled_by"][place] = variable;
        }
    }
    view
}
