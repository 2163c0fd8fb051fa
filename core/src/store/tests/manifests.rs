//! The manifest's format, and what happens when it is old, new, damaged or half-updated.

use serde_json::{Value, json};

use super::*;

const VERSION_1: &str = include_str!("manifest-v1.json");

fn copied_project() -> Project {
    let project = Project::new();
    project.generate(&["a", "b"]);
    project.goal(copy);
    project
}

#[test]
fn a_version_1_manifest_opens_in_a_fresh_clone() {
    let (origin, clone) = (copied_project(), Project::new());
    clone.write(GENERATED, origin.read(GENERATED));
    clone.write(COPY, origin.read(COPY));
    clone.write(MANIFEST, VERSION_1);
    [GENERATED, COPY, MANIFEST].into_iter().for_each(|name| clone.format(name));
    clone.goal(restore);
    clone.goal(clean);
    assert_eq!(clone.contents().into_keys().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_written_format_is_that_of_the_sample() {
    assert_eq!(copied_project().read(MANIFEST), VERSION_1.replace("\r\n", "\n"));
}

#[test]
fn a_newer_or_corrupt_manifest_stops_every_goal_before_any_change() {
    let cases = [
        ("{\"version\": 2, \"other\": []}", "upgrade the plugin"),
        ("<<<<<<< HEAD\n", "corrupt"),
        ("", "corrupt"),
        ("{\"version\": 1}", "corrupt"),
        (&"[".repeat(100_000), "corrupt"),
    ];
    for (content, expected) in cases {
        let project = copied_project();
        project.write("unitgen-tests/.unitgen/manifest/shop/Till.json", content);
        let before = project.contents();
        let outcomes = [copy, restore, clean].map(|goal| goal(&project.run()));
        for error in outcomes.into_iter().chain([project.try_generate(CART, &["c"])]).map(message) {
            assert!(error.contains(expected) && error.contains("Till.json"), "{error}");
        }
        assert_eq!(project.contents(), before);
    }
}

#[test]
fn a_manifest_cannot_point_at_other_files() {
    let project = copied_project();
    let outside = "other/shop/CartUnitgenTest.java";
    let absolute = project.path(outside).to_string_lossy().replace('\\', "/");
    for name in [outside, &format!("unitgen-tests/../{outside}"), &absolute, "unitgen-tests/shop/Mine.java"] {
        project.write(name, project.read(GENERATED));
        project.write(MANIFEST, VERSION_1.replace(GENERATED, name));
        project.goal(clean);
        assert!(project.path(name).exists(), "{name}");
    }
}

#[test]
fn a_crash_between_manifest_and_file_loses_track_of_nothing() {
    for (is_first_write, is_file_written) in [(false, false), (false, true), (true, false), (true, true)] {
        let project = Project::new();
        let records = || serde_json::from_str::<Value>(&project.read(MANIFEST)).unwrap()["files"].clone();
        project.generate(&["a"]);
        if !is_first_write {
            project.goal(copy);
        }
        project.generate(&["b"]);
        let (old_records, old_copy) = (records(), fs::read(project.path(COPY)));
        project.goal(copy);
        let announced = json!({"version": 1, "files": old_records, "pending": {COPY: records()[COPY]}});
        project.write(MANIFEST, announced.to_string());
        match old_copy {
            _ if is_file_written => {}
            Ok(bytes) => project.write(COPY, bytes),
            Err(_) => fs::remove_dir_all(project.path("src")).unwrap(),
        }

        project.goal(copy);
        assert_eq!(project.methods(COPY), ["a", "b"]);
        project.goal(restore);
        project.goal(clean);
        assert!(project.contents().is_empty());
    }
}
