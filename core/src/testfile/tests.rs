//! What extending, extracting and hashing do to a file's text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn method(name: &str, imports: &[&str]) -> TestMethod {
    let import = |text: &&str| Import {
        name: text.trim_start_matches("static ").to_owned(),
        is_static: text.starts_with("static "),
    };
    TestMethod {
        fields: Vec::new(),
        class_annotations: Vec::new(),
        name: name.to_owned(),
        imports: imports.iter().map(import).collect(),
        source: format!("@Test\nvoid {name}() {{\n    run();\n\n    check();\n}}\n"),
    }
}

fn parse(text: &str) -> TestFile {
    TestFile::parse(text).unwrap()
}

fn with_imports(text: &str, imports: &[&str]) -> Result<String> {
    let file = parse(text).extended(&[method("added", imports)])?;
    Ok(file.text().split("class").next().unwrap().to_owned())
}

#[test]
fn an_empty_file_grows_into_a_tidy_class() {
    let methods = [method("a", &["org.Test", "static org.Assert.check"]), method("b", &["org.Test", "java.util.List"])];
    let file = TestFile::empty("shop", "CartUnitgenTest", true).extended(&methods).unwrap();
    insta::assert_snapshot!(file.text(), @r"
    package shop;

    import static org.Assert.check;

    import java.util.List;
    import org.Test;

    public class CartUnitgenTest {

        @Test
        void a() {
            run();

            check();
        }

        @Test
        void b() {
            run();

            check();
        }
    }
    ");
    assert_eq!(file.methods().iter().map(|one| one.lines.clone()).collect_vec(), [10..=15, 17..=22]);
}

#[test]
fn additions_follow_the_line_endings_and_indentation() {
    let file = parse("import a.A;\r\n\r\nclass T {\r\n\tint x;\r\n}").extended(&[method("m", &["b.B"])]).unwrap();
    let expected =
        "import a.A;\nimport b.B;\n\nclass T {\n\tint x;\n\n\t@Test\n\tvoid m() {\n\t\trun();\n\n\t\tcheck();\n\t}\n}";
    assert_eq!(file.text(), expected.replace('\n', "\r\n"));
}

#[test]
fn imports_go_to_their_sorted_place() {
    let cases: [(&str, &[&str], &str); 6] = [
        ("", &["b.B", "static a.A.a"], "import static a.A.a;\n\nimport b.B;\n\n"),
        ("import b.B; // why\n", &["c.C", "a.A", "b.B"], "import a.A;\nimport b.B; // why\nimport c.C;\n"),
        ("import b.B;\n", &["a.A", "static c.C.c"], "import static c.C.c;\n\nimport a.A;\nimport b.B;\n"),
        (
            "import static b.B.b;\n",
            &["a.A", "static c.C.c"],
            "import static b.B.b;\nimport static c.C.c;\n\nimport a.A;\n",
        ),
        ("import a.*;\n", &["a.A", "a.b.B"], "import a.*;\nimport a.b.B;\n"),
        ("import static a.A.*;\n", &["static a.A.a"], "import static a.A.*;\n"),
    ];
    for (before, imports, after) in cases {
        assert_eq!(with_imports(&format!("{before}class T {{}}"), imports).unwrap(), after);
    }
}

#[test]
fn clashing_names_are_refused() {
    let cases: [(&str, &[&str]); 5] = [
        ("import a.List; class T {}", &["b.List"]),
        ("import a.List; import b.*; class T {}", &["b.List"]),
        ("import a.*; class T { List x; }", &["b.List"]),
        ("import static a.A.is; class T {}", &["static b.B.is"]),
        ("class T {}", &["a.List", "b.List"]),
    ];
    for (text, imports) in cases {
        assert!(with_imports(text, imports).unwrap_err().to_string().contains("clashes"), "{text}");
    }
    assert!(with_imports("class T { a.List x; }", &["b.List"]).is_ok());
    assert!(with_imports("class T { void added() {} }", &[]).unwrap_err().to_string().contains("named added"));
}

#[test]
fn a_syntax_error_names_its_line() {
    let error = TestFile::parse("class T {\n  void m() {\n    int x = 1\n  }\n}").unwrap_err();
    assert_eq!(error.to_string(), "syntax error at line 3");
}

#[test]
fn helper_classes_are_not_extended() {
    let file = parse("class Helper { void h() {} }\nclass AUnitgenTest { class In { void n() {} } }\nclass Z {}");
    let file = file.extended(&[method("m", &[])]).unwrap();
    assert_eq!(file.methods().iter().map(|one| &one.name).collect_vec(), ["m"]);
    assert!(file.text().ends_with("    }\n}\nclass Z {}"));
}

#[test]
fn an_extracted_method_brings_its_comments_and_imports() {
    let file =
        parse("import a.A;\nimport b.B;\nclass T {\n  int x; // x\n  // why\n  void m() {\n    A.go();\n  } // end\n}");
    let extracted = file.extract(&file.methods()[0]);
    assert_eq!(extracted.source, "// why\nvoid m() {\n    A.go();\n} // end");
    assert_eq!(extracted.imports, file.imports()[..1]);
}

#[test]
fn a_text_block_keeps_its_value_in_a_file_with_other_indentation() {
    let from = parse("class T {\n  void m() {\n    f(\"\"\"\n      a\n        b\n      \"\"\");\n  }\n}");
    let to = parse("class T {\n\tint x;\n}").extended(&[from.extract(&from.methods()[0])]).unwrap();
    assert_eq!(to.methods()[0].hash, from.methods()[0].hash);
}

#[test]
fn renaming_leaves_strings_and_comments_alone() {
    let file = parse("class T { // T\n T() { f(\"T\", T.class); } }").renamed("U2").unwrap();
    assert_eq!(file.text(), "class U2 { // T\n U2() { f(\"T\", U2.class); } }");
}

const HASHED: &str = "import a.A;\nimport b.B;\n/** One two. */\nclass T {\n  // three four\n  String s = \"x y\" + \"\"\"\n    p\n      q\"\"\";\n}\n";

#[test]
fn formatting_keeps_the_hash() {
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n  ", "\n\t\t"),
        ("import a.A;\nimport b.B;", "import b.B;\n\nimport a.A;"),
        ("/** One two. */", "/**\n * One\n * two.\n */"),
        ("// three four", "//three\n  // four"),
        (" = ", "\n="),
    ] {
        assert_eq!(parse(&HASHED.replace(from, to)).hash(), parse(HASHED).hash(), "{to}");
    }
}

#[test]
fn an_edit_changes_the_hash() {
    for (from, to) in [
        ("x y", "x  y"),
        ("  q", "q"),
        ("four", "five"),
        ("}", "//\n}"),
        ("b.B;", "b.B; // mine"),
        ("import b.B", "import /* mine */ b.B"),
        ("import b.B;", ""),
        ("String s", "final String s"),
    ] {
        assert_ne!(parse(&HASHED.replace(from, to)).hash(), parse(HASHED).hash(), "{to}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn extending_only_inserts(
        gaps in prop::collection::vec(prop::sample::select(vec!["", " ", "\n", "\r\n\t", " // é }\n", "/* { */"]), 7),
        imports in prop::sample::subsequence(vec!["a.A", "m.M", "z.Z", "static a.A.a", "static z.Z.z"], 0..=5),
    ) {
        let parts = ["package p;", "import m.M;", "class T {", "void old() {}", "int x;", "}"];
        let before = parse(&gaps.into_iter().interleave(parts).collect::<String>());
        let added = method("added", &imports);
        let after = before.extended(std::slice::from_ref(&added)).unwrap();

        let mut bytes = after.text().bytes();
        prop_assert!(before.text().bytes().all(|old| bytes.any(|new| new == old)));
        prop_assert!(after.contains(&before) && !before.contains(&after));
        prop_assert!(added.imports.iter().all(|import| after.imports().contains(import)));
        prop_assert_eq!(after.extract(&after.methods()[1]).source, added.source.trim_end());
    }
}

#[test]
fn fields_and_class_annotations_are_added_once_and_travel_with_their_methods() {
    let field = |name: &str| TestField { name: name.to_owned(), source: format!("@Mock\nPort {name};") };
    let using = |name: &str, fields: &[&str]| TestMethod {
        name: name.to_owned(),
        source: format!("void {name}() {{\n    {}.open();\n}}", fields[0]),
        fields: fields.iter().map(|name| field(name)).collect(),
        class_annotations: vec!["@ExtendWith(Mocks.class)".to_owned()],
        imports: vec![Import { name: "q.Mock".to_owned(), is_static: false }],
    };
    let first = TestFile::empty("p", "T", false).extended(&[using("a", &["in"])]).unwrap();

    let second = first.extended(&[using("b", &["out", "in"])]).unwrap();

    assert_eq!(
        second.text(),
        "package p;\n\nimport q.Mock;\n\n@ExtendWith(Mocks.class)\nclass T {\n\n    @Mock\n    Port in;\n\n    @Mock\n    Port out;\n\n    \
         void a() {\n        in.open();\n    }\n\n    void b() {\n        out.open();\n    }\n}\n"
    );
    assert_eq!(first.extended(&[second.extract(&second.methods()[1])]).unwrap().text(), second.text());
    assert!(
        second.accepts(&field("in")) && !second.accepts(&TestField { source: "int in;".to_owned(), ..field("in") })
    );
}
