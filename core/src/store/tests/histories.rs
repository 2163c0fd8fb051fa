//! Random histories of goals and of the user's changes.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Debug, Clone, Copy)]
enum Step {
    Generate,
    GenerateInPlace,
    Edit(&'static str),
    Format(&'static str),
    Delete(&'static str),
    Copy,
    Restore,
    Clean,
    CleanInPlace,
}

use Step::*;

const TOOL_STEPS: [Step; 10] =
    [Generate, Generate, GenerateInPlace, Format(GENERATED), Format(COPY), Copy, Copy, Restore, Clean, CleanInPlace];

fn apply(project: &mut Project, step: Step, number: usize) {
    project.output_to(if matches!(step, GenerateInPlace | CleanInPlace) { "src/test/java" } else { "unitgen-tests" });
    match step {
        Edit(name) | Format(name) | Delete(name) if !project.path(name).exists() => {}
        Edit(name) => project.replace(name, "check(", &format!("/* edit{number} */ check(")),
        Format(name) => project.format(name),
        Delete(name) => fs::remove_file(project.path(name)).unwrap(),
        Generate | GenerateInPlace => project.generate(&[&format!("m{number}")]),
        Copy => drop(project.goal(copy)),
        Restore => drop(project.goal(restore)),
        Clean | CleanInPlace => drop(project.goal(clean)),
    }
}

fn words_starting(project: &Project, prefix: &str) -> std::collections::BTreeSet<String> {
    let texts = [GENERATED, COPY].map(|name| fs::read_to_string(project.path(name)).unwrap_or_default()).concat();
    texts.split_whitespace().filter(|word| word.starts_with(prefix)).map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_history_loses_an_edit(steps in prop::collection::vec(
        select([&TOOL_STEPS[..], &[Edit(GENERATED), Edit(GENERATED), Edit(COPY), Delete(GENERATED), Delete(COPY)]].concat()),
        1..30,
    )) {
        let mut project = Project::new();
        for (number, step) in steps.into_iter().enumerate() {
            let (edits, tests) = (words_starting(&project, "edit"), words_starting(&project, "m"));
            apply(&mut project, step, number);
            if !matches!(step, Delete(_)) {
                prop_assert!(words_starting(&project, "edit").is_superset(&edits), "{step:?}");
            }
            if !matches!(step, Delete(_) | Restore | Clean | CleanInPlace) {
                prop_assert!(words_starting(&project, "m").is_superset(&tests), "{step:?}");
            }
            if matches!(step, Copy | Restore | Clean | CleanInPlace) {
                let once = project.contents();
                apply(&mut project, step, number);
                prop_assert_eq!(project.contents(), once, "{:?} twice", step);
            }
        }
    }

    #[test]
    fn a_history_without_edits_can_be_undone(steps in prop::collection::vec(select(&TOOL_STEPS[..]), 1..15)) {
        let mut project = Project::new();
        for (number, step) in steps.into_iter().chain([Clean, Restore, CleanInPlace]).enumerate() {
            apply(&mut project, step, number);
        }
        prop_assert_eq!(project.contents(), BTreeMap::new());
    }
}
