//! Turns Surefire's `argLine` into the arguments of a worker, which starts with none of the project's modules.

use anyhow::{Result, ensure};
use itertools::Itertools;

/// Their value may be joined with `=` or be the next word.
const MODULE_OPTIONS: &[&str] = &["--add-opens", "--add-exports", "--add-reads", "--add-modules", "--patch-module"];

pub fn arguments(arg_line: &str) -> Result<Vec<String>> {
    let mut words = words(arg_line)?.into_iter();
    let mut arguments = Vec::new();
    while let Some(word) = words.next() {
        let argument = match MODULE_OPTIONS.contains(&word.as_str()) {
            true => format!("{word}={}", words.next().unwrap_or_default()),
            false => word,
        };
        arguments.extend(for_worker(argument));
    }
    Ok(arguments)
}

fn for_worker(argument: String) -> Option<String> {
    let (name, value) = argument.split_once('=').unwrap_or((&argument, ""));
    let jar = name.strip_prefix("-javaagent:").and_then(|path| path.rsplit(['/', '\\']).next());
    // JaCoCo would overwrite the project's coverage with that of mutants; a debugger would wait for a client.
    if jar.is_some_and(|jar| jar.contains("jacoco")) || name == "-agentlib:jdwp" || name.starts_with("-Xrunjdwp") {
        return None;
    }
    match name {
        "--add-opens" | "--add-exports" => {
            let package = value.split('=').next().filter(|package| is_jdk_module(package))?;
            // The agent can pass on to a named module only what is open.
            let name = if value.ends_with("=ALL-UNNAMED") { name } else { "--add-opens" };
            Some(format!("{name}={package}=ALL-UNNAMED"))
        }
        "--add-modules" => {
            let modules = value.split(',').filter(|module| is_jdk_module(module)).join(",");
            (!modules.is_empty()).then(|| format!("{name}={modules}"))
        }
        "--add-reads" | "--patch-module" if !is_jdk_module(value) => None,
        _ => Some(argument),
    }
}

fn is_jdk_module(name: &str) -> bool {
    ["java.", "jdk.", "ALL-"].iter().any(|start| name.starts_with(start))
}

/// As Maven splits a command line: either quote groups, and a backslash is an ordinary character.
fn words(line: &str) -> Result<Vec<String>> {
    let mut words = vec![String::new()];
    let mut quote = None;
    for character in line.chars() {
        match quote {
            Some(open) if open == character => quote = None,
            None if matches!(character, '"' | '\'') => quote = Some(character),
            None if character.is_whitespace() => words.push(String::new()),
            _ => words.last_mut().expect("it starts with a word").push(character),
        }
    }
    ensure!(quote.is_none(), "Surefire's argLine has a quote that is never closed; close it in the pom");
    words.retain(|word| !word.is_empty());
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_suit_a_worker() {
        for (line, expected) in [
            (" -Xmx1g\n\t-Dname=\"a b\" '-Dpath=c:\\it\"s'", &["-Xmx1g", "-Dname=a b", "-Dpath=c:\\it\"s"][..]),
            ("\"-javaagent:/a b/org.jacoco.agent-runtime.jar=destfile=x\" -ea", &["-ea"]),
            ("-javaagent:/jacoco/mockito.jar -agentlib:jdwp=server=y", &["-javaagent:/jacoco/mockito.jar"]),
            ("--add-opens java.base/java.lang=shop", &["--add-opens=java.base/java.lang=ALL-UNNAMED"]),
            ("--add-opens=shop/shop.cart=ALL-UNNAMED --add-reads shop=java.sql", &[]),
            ("--add-modules shop,jdk.incubator.vector", &["--add-modules=jdk.incubator.vector"]),
        ] {
            assert_eq!(arguments(line).unwrap(), expected, "{line}");
        }
    }

    #[test]
    fn an_open_quote_is_refused() {
        assert!(arguments("-Dname=\"a").unwrap_err().to_string().contains("never closed"));
    }
}
