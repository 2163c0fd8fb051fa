//! The goals `search` and `diversify`: which swaps are offered, what their patches do, and what the tests make of them.

use std::process::Command;

use serde_json::{Value, json};
use unitgen_e2e::{Pom, Project};

const SITES: &str = "src/main/java/swaps/Sites.java";
const REPORTS: &str = "target/unitgen/diversify";

/// As an editor on Windows saves it, with the JVM's verifier on.
fn project() -> Project {
    let dependencies = "<dependency><groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId>\
        <version>3.18.0</version></dependency>";
    let properties = "<argLine>-Xverify:remote</argLine>";
    let project = Project::with("swaps", Pom { dependencies, properties, ..Pom::default() });
    project.write(SITES, project.read(SITES).replace('\n', "\r\n"));
    project
}

fn swaps(project: &Project) -> Vec<Value> {
    serde_json::from_str(&project.read(&format!("{REPORTS}/swaps.json"))).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn ids(project: &Project) -> Vec<String> {
    swaps(project).iter().map(|swap| text(&swap["id"]).to_owned()).collect()
}

#[track_caller]
fn swap(project: &Project, code: &str, to: &str) -> Value {
    let line = project.read(SITES).lines().position(|line| line.contains(code)).unwrap() + 1;
    swaps(project).into_iter().find(|swap| swap["line"] == line && text(&swap["to"]).ends_with(to)).unwrap()
}

fn git_apply(project: &Project, swap: &Value, flags: &[&str]) {
    let patch = format!("{REPORTS}/patches/{}.patch", text(&swap["id"]));
    let output = Command::new("git").current_dir(project.root()).arg("apply").args(flags).arg(patch).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn search_offers_what_would_compile_and_is_legal() {
    let project = project();

    project.unitgen("search").succeeds().says("not TreeSet: it needs keys that are Comparable").says("no alternative");

    let all = swaps(&project);
    for (line, number) in project.read(SITES).lines().zip(1..) {
        let offered = all.iter().filter(|swap| swap["line"] == number).map(|swap| text(&swap["to"]));
        let offered: Vec<_> = offered.filter_map(|name| name.rsplit('.').next()).collect();
        let Some((_, marks)) = line.split_once(" // ") else {
            assert!(offered.is_empty(), "{line} has {offered:?}");
            continue;
        };
        for (sign, name) in marks.split(' ').map(|mark| mark.split_at(1)) {
            assert_eq!(offered.contains(&name), sign == "+", "{line} has {offered:?}");
        }
    }
    project.unitgen("search").option("strategies", "internal").option("interfaces", "*Shape").succeeds();
    assert!(project.journal().contains("sites reused"));
    assert_eq!(swaps(&project).len(), 3);
}

#[test]
fn each_swap_gets_the_result_that_its_patch_gets_under_surefire() {
    let project = project();
    let sources = project.files("src");

    project.unitgen("diversify").option("seed", 5).succeeds().never_says("left out");

    assert!(project.files("src") == sources);
    let failing: Vec<_> = swaps(&project).into_iter().filter(|swap| swap["newlyFailing"] != json!([])).collect();
    let (linked, shuffled) = (swap(&project, "names = new", "LinkedList"), swap(&project, "RANKS = new", "HashedMap"));
    let reversed = swap(&project, "RANKS = new", "Hashtable");
    assert_eq!(failing, [reversed.clone(), shuffled.clone(), linked.clone()]);
    assert_eq!(reversed["verdict"], "hidden assumption");
    let quick = json!(["swaps.SitesTest.firstConstructorIsQuick", "swaps.SitesTest.secondConstructorIsQuick"]);
    assert_eq!((&linked["newlyFailing"], text(&linked["verdict"])), (&quick, "hidden assumption"));
    assert_eq!(shuffled["newlyFailing"], json!(["swaps.SitesTest.ranksInHashOrder"]));
    let square = swap(&project, "return new Round", "Square");
    assert_eq!(square["failedBefore"], json!(["swaps.SitesTest.isNeverContent", "swaps.SitesTest.wantsASquare"]));
    assert_eq!(square["stillFailing"], json!(["swaps.SitesTest.isNeverContent"]));
    assert_eq!(square["nowPassing"], json!(["swaps.SitesTest.wantsASquare"]));
    assert_eq!(swap(&project, "return new TreeSet", ".HashSet")["reached"], false);
    swaps(&project).iter().for_each(|swap| git_apply(&project, swap, &["--check"]));

    let replay = text(&shuffled["replay"]).split(' ').skip(1).fold(project.mvn("-e"), |maven, word| maven.arg(word));
    replay.succeeds().says("Newly failing (1):").says("new Shuffled.HashedMap<>()");

    let hinted = swap(&project, "hinted = new", "LinkedList");
    [&shuffled, &linked, &square, &hinted].iter().for_each(|swap| git_apply(&project, swap, &["-C0"]));
    let outcome = project.mvn("test").arg("-Dmaven.test.failure.ignore").succeeds();
    outcome.says("Tests run: 6, Failures: 4, Errors: 0").says("SitesTest.ranksInHashOrder").never_says("wantsASquare");
}

#[test]
fn a_seed_repeats_its_picks_and_kept_verdicts_follow_the_sources() {
    let project = Project::example("library");
    let pick = || project.unitgen("diversify").option("nChange", 2).option("replacement", "random");

    let log = pick().succeeds().log;
    let (first, seed) = (ids(&project), log.split("with seed ").nth(1).unwrap().lines().next().unwrap());
    pick().option("seed", seed).succeeds().says("Reusing 2 verdicts");
    assert_eq!((first.len(), &first), (2, &ids(&project)));

    let daily = || project.unitgen("diversify").option("replacement", "DailyFine").succeeds();
    daily().says("1 not told apart");
    project.edit("src/main/java/library/DailyFine.java", "20 *", "30 *");
    daily().says("1 told apart").never_says("Reusing");

    project.unitgen("diversify").option("replacement", "Lost").fails().says("fits no site").says("library.DailyFine");
}
