//! One page that holds the report and its viewer, and so needs no network.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use zip::ZipArchive;

use crate::markup::escape;

const SCRIPT: &str = "elements/mutation-test-elements.js";

pub fn viewer(jar: &Path) -> Result<String> {
    let read = || anyhow::Ok(io::read_to_string(ZipArchive::new(File::open(jar)?)?.by_name(SCRIPT)?)?);
    read().with_context(|| format!("cannot read the viewer {}; delete it, and Maven fetches it again", jar.display()))
}

pub fn render(module: &str, json: &str, viewer: &str) -> String {
    let module = escape(module);
    // JSON has `<` only inside strings, where this escape means the same and cannot end the script element.
    let json = json.replace('<', "\\u003c");
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mutants of {module}</title>
<link rel="icon" href="data:,">
<script>{viewer}</script>
</head>
<body>
<mutation-test-report-app title-postfix="{module}"></mutation-test-report-app>
<noscript>This page needs JavaScript. summary.txt, beside it, lists the mutants that the tests miss.</noscript>
<script id="report" type="application/json">{json}</script>
<script>
const app = document.querySelector("mutation-test-report-app");
app.addEventListener("theme-changed", () => document.body.style.backgroundColor = app.themeBackgroundColor);
app.report = JSON.parse(document.getElementById("report").textContent);
</script>
</body>
</html>
"#
    )
}
