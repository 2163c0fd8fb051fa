//! The mutants in a project's `mutations.json`.

use serde_json::Value;

use crate::Project;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub id: String,
    /// Without its folders.
    pub file: String,
    pub line: u64,
    pub operator: String,
    pub status: String,
}

impl Project {
    /// By file, and in the order of the source.
    pub fn findings(&self) -> Vec<Finding> {
        self.findings_in(".")
    }

    /// Those of the module in this folder.
    pub fn findings_in(&self, module: &str) -> Vec<Finding> {
        let report = self.read(&format!("{module}/target/unitgen/mutation/mutations.json"));
        let report: Value = serde_json::from_str(&report).expect("JSON");
        let text = |value: &Value| value.as_str().expect("a string").to_owned();
        let files = report["files"].as_object().expect("the files by name");
        let findings = files.iter().flat_map(|(path, file)| {
            file["mutants"].as_array().expect("a list of mutants").iter().map(|mutant| Finding {
                id: text(&mutant["id"]),
                file: path.rsplit('/').next().unwrap_or_default().to_owned(),
                line: mutant["location"]["start"]["line"].as_u64().expect("a line"),
                operator: text(&mutant["mutatorName"]),
                status: text(&mutant["status"]),
            })
        });
        findings.collect()
    }

    /// Each as `Fare.java:5 math Killed`.
    pub fn outcomes(&self) -> Vec<String> {
        let line = |Finding { file, line, operator, status, .. }| format!("{file}:{line} {operator} {status}");
        self.findings().into_iter().map(line).collect()
    }

    /// Replaces text that the file must hold.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old:?}");
        self.write(file, text.replace(old, new));
    }
}
