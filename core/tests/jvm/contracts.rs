//! Javadoc becomes the conditions that it states, and only conditions that compile.

use std::process::Command;

use itertools::Itertools;
use unitgen_core::contract::{Contract, Expr, Names};
use unitgen_core::model::{Class, ClassName, Method, Program};

use crate::project::{Project, jdks};

const SENTENCES: &str = include_str!("fixture/sentences.txt");
const SHELF: &str = "import java.util.*;
    abstract class Base extends AbstractList<Object> { public boolean isLocked() { return true; } }
    public abstract class Shelf extends Base {
        public static final int LIMIT = 9;
        private static final int SECRET = 3;
        private int asked;
        public abstract boolean isOpen();
        public abstract int getCapacity();
        public abstract Object take();
        public boolean isCounted() { return ++asked > 0; }
        private boolean isHidden() { return true; }";

/// The member, its one tag and the expected condition.
fn rows() -> Vec<(&'static str, &'static str, &'static str)> {
    let mut member = "";
    let row = |line: &'static str| {
        member = if line.starts_with([' ', '#']) { member } else { line };
        line.split_once(" =>").map(|(tag, condition)| (member, tag.trim(), condition.trim()))
    };
    SENTENCES.lines().filter_map(row).collect()
}

fn compile(project: &Project, file: &str, source: &str) {
    let (source, classes) = (project.write(&format!("src/{file}"), source), &project.module.classes_dir);
    let mut javac = Command::new(project.jvm.home.join("bin/javac"));
    let output = javac
        .args(["-g", "-encoding", "UTF-8", "-cp"])
        .arg(classes)
        .arg("-d")
        .arg(classes)
        .arg(source)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn load(file: &str, source: &str) -> (Project, Program) {
    let mut project = Project::new(&jdks()[0], &[]);
    project.module.source_roots = vec![project.module.base_dir.join("src")];
    compile(&project, file, source);
    let program = Program::load(&project.run()).unwrap();
    (project, program)
}

/// The conditions of all tags, as Java.
fn conditions(program: &Program, class: &Class, method: &Method) -> Vec<String> {
    let arguments = method.parameter_names.iter().map(|name| name.to_string()).collect_vec();
    let names =
        Names { arguments: &arguments, receiver: "self", result: "result", class: &|class| class.local().into() };
    let java = |condition: &Expr| condition.java(&names).replace("java.util.", "");
    let Contract { parameters, returns, throws } = Contract::of(program, class, method);
    let plain = parameters.iter().flat_map(|tag| &tag.condition).chain(throws.iter().flat_map(|tag| &tag.guard));
    let cases = returns.iter().flat_map(|tag| &tag.cases);
    plain.map(java).chain(cases.map(|case| format!("{} ? {}", java(&case.guard), java(&case.property)))).collect()
}

/// Gives each tag a member of its own, and checks that javac accepts every condition that comes of it.
fn translate(tags: &[(&str, String)]) -> Vec<String> {
    let declare = |(index, (member, tag)): (usize, &(&str, String))| {
        format!("/**\r\n * {tag}\r\n */ {} {{ throw null; }}\r\n", member.replace('(', &format!("_{index}(")))
    };
    let (project, program) =
        load("Shelf.java", &format!("{SHELF}\n{}}}", tags.iter().enumerate().map(declare).join("")));
    let class = program.class(&ClassName::new("Shelf")).unwrap();
    let methods = class.methods.iter().filter(|method| method.name.contains('_'));
    let translated = methods.map(|method| conditions(&program, &class, method)).collect_vec();

    let check = |(index, ((member, _), conditions)): (usize, (&(&str, String), &Vec<String>))| {
        let (head, parameters) = member.trim_start_matches("static ").split_once('(').unwrap();
        let result = head.split(' ').next().unwrap().replace("void", "Void");
        let tests =
            conditions.iter().flat_map(|one| one.split(" ? ")).map(|test| format!("if ({test}) {{}}\n")).join("");
        format!("void check{index}(Shelf self, {result} result, {parameters} {{\n{tests}}}\n")
    };
    let checks = tags.iter().zip(&translated).enumerate().map(check).join("");
    compile(&project, "Checks.java", &format!("import java.util.*; class Checks {{\n{checks}}}"));
    translated.iter().map(|conditions| conditions.join("; ")).collect()
}

#[test]
fn each_sentence_gives_its_condition_or_none() {
    let rows = rows();

    let actual = translate(&rows.iter().map(|(member, tag, _)| (*member, tag.to_string())).collect_vec());

    let wrong = rows.iter().zip_eq(actual).filter(|((.., expected), actual)| expected != actual);
    assert_eq!(wrong.map(|((_, tag, _), actual)| format!("{tag} => {actual}")).collect_vec(), [""; 0]);
}

#[test]
fn spliced_sentences_give_only_conditions_that_compile() {
    let (rows, mut random) = (rows(), fastrand::Rng::with_seed(6));
    let spliced = (0..1200).map(|_| {
        let (member, tag, _) = *random.choice(&rows).unwrap();
        let (_, other, _) = random.choice(rows.iter().filter(|row| row.0 == member).collect_vec()).unwrap();
        let (own, other) = (tag.split(' ').collect_vec(), other.split(' ').collect_vec());
        let (cut, from) = (random.usize(2..=own.len()), random.usize(2..=other.len()));
        (member, [&own[..cut], &other[from..]].concat().join(" "))
    });

    let translated = translate(&spliced.collect_vec());

    assert!(translated.iter().filter(|conditions| !conditions.is_empty()).count() > 100);
}

#[test]
fn texts_that_are_long_or_deeply_nested_are_left_untranslated() {
    let member = "void cut(int n, int[] all)";
    let texts = [
        format!("{}n < 0{}", "(".repeat(5000), ")".repeat(5000)),
        format!("n{} is odd", " or the size of all".repeat(500)),
        format!("{}moon is full", "the size of the sum of n plus all and ".repeat(9)),
        format!("{}n is blue", "any element of n or ".repeat(19)),
        format!("n is {}blue", "a not positive number , ".repeat(19)),
        format!("n{} is blue", " - n".repeat(45)),
    ];

    let translated = translate(&texts.map(|text| (member, format!("@throws Error if {text}"))));

    assert_eq!(translated, [""; 6]);
}

#[test]
fn comments_are_inherited_as_javadoc_does_and_records_have_theirs() {
    let source = "
        interface Base<T> {
            /** @param item not null
                @throws IllegalStateException if count is zero */
            void put(T item, int count);
        }
        class Silent implements Base<String> { public void put(String count, int item) {} }
        class Own implements Base<String> { /** Puts. */ public void put(String item, int count) {} }
        class Adds extends Silent {
            /** Puts.
                @throws IllegalStateException {@inheritDoc} or item is empty */
            public void put(String item, int count) {}
        }
        /** @param size at least 1 */
        record Plain(int size) {}
        record Compact(int size) {
            /// @throws IllegalArgumentException if `size` is *negative*
            Compact {}
        }
        class Inline { /** {@return the name, never null} */ String name() { return null; } }";
    let (_project, program) = load("Base.java", source);
    let of = |name: &str| {
        let class = program.class(&ClassName::new(name)).unwrap();
        class.methods.iter().flat_map(|method| conditions(&program, &class, method)).collect_vec()
    };

    assert_eq!(of("Silent"), ["count != null", "item == 0"]);
    assert_eq!(of("Own"), ["item != null"]);
    assert_eq!(of("Adds"), ["item != null", "count == 0 || (item != null && item.isEmpty())"]);
    assert_eq!(of("Plain"), ["size >= 1"]);
    assert_eq!(of("Compact"), ["size < 0"]);
    assert_eq!(of("Inline"), ["true ? result != null"]);
}
