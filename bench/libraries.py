"""Turns a published library into a Maven project to measure on, and runs Maven there."""

import copy
import csv
import os
import subprocess
import time
import xml.etree.ElementTree as ET
import zipfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent
DOWNLOADS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "unitgen-libraries"
PLUGIN = f"dev.unitgen:unitgen-maven-plugin:{ET.parse(BENCH.parent / 'pom.xml').findtext('{*}version')}"
NAMESPACE = "http://maven.apache.org/POM/4.0.0"


def table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((BENCH / name).read_text().splitlines(), delimiter="\t"))


def maven(project: Path, *arguments: str) -> float:
    """Returns the seconds that the whole command took."""
    started = time.perf_counter()
    done = subprocess.run(["mvn", "--batch-mode", *arguments], cwd=project, capture_output=True, errors="replace")
    if done.returncode != 0:
        raise SystemExit(f"mvn {' '.join(arguments)} failed in {project}:\n{done.stdout[-4000:]}")
    return time.perf_counter() - started


def prepare(library: str, with_tests: bool = False, release: int = 8) -> Path:
    """The library's sources and dependencies under the plain build of `pom.template.xml`, compiled."""
    project = DOWNLOADS / f"{library.replace(':', '-')}{'-tested' if with_tests else ''}"
    if (project / "target/classes").exists():
        return project
    project.mkdir(parents=True, exist_ok=True)
    pom = ET.parse(BENCH / "pom.template.xml")
    write(pom, project)
    extract(project, library, "sources", "main", sources=True)
    extract(project, library, "", "main", sources=False)
    if with_tests:
        extract(project, library, "test-sources", "test", sources=True)
        extract(project, library, "test-sources", "test", sources=False)

    maven(project, "help:effective-pom", f"-Dartifact={library}", "-Doutput=published.xml")
    published = ET.parse(project / "published.xml").getroot()
    child(pom.getroot(), "properties/{*}project.build.sourceEncoding").text = published.findtext(
        "{*}properties/{*}project.build.sourceEncoding", "UTF-8"
    )
    child(pom.getroot(), "properties/{*}maven.compiler.release").text = str(release)
    dependencies = child(pom.getroot(), "dependencies")
    if with_tests:
        dependencies.clear()
        pom.getroot().extend(published.findall("{*}dependencyManagement"))
    for dependency in published.iterfind("{*}dependencies/{*}dependency"):
        if with_tests or dependency.findtext("{*}scope") != "test":
            dependencies.append(copy.deepcopy(dependency))
    write(pom, project)
    maven(project, "compile")
    return project


def tested(row: dict[str, str]) -> Path:
    """A library of `libraries.tsv` with its own tests, compiled."""
    project = prepare(row["library"], with_tests=True)
    for name in row["without"].split():
        for file in project.glob(f"src/test/java/**/{name}.java"):
            file.unlink()
    maven(project, "test-compile")
    return project


def child(parent: ET.Element, path: str) -> ET.Element:
    return next(parent.iterfind("{*}" + path))


def write(pom: "ET.ElementTree[ET.Element[str]]", project: Path) -> None:
    ET.register_namespace("", NAMESPACE)
    pom.write(project / "pom.xml", encoding="unicode")


def extract(project: Path, library: str, classifier: str, part: str, sources: bool) -> None:
    """Unpacks either the Java files of one of the library's jars, or its resources."""
    artifact = f"{library}:jar:{classifier}".rstrip(":")
    maven(project, "dependency:copy", f"-Dartifact={artifact}", "-DoutputDirectory=jars")
    name = "-".join(filter(None, [*library.split(":")[1:], classifier]))
    with zipfile.ZipFile(project / "jars" / f"{name}.jar") as jar:
        for entry in jar.namelist():
            is_packaging = entry.endswith((".class", "module-info.java", "MANIFEST.MF")) or "/versions/" in entry
            if not is_packaging and entry.endswith(".java") == sources:
                jar.extract(entry, project / "src" / part / ("java" if sources else "resources"))
