"""Runs each library's own tests with and without the Javadoc oracles; prints the times and the tests that then fail."""

import argparse
import shutil
import statistics
import xml.etree.ElementTree as ET
from pathlib import Path

from libraries import PLUGIN, maven, table, tested


def run(project: Path, *goals: str) -> tuple[float, float]:
    """The seconds of the whole command, and those that Surefire reports for the tests."""
    reports = project / "target/surefire-reports"
    shutil.rmtree(reports, ignore_errors=True)
    whole = maven(project, *goals, "test", "-Dmaven.test.failure.ignore")
    return whole, sum(float(ET.parse(report).getroot().attrib["time"]) for report in reports.glob("TEST-*.xml"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of a library's name")
    parser.add_argument("--runs", type=int, default=3, help="of which the median is taken")
    options = parser.parse_args()

    print(f"{'':24}{'tests s':>9}{'woven':>9}{'mvn s':>9}{'woven':>9}{'first':>9}")
    for row in table("libraries.tsv"):
        if options.only not in row["library"]:
            continue
        project, weave = tested(row), f"{PLUGIN}:weave"
        shutil.rmtree(project / "target/unitgen", ignore_errors=True)
        first, _ = run(project, weave)
        runs = [(*run(project), *run(project, weave)) for _ in range(options.runs)]
        whole, tests, woven_whole, woven_tests = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{row['library'].split(':')[1]:24}{tests:9.2f}{woven_tests:9.2f}{whole:9.1f}{woven_whole:9.1f}{first:9.1f}"
        )
        for report in sorted(project.glob("target/surefire-reports/TEST-*.xml")):
            for failure in ET.parse(report).iterfind("testcase/*[@message]"):
                if failure.tag != "skipped" or "invalid test" in failure.attrib["message"]:
                    print(f"  {failure.attrib['message']}", flush=True)


if __name__ == "__main__":
    main()
