"""Reruns the generated tests of some projects in other orders, time zones, locales and JDKs, and counts failures."""

import argparse
import itertools
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from libraries import DOWNLOADS, maven

CONSOLE = "org.junit.platform:junit-platform-console-standalone:1.13.4"
ZONES = ["UTC", "Asia/Kathmandu", "America/Los_Angeles", "Pacific/Kiritimati", "Europe/Berlin"]
LOCALES = ["en_US", "tr_TR", "de_DE", "ja_JP", "ar_EG", "fr_FR", "th_TH"]


def class_path(project: Path, scratch: Path) -> list[str]:
    """Compiles the generated tests into the scratch folder."""
    listing = scratch / "dependencies.txt"
    maven(project, "dependency:build-classpath", f"-Dmdep.outputFile={listing}")
    libraries = [jar for jar in listing.read_text().split(os.pathsep) if not re.search(r"[/\\]org[/\\]junit", jar)]
    console = DOWNLOADS / f"{'-'.join(CONSOLE.split(':')[1:])}.jar"
    if not console.exists():
        maven(project, "dependency:copy", f"-Dartifact={CONSOLE}", f"-DoutputDirectory={DOWNLOADS}")
    path = [str(scratch), str(console), str(project / "target/classes"), *libraries]
    sources = map(str, project.glob("unitgen-tests/**/*.java"))
    compiler = ["javac", "-encoding", "UTF-8", "-proc:none", "-d", str(scratch), "-cp", os.pathsep.join(path)]
    subprocess.run([*compiler, *sources], check=True)
    return path


def rerun(project: Path, path: list[str], jdk: Path, number: int) -> tuple[int, int]:
    """How many tests passed and failed."""
    language, country = LOCALES[number % len(LOCALES)].split("_")
    settings = {
        "user.timezone": ZONES[number % len(ZONES)],
        "user.language": language,
        "user.country": country,
        "junit.jupiter.testmethod.order.default": "org.junit.jupiter.api.MethodOrderer$Random",
        "junit.jupiter.testclass.order.default": "org.junit.jupiter.api.ClassOrderer$Random",
        "junit.jupiter.execution.order.random.seed": number,
    }
    java = [str(jdk / "bin/java"), "-XX:TieredStopAtLevel=1", *(f"-D{key}={value}" for key, value in settings.items())]
    launcher = [
        "org.junit.platform.console.ConsoleLauncher",
        "execute",
        "--details=summary",
        "--scan-classpath",
        path[0],
    ]
    command = [*java, "-cp", os.pathsep.join(path), *launcher]
    output = subprocess.run(command, cwd=project, capture_output=True, errors="replace", encoding="UTF-8").stdout
    passed, failed = (int(re.findall(rf"(\d+) tests {word}", output)[0]) for word in ["successful", "failed"])
    if failed:
        print(jdk, settings, *re.findall(r"MethodSource.*\n.*", output), sep="\n")
    return passed, failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path, help="compiled Maven projects with generated JUnit 5 tests")
    parser.add_argument("--jdk", action="append", type=Path, required=True, help="a JDK's home; give several")
    parser.add_argument("--reruns", type=int, default=20)
    options = parser.parse_args()

    for project in map(Path.resolve, options.projects):
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
            same = itertools.repeat(project), itertools.repeat(class_path(project, Path(scratch)))
            passed, failed = zip(
                *pool.map(rerun, *same, itertools.cycle(options.jdk), range(options.reruns)), strict=True
            )
        print(f"{project.name:48}{min(passed):6} tests, {options.reruns} reruns, {sum(failed)} failures", flush=True)


if __name__ == "__main__":
    main()
