"""Runs `unitgen:strengthen` on each library's own tests, and has PIT confirm how many of its survivors then die."""

import argparse
import shutil
import xml.etree.ElementTree as ET
from pathlib import Path

from libraries import PLUGIN, maven, table, tested
from mutation import IDENTITY, PIT

Mutant = tuple[str, ...]


def mutants(report: Path, detected: str) -> set[Mutant]:
    return {
        tuple(mutation.findtext(field, "") for field in [*IDENTITY, "indexes/index"])
        for mutation in ET.parse(report).iter("mutation")
        if mutation.attrib["detected"] == detected
    }


def pit(project: Path, *arguments: str) -> None:
    uses_jupiter = any(b"org.junit.jupiter" in test.read_bytes() for test in project.glob("src/test/**/*.java"))
    profile = "-Pjupiter" if uses_jupiter else "-P!jupiter"
    maven(project, profile, "test-compile", PIT, "-Dthreads=2", "-DoutputFormats=XML", *arguments)


def measure(project: Path, seconds: str) -> tuple[int, int, float]:
    """The mutants that the project's tests miss, those of them that the new tests kill, and the time taken."""
    before = project / "target/pit-reports/mutations.xml"
    if not before.exists():
        pit(project)
    missed = mutants(before, "false")
    shutil.rmtree(project / "target/unitgen", ignore_errors=True)
    taken = maven(project, f"{PLUGIN}:strengthen", "-Dunitgen.seed=1", f"-Dunitgen.totalBudget={seconds}")
    maven(project, f"{PLUGIN}:copy")
    classes = ",".join(sorted({mutant[0] for mutant in missed}))
    pit(project, f"-DtargetClasses={classes}", "-DtargetTests=*UnitgenTest", "-DreportsDirectory=target/pit-after")
    killed = missed & mutants(project / "target/pit-after/mutations.xml", "true")
    shutil.copytree(project / "unitgen-tests", project / "target/strengthened", dirs_exist_ok=True)
    maven(project, f"{PLUGIN}:clean")
    for compiled in project.glob("target/test-classes/**/*UnitgenTest*.class"):
        compiled.unlink()
    return len(missed), len(killed), taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path, help="Maven projects with PIT, in place of the libraries")
    parser.add_argument("--seconds", default="60", help="the total budget for each project")
    options = parser.parse_args()

    print(f"{'':48}{'missed':>8}{'killed':>8}{'%':>8}{'seconds':>9}")
    for project in options.projects or map(tested, table("libraries.tsv")):
        missed, killed, taken = measure(project, options.seconds)
        print(f"{project.name:48}{missed:8}{killed:8}{100 * killed / missed:8.1f}{taken:9.1f}", flush=True)


if __name__ == "__main__":
    main()
