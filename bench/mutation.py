"""Times PIT and `unitgen:mutate` on each library's own tests, and compares their verdicts mutant by mutant."""

import argparse
import shutil
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path

from libraries import PLUGIN, maven, table, tested

PIT = "org.pitest:pitest-maven:mutationCoverage"
IDENTITY = ["mutatedClass", "mutatedMethod", "methodDescription", "lineNumber", "mutator"]


def verdicts(report: Path) -> Counter[tuple[str, ...]]:
    """Each mutant's identity, followed by whether the tests detected it."""
    return Counter(
        (*(mutation.findtext(field, "") for field in IDENTITY), mutation.attrib["detected"])
        for mutation in ET.parse(report).iter("mutation")
    )


def identities(all_verdicts: Counter[tuple[str, ...]]) -> Counter[tuple[str, ...]]:
    return Counter(verdict[:-1] for verdict in all_verdicts.elements())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of a library's name")
    only = parser.parse_args().only

    print(f"{'':24}{'mutants':>8}{'PIT s':>8}{'ours s':>8}{'speed-up':>10}{'shared %':>10}{'agree %':>9}")
    for row in table("libraries.tsv"):
        if only not in row["library"]:
            continue
        project = tested(row)
        uses_jupiter = any(b"org.junit.jupiter" in test.read_bytes() for test in project.glob("src/test/**/*.java"))
        profile = "-Pjupiter" if uses_jupiter else "-P!jupiter"
        their_seconds = maven(project, profile, "test-compile", PIT, "-Dthreads=2", "-DoutputFormats=XML")
        shutil.rmtree(project / "target/unitgen", ignore_errors=True)
        our_seconds = maven(project, f"{PLUGIN}:mutate", "-Dunitgen.threads=2")

        theirs = verdicts(project / "target/pit-reports/mutations.xml")
        ours = verdicts(project / "target/unitgen/mutation/mutations.xml")
        shared = (identities(theirs) & identities(ours)).total()
        print(
            f"{row['library'].split(':')[1]:24}{ours.total():8}{their_seconds:8.1f}{our_seconds:8.1f}"
            f"{their_seconds / our_seconds:10.1f}{100 * shared / theirs.total():10.1f}"
            f"{100 * (theirs & ours).total() / shared:9.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
