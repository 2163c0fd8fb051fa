"""Times `unitgen:class` on each class of a table, and has JaCoCo and PIT score its tests."""

import argparse
import shutil
import xml.etree.ElementTree as ET
from pathlib import Path
from statistics import mean, median

from libraries import PLUGIN, maven, prepare, table
from mutation import PIT

JACOCO = "org.jacoco:jacoco-maven-plugin:0.8.16"


def branch_percentage(project: Path, class_name: str) -> float:
    """Fails if a test does. Nested classes count toward the class around them."""
    maven(project, f"{PLUGIN}:copy", f"{JACOCO}:prepare-agent", "-Djacoco.append=false", "test", f"{JACOCO}:report")
    covered = missed = 0
    for unit in ET.parse(project / "target/site/jacoco/jacoco.xml").iter("class"):
        if unit.attrib["name"].partition("$")[0].replace("/", ".") == class_name:
            for counter in unit.iterfind("counter[@type='BRANCH']"):
                covered += int(counter.attrib["covered"])
                missed += int(counter.attrib["missed"])
    return 100 * covered / (covered + missed)


def mutant_percentage(project: Path, class_name: str) -> float:
    targets = [f"-DtargetClasses={class_name},{class_name}$*", f"-DtargetTests={class_name}UnitgenTest"]
    maven(project, "-Pjupiter", PIT, *targets, "-Dthreads=2", "-DoutputFormats=XML")
    mutations = ET.parse(project / "target/pit-reports/mutations.xml").iter("mutation")
    return 100 * mean(mutation.attrib["detected"] == "true" for mutation in mutations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", default="classes.tsv", help="a file in this folder")
    parser.add_argument("--budget", help="seconds for each class; the plugin's default if unset")
    parser.add_argument("--only", default="", help="a part of a class's name")
    options = parser.parse_args()

    print(f"{'':32}{'branches %':>12}{'mutants %':>12}{'seconds':>12}{'lines':>12}")
    results = []
    for row in table(options.table):
        if options.only not in row["class"]:
            continue
        project, name = prepare(row["library"]), row["class"]
        for output in ["unitgen-tests", "src/test", "target/unitgen", "target/test-classes"]:
            shutil.rmtree(project / output, ignore_errors=True)
        budget = [f"-Dunitgen.budget={options.budget}"] if options.budget else []
        seconds = maven(project, f"{PLUGIN}:class", f"-DselectClass={name}", "-Dunitgen.seed=1", *budget)
        lines = len(next(project.glob("unitgen-tests/**/*.java")).read_bytes().splitlines())
        results.append((branch_percentage(project, name), mutant_percentage(project, name), seconds, lines))
        print(f"{name.rpartition('.')[2]:32}", *(f"{figure:11.1f}" for figure in results[-1]), flush=True)
    *averaged, all_lines = zip(*results, strict=True)
    overall = [*map(mean, averaged), median(all_lines)]
    print(f"{'mean; of lines, the median':32}", *(f"{figure:11.1f}" for figure in overall))


if __name__ == "__main__":
    main()
