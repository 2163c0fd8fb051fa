//! Which mutants there are, and that each does what its edit of the source does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;
use unitgen_core::model::{ClassName, Program};
use unitgen_core::mutant::{self, Edit, Mutant, Operator};
use unitgen_core::worker::{Purpose, Worker};

use crate::project::{Project, jdks};

const SAMPLE: &str = include_str!("../fixtures/mutants/Sample.java");

/// A project whose classes in the package `demo` are mutated.
struct Subject {
    project: Project,
    classes: Vec<ClassName>,
    operators: Vec<Operator>,
    mutants: Vec<Mutant>,
    program: Program,
}

impl Subject {
    fn new(jdk: &Path, name: &str, source: &str, operators: &str) -> Subject {
        let mut project = Project::new(jdk, &[]);
        project.module.source_roots = vec![project.module.base_dir.join("src")];
        javac(&project, &[project.write(&format!("src/demo/{name}.java"), source)]);
        let program = Program::load(&project.run()).unwrap();
        let names = program.project_classes().iter().map(|class| class.name.clone());
        let classes = names.filter(|name| name.package() == "demo").collect_vec();
        let operators = Operator::parse_list(&[operators]).unwrap();
        let mut worker = Worker::start(&project.run(), Purpose::Gate).unwrap();
        let mutants = mutant::list(&mut worker, &classes, &operators).unwrap();
        drop(worker);
        Subject { project, classes, operators, mutants, program }
    }

    fn edits(&self, mutants: &[Mutant]) -> Vec<Edit> {
        let edits = mutant::locate(&self.program, mutants).into_iter().zip(mutants);
        edits.map(|(edit, mutant)| edit.unwrap_or_else(|| panic!("no edit for {mutant:?}"))).collect()
    }

    /// What `Compare` prints for these mutants and their edits.
    fn compare(&self, source: &str, mutants: &[Mutant]) -> String {
        let edits = mutants.iter().zip(self.edits(mutants));
        self.compare_with(&edits.map(|(mutant, edit)| (mutant.number, apply(source, &edit))).collect_vec())
    }

    fn compare_with(&self, sources: &[(usize, String)]) -> String {
        let Subject { project, .. } = self;
        let edited = sources.iter().map(|(number, text)| {
            let text = text.replacen("package demo", &format!("package demo{number}"), 1);
            project.write(&format!("edited/demo{number}/Sample.java"), &text)
        });
        let driver = project.write("edited/Compare.java", include_str!("../fixtures/mutants/Compare.java"));
        javac(project, &edited.chain([driver]).collect_vec());
        let mut java = Command::new(project.jvm.home.join("bin/java"));
        java.arg(format!("-Xbootclasspath/a:{}", project.jvm.runtime_jar.display()));
        java.args(["-XX:TieredStopAtLevel=1", "-cp"]);
        java.arg(env::join_paths([&project.module.classes_dir, &project.jvm.agent_jar]).unwrap());
        java.arg("Compare").arg(&project.module.classes_dir).arg(self.classes.iter().join(","));
        output_of(
            java.arg(self.operators.iter().map(|one| one.name()).join(","))
                .arg(sources.iter().map(|(number, _)| number).join(",")),
        )
    }

    /// Each line must have as many mutants as its comment says.
    fn assert_counts(&self, source: &str) {
        let counts = self.mutants.iter().counts_by(|mutant| mutant.line as usize);
        for (line, number) in source.lines().zip(1..) {
            let expected = line.rsplit_once("// ").map_or(0, |(_, count)| count.parse().unwrap());
            let jdk = self.project.jvm.home.display();
            assert_eq!(counts.get(&number).copied().unwrap_or(0), expected, "line {number} with {jdk}: {line}");
        }
    }
}

fn javac(project: &Project, sources: &[PathBuf]) {
    let mut javac = Command::new(project.jvm.home.join("bin/javac"));
    javac.args(["-J-XX:TieredStopAtLevel=1", "-g", "-encoding", "UTF-8", "-cp"]).arg(&project.jvm.agent_jar);
    output_of(javac.arg("-d").arg(&project.module.classes_dir).args(sources));
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn apply(source: &str, edit: &Edit) -> String {
    let offset = |(line, column): (u32, u32)| {
        let start: usize = source.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        start + source[start..].char_indices().nth(column as usize - 1).unwrap().0
    };
    let (start, end) = (offset(edit.start), offset(edit.end));
    assert_eq!(source[start..end], edit.original);
    [&source[..start], &edit.replacement, &source[end..]].concat()
}

#[test]
fn each_mutant_does_what_its_edit_does_and_changes_nothing_uninfected() {
    for jdk in jdks() {
        let subject = Subject::new(&jdk, "Sample", SAMPLE, "all");
        let with_edit = subject.mutants.iter().filter(|mutant| mutant.operator != Operator::Switch);
        assert_eq!(subject.mutants.iter().map(|mutant| mutant.operator).unique().count(), Operator::ALL.len());
        assert_eq!(subject.compare(SAMPLE, &with_edit.cloned().collect_vec()), "");
    }
}

#[test]
fn a_mutated_switch_trades_its_cases_for_its_default() {
    let subject = Subject::new(&jdks()[0], "Sample", SAMPLE, "switch");
    let traded = SAMPLE.replace("return 0;\n            case 1", "case 1").replace("return 12;", "return 0;");
    let traded = traded.replace("return 11;", "return 12;");
    assert_eq!(subject.mutants.len(), 1);
    assert_eq!(subject.compare_with(&[(0, traded)]), "");
}

#[test]
fn a_method_with_no_room_for_its_mutants_gets_one_at_each_load() {
    let steps = "        if (a < b) a = a * 3 - b;\n".repeat(2500);
    let source = format!(
        "package demo;\npublic class Sample {{\n    \
         public static final StringBuilder TRACE = new StringBuilder();\n    \
         public static int small(int a, int b) {{ return a; }}\n    \
         public static int huge(int a, int b) {{\n{steps}        return a;\n    }}\n}}\n"
    );
    for jdk in jdks() {
        let subject = Subject::new(&jdk, "Sample", &source, "defaults");
        let some = [0, 2, 3, subject.mutants.len() - 1].map(|number| subject.mutants[number].clone());
        assert_eq!(subject.compare(&source, &some).lines().collect_vec(), ["own load"; 3]);
    }
}

#[test]
fn mutants_are_in_the_code_that_a_person_wrote_and_nowhere_else() {
    for jdk in jdks() {
        let source = include_str!("../fixtures/mutants/Written.java");
        Subject::new(&jdk, "Written", source, "defaults").assert_counts(source);
        let has_records = jdk.join("lib/modules").exists();
        if has_records {
            let source = include_str!("../fixtures/mutants/Modern.java");
            Subject::new(&jdk, "Modern", source, "defaults").assert_counts(source);
        }
    }
}

#[test]
fn ids_and_hashes_outlast_moved_lines_and_edits_of_other_methods() {
    let edited = SAMPLE.replace('\n', "\r\n\r\n").replace("a / b;", "IntStream.of(a).map(x -> x / b).sum();");
    let [before, after] = [SAMPLE, &edited].map(|source| Subject::new(&jdks()[0], "Sample", source, "defaults"));
    let [old, new] = [&before, &after].map(|subject| {
        let all = subject.mutants.iter().zip(subject.edits(&subject.mutants));
        let others = all.filter(|(mutant, _)| !mutant.method.contains("quotient"));
        others
            .map(|(mutant, edit)| (mutant.id.clone(), edit.original.split_whitespace().join(" ")))
            .sorted()
            .collect_vec()
    });
    assert_eq!(old, new);
    assert!(before.mutants.iter().map(|mutant| &mutant.id).all_unique());

    let [old, new] = [&before, &after].map(|Subject { project, .. }| {
        let tests = &project.module.test_classes_dir;
        fs::create_dir_all(tests).unwrap();
        let mut worker = Worker::start(&project.run(), Purpose::Gate).unwrap();
        mutant::method_hashes(&mut worker, &[tests]).unwrap().remove(&ClassName::new("demo.Sample")).unwrap()
    });
    assert_eq!(old.rest, new.rest);
    // The new lambda renumbers those after it.
    let changed = old.methods.keys().filter(|name| !name.contains("lambda") && name.as_str() != "<clinit>()V");
    assert_eq!(changed.filter(|&name| old.methods[name] != new.methods[name]).collect_vec(), ["quotient(II)I"]);
}
