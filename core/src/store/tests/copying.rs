//! What `copy` adds, and what it leaves alone.

use super::*;

#[test]
fn copying_again_adds_only_what_was_never_copied() {
    let project = Project::new();
    project.generate(&["a", "b"]);
    project.goal(copy);
    project.replace(COPY, "    @Test\n    void a() {\n        check(Fora.VALUE, \"é\");\n    }\n", "");
    project.edit(COPY);
    let before = project.contents();
    assert_eq!(project.goal(copy), "Nothing new to copy from unitgen-tests to src/test/java\n");
    assert_eq!(project.contents(), before);

    project.generate(&["c"]);
    assert!(project.goal(copy).contains("Added 1 test to"));
    assert_eq!(project.methods(COPY), ["b", "c"]);
    assert!(project.read(COPY).contains("mine") && project.read(COPY).contains("import fixtures.Forc;"));
    assert!(project.goal(restore).contains("it was edited"));
}

#[test]
fn edits_are_carried_by_the_first_copy_and_reported_by_later_ones() {
    let project = Project::new();
    project.generate(&["a"]);
    project.edit(GENERATED);
    project.goal(copy);
    assert_eq!(project.read(COPY), project.read(GENERATED));
    project.replace(GENERATED, "mine", "still mine");
    assert!(project.goal(copy).contains("Did not copy a"));
}

#[test]
fn a_clash_holds_back_only_its_own_test() {
    let project = Project::new();
    project.generate(&["a"]);
    project.goal(copy);
    project.replace(COPY, "class CartUnitgenTest {", "import mine.Forc;\nclass CartUnitgenTest {\n    void b() {}");
    project.generate(&["b", "c", "d"]);
    let log = project.goal(copy);
    assert!(log.contains("Did not copy b") && log.contains("Did not copy c"), "{log}");
    assert_eq!(project.methods(COPY), ["b", "a", "d"]);
}

#[test]
fn a_copy_whose_name_is_taken_gets_the_next_one() {
    let project = Project::new();
    let renamed = "src/test/java/shop/CartUnitgen2Test.java";
    project.generate(&["a"]);
    project.edit(GENERATED);
    project.write(COPY, "mine");
    project.goal(copy);
    project.generate(&["b"]);
    project.goal(copy);
    assert_eq!(project.read(renamed), project.read(GENERATED).replace("Unitgen", "Unitgen2"));
    project.goal(restore);
    assert!(!project.path(renamed).exists());
    assert_eq!(project.read(COPY), "mine");
}

#[test]
fn a_copy_made_by_hand_is_neither_repeated_nor_removed() {
    let project = Project::new();
    project.generate(&["a"]);
    project.write(COPY, project.read(GENERATED));
    let before = project.contents();
    assert!(project.goal(copy).contains("already has these tests"));
    project.goal(restore);
    assert_eq!(project.contents(), before);
}

#[test]
fn a_broken_file_is_kept_and_does_not_stop_the_others() {
    let project = Project::new();
    project.generate(&["a"]);
    project.try_generate("Till", &["a"]).unwrap();
    project.replace(GENERATED, "check(", "check((");
    assert!(message(project.try_generate(CART, &["b"])).contains("syntax error at line"));
    assert!(message(copy(&project.run())).contains("1 file could not be copied"));
    assert_eq!(project.methods("src/test/java/TillUnitgenTest.java"), ["a"]);
    assert!(project.goal(clean).contains("cannot be read: syntax error"));
    assert!(project.read(GENERATED).contains("check(("));
}
