"""Times `unitgen:class` on each class of a table, counts its executions a second, and has JaCoCo score its tests."""

import argparse
import re
import shutil
import xml.etree.ElementTree as ET
from pathlib import Path
from statistics import mean, median

from libraries import PLUGIN, maven, prepare, table

JACOCO = "org.jacoco:jacoco-maven-plugin:0.8.16"


def executions_a_second(project: Path) -> float:
    log = (project / "target/unitgen/unitgen.log").read_text()
    executions, seconds = re.findall(r"(\d+) executions in ([\d.]+) s", log)[0]
    return int(executions) / float(seconds)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", default="classes.tsv", help="a file in this folder")
    parser.add_argument("--budget", default="10", help="seconds for each class")
    options = parser.parse_args()

    print(f"{'':32}{'branches %':>12}{'seconds':>10}{'executions/s':>14}")
    results = []
    for row in table(options.table):
        project, name = prepare(row["library"]), row["class"]
        for output in ["unitgen-tests", "src/test", "target/unitgen", "target/test-classes"]:
            shutil.rmtree(project / output, ignore_errors=True)
        choices = [f"-DselectClass={name}", f"-Dunitgen.budget={options.budget}", "-Dunitgen.seed=1"]
        seconds = maven(project, f"{PLUGIN}:class", *choices)
        rate = executions_a_second(project)
        branches = branch_percentage(project, name)
        results.append((branches, seconds, rate))
        print(f"{name.rpartition('.')[2]:32}{branches:12.1f}{seconds:10.1f}{rate:14,.0f}", flush=True)
    all_branches, all_seconds, rates = zip(*results, strict=True)
    print(f"mean branches {mean(all_branches):.1f}%, mean {mean(all_seconds):.1f} s, slowest {max(all_seconds):.1f} s")
    print(f"median {median(rates):,.0f} executions a second")


if __name__ == "__main__":
    main()
