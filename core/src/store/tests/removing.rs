//! What `restore` and `clean` remove, and what they keep.

use super::*;

#[test]
fn restore_and_clean_in_either_order_leave_the_module_as_it_was() {
    for goals in [[restore, clean], [clean, restore]] {
        let project = Project::new();
        fs::create_dir_all(project.path("src/test")).unwrap();
        let before = project.contents();
        for target in [CART, "shop.Basket", "shop.pay.Card", "Till"] {
            project.try_generate(target, &["a"]).unwrap();
        }
        project.goal(copy);
        project.format(GENERATED);
        project.format(COPY);
        for goal in goals {
            assert!(project.goal(goal).contains("Removed 4"));
        }
        assert_eq!(project.contents(), before);
    }
}

#[test]
fn restore_removes_the_compiled_classes_of_a_removed_copy() {
    let project = Project::new();
    project.generate(&["a"]);
    project.goal(copy);
    let classes = ["", "$1", "Helper"].map(|suffix| format!("target/test-classes/shop/CartUnitgenTest{suffix}.class"));
    classes.iter().for_each(|name| project.write(name, ""));
    project.goal(restore);
    assert_eq!(classes.map(|name| project.path(&name).exists()), [false, false, true]);
}

#[test]
fn an_edited_file_stays_edited_after_we_extend_it() {
    let project = Project::new();
    project.generate(&["a"]);
    project.edit(GENERATED);
    project.generate(&["b"]);
    assert_eq!(project.goal(clean), format!("Kept {GENERATED}: it was edited\nRemoved 0 generated files, kept 1\n"));
    assert_eq!(project.methods(GENERATED), ["a", "b"]);
}

#[test]
fn a_copy_with_carried_edits_goes_only_while_the_generated_file_has_them() {
    let project = Project::new();
    project.generate(&["a"]);
    project.edit(GENERATED);
    project.goal(copy);
    project.generate(&["b"]);
    project.edit(GENERATED);
    project.goal(restore);
    assert!(!project.path(COPY).exists());

    project.goal(copy);
    fs::remove_file(project.path(GENERATED)).unwrap();
    project.generate(&["a", "b"]);
    assert!(project.goal(restore).contains("no longer has"));
    assert!(project.read(COPY).contains("mine"));
}

#[test]
fn the_output_may_be_the_test_source_folder() {
    let mut project = Project::new();
    project.output_to("src/main/../test/java");
    project.generate(&["a"]);
    assert!(project.goal(copy).contains("testOutput is the test source folder"));
    assert!(project.goal(restore).contains("generated straight into it"));
    let files: Vec<_> = project.contents().into_iter().filter_map(|(name, content)| content.and(Some(name))).collect();
    assert_eq!(files, [COPY, MANIFEST]);
    project.goal(clean);
    assert!(project.contents().is_empty());
}

#[test]
fn restore_keeps_a_copy_that_tests_were_generated_into() {
    let mut project = Project::new();
    project.generate(&["a"]);
    project.goal(copy);
    project.output_to("src/test/java");
    assert!(project.goal(clean).contains("it is a copy"));
    project.generate(&["b"]);
    project.output_to("unitgen-tests");
    project.goal(restore);
    assert_eq!(project.methods(COPY), ["a", "b"]);
}

#[test]
fn clean_reaches_only_the_output_it_is_given() {
    let mut project = Project::new();
    project.output_to("../elsewhere");
    project.generate(&["a"]);
    project.output_to("unitgen-tests");
    assert!(project.goal(clean).contains("Kept ../elsewhere/shop/CartUnitgenTest.java: it is not in testOutput"));
    project.output_to("../elsewhere");
    project.goal(clean);
    assert!(!project.path("../elsewhere").exists() && project.contents().is_empty());
}
