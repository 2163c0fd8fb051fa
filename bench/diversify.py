"""Times `unitgen:diversify`, compiles every patch it reports, and checks a sample of verdicts against `mvn test`."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path
from statistics import mean
from typing import Any

from libraries import PLUGIN, maven, table, tested

Swap = dict[str, Any]
REPORTS = Path("target/unitgen/diversify")
LINKAGE = re.compile(r"VerifyError|LinkageError|NoSuch\w+Error|IllegalAccessError|ClassChangeError|NoClassDefFound")


def apply(project: Path, swap: Swap, folder: Path) -> None:
    subprocess.run(
        ["git", "apply", project / REPORTS / f"patches/{swap['id']}.patch"], cwd=folder, check=True, capture_output=True
    )


def uncompilable(project: Path, swaps: list[Swap]) -> list[str]:
    """Each patch changes one file, which one JVM compiles against the rest."""
    maven(project, "dependency:build-classpath", "-Dmdep.outputFile=target/compile.txt", "-DincludeScope=compile")
    class_path = os.pathsep.join([str(project / "target/classes"), (project / "target/compile.txt").read_text()])
    encoding = ET.parse(project / "pom.xml").findtext("{*}properties/{*}project.build.sourceEncoding", "UTF-8")
    with tempfile.TemporaryDirectory() as scratch:
        for swap in swaps:
            copy = Path(scratch, swap["id"], swap["file"])
            copy.parent.mkdir(parents=True)
            shutil.copy(project / swap["file"], copy)
            apply(project, swap, Path(scratch, swap["id"]))
        command = ["java", str(Path(__file__).with_name("CompileEach.java")), scratch, class_path, encoding]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()


def rerun(project: Path, swap: Swap) -> tuple[float, set[str]]:
    """The seconds that `mvn test` takes with the patch, and the test methods that fail."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(
            shutil.copytree(
                project, Path(scratch, "copy"), ignore=shutil.ignore_patterns("unitgen", "surefire-reports")
            )
        )
        apply(project, swap, copy)
        seconds = maven(copy, "test", "-Dmaven.test.failure.ignore")
        cases = [
            case for file in copy.glob("target/surefire-reports/TEST-*.xml") for case in ET.parse(file).iter("testcase")
        ]
    assert cases, "no test ran"
    failed = [case for case in cases if case.find("failure") is not None or case.find("error") is not None]
    return seconds, {
        f"{case.get('classname', '').replace('$', '.')}.{re.split(r'[^A-Za-z0-9_]', case.get('name', ''))[0]}"
        for case in failed
    }


def check_sample(project: Path, swaps: list[Swap], size: int) -> None:
    """Up to half of the sample are swaps that fail, which are the fewer."""
    chance = random.Random(1)
    failing = [swap for swap in swaps if swap["newlyFailing"]]
    sample = chance.sample(failing, min(len(failing), size // 2))
    sample += chance.sample([swap for swap in swaps if not swap["newlyFailing"]], size - len(sample))
    times, agreed = [], 0
    for swap in sample:
        seconds, failed = rerun(project, swap)
        times.append(seconds)
        differing = failed ^ {*swap["newlyFailing"], *swap["stillFailing"]}
        agreed += not differing
        print(
            f"  {swap['id']} {swap['verdict']}: {len(failed)} fail in {seconds:.1f} s; differing: {sorted(differing)}",
            flush=True,
        )
    print(f"  {agreed} of {size} agree; a rerun takes {mean(times):.1f} s (mean), {min(times):.1f} s at least")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of a library's name")
    parser.add_argument("--sample", type=int, default=30, help="verdicts to check for each library")
    options = parser.parse_args()

    for row in table("libraries.tsv"):
        if options.only not in row["library"]:
            continue
        project = tested(row)
        shutil.rmtree(project / "target/unitgen", ignore_errors=True)
        verify = "-DargLine=-Xverify:remote"
        seconds = maven(project, f"{PLUGIN}:diversify", "-Dunitgen.threads=2", verify)
        swaps = json.loads((project / REPORTS / "swaps.json").read_text())
        unlinked = [
            swap["id"] for swap in swaps if LINKAGE.search(str(swap["failures"])) or swap["verdict"] == "crashed"
        ]
        print(f"{row['library']}: {len(swaps)} swaps in {seconds:.1f} s, {1000 * seconds / len(swaps):.0f} ms each")
        print(f"  linkage errors: {unlinked}; patches that do not compile: {uncompilable(project, swaps)}", flush=True)
        if options.sample:
            check_sample(project, swaps, options.sample)


if __name__ == "__main__":
    main()
