//! Where generated tests go, and how they are written.

use super::*;

#[test]
fn generating_again_extends_the_file_or_changes_nothing() {
    let project = Project::new();
    project.generate(&["a"]);
    let before = project.contents();
    project.generate(&[]);
    assert_eq!(project.contents(), before);
    project.generate(&["b"]);
    assert_eq!(project.methods(GENERATED), ["a", "b"]);
}

#[test]
fn taken_names_are_passed_over_and_the_choice_is_stable() {
    let project = Project::new();
    project.write(GENERATED, "mine");
    project.write("unitgen-tests/shop/CartUnitgen2Test.java/notes", "mine");
    project.write("src/test/java/shop/CartUnitgen3Test.java", "mine");
    let before = project.contents();
    project.generate(&["a"]);
    fs::remove_file(project.path(GENERATED)).unwrap();
    project.generate(&["b"]);
    assert_eq!(project.methods("unitgen-tests/shop/CartUnitgen4Test.java"), ["a", "b"]);

    project.write(GENERATED, "mine");
    for goal in [copy, restore, clean] {
        project.goal(goal);
    }
    assert_eq!(project.contents(), before);
}

#[test]
fn a_file_that_changes_during_the_run_is_left_alone() {
    let project = Project::new();
    project.generate(&["a"]);
    let store = Store::open(&project.run()).unwrap();
    for (target, name) in [(CART, GENERATED), ("Till", "unitgen-tests/TillUnitgenTest.java")] {
        let slot = store.slot(&ClassName::new(target)).unwrap();
        project.write(name, "class Mine {}");
        let before = project.contents();
        assert!(message(store.save(&slot, &extended(&slot, &["b"]))).contains("changed while"));
        assert_eq!(project.contents(), before);
    }
}

#[test]
fn a_text_that_drops_tests_is_refused() {
    let project = Project::new();
    project.generate(&["a"]);
    let store = Store::open(&project.run()).unwrap();
    let slot = store.slot(&ClassName::new(CART)).unwrap();
    assert!(message(store.save(&slot, &TestFile::empty("shop", "CartUnitgenTest", false))).contains("drops"));
}

#[test]
fn files_are_written_in_the_modules_encoding() {
    let mut project = Project::new();
    project.module.encoding = "US-ASCII".to_owned();
    assert!(message(project.try_generate(CART, &["a"])).contains("sourceEncoding"));
    assert!(project.contents().is_empty());

    project.module.encoding = "ISO-8859-1".to_owned();
    project.generate(&["a"]);
    project.goal(copy);
    project.generate(&["b"]);
    project.goal(copy);
    assert_eq!(
        fs::read(project.path(COPY)).unwrap().iter().filter(|byte| !byte.is_ascii()).collect::<Vec<_>>(),
        [&0xe9; 2]
    );
}

#[test]
fn a_file_in_place_of_a_folder_is_an_error_that_leaves_no_trace() {
    for name in ["unitgen-tests", "unitgen-tests/shop"] {
        let project = Project::new();
        project.write(name, "mine");
        let before = project.contents();
        assert!(message(project.try_generate(CART, &["a"])).contains("cannot write"));
        assert_eq!(project.contents(), before);
    }
}

#[test]
fn a_second_run_waits_until_it_is_cancelled_or_the_first_ends() {
    let project = Project::new();
    let first = Store::open(&project.run()).unwrap();
    std::thread::scope(|scope| {
        let second = scope.spawn(|| project.generate(&["a"]));
        while !project.log.0.lock().unwrap().contains("Waiting") {
            assert!(!second.is_finished());
            std::thread::yield_now();
        }
        let cancel = Cancel::default();
        cancel.request();
        assert!(message(Store::open(&Run { cancel: &cancel, ..project.run() })).contains("cancelled"));
        assert!(project.contents().is_empty());
        drop(first);
    });
    assert_eq!(project.methods(GENERATED), ["a"]);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new();
    let mode = |name| project.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let set_mode = |name, mode| fs::set_permissions(project.path(name), fs::Permissions::from_mode(mode)).unwrap();
    project.write("plain", "");
    project.generate(&["a"]);
    assert_eq!([mode(GENERATED), mode(MANIFEST)], [mode("plain"); 2]);

    fs::rename(project.path(GENERATED), project.path("real")).unwrap();
    symlink(project.path("real"), project.path(GENERATED)).unwrap();
    set_mode("real", 0o640);
    project.generate(&["b"]);
    assert_eq!((project.methods("real").len(), mode("real")), (2, 0o640));
    assert!(project.goal(clean).contains("link"));

    set_mode("real", 0o444);
    let before = project.contents();
    assert!(message(project.try_generate(CART, &["c"])).contains("writable"));
    assert_eq!(project.contents(), before);
}
