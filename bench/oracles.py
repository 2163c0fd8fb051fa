"""Scores unitgen:oracles against the goal files of the Toradocu project, one folder for each library."""

import argparse
import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from libraries import BENCH, DOWNLOADS, PLUGIN, maven, prepare, table
from meaning import same

Json = dict[str, Any]

PUBLISHED = {
    "commons-collections4-4.1": "org.apache.commons:commons-collections4:4.1",
    "guava-19.0": "com.google.guava:guava:19.0",
}
PRIMITIVES = {"boolean", "char", "byte", "short", "int", "long", "float", "double"}


def simple(name: str) -> str:
    return re.split(r"[.$]", name)[-1]


def key(member: Json) -> str:
    types = ",".join(simple(parameter["type"]["name"]) for parameter in member["parameters"])
    return f"{simple(member['containingClass']['qualifiedName'])}#{simple(member['name'])}({types})"


def tags(member: Json) -> Iterator[tuple[str, Json]]:
    """Each tag under a name that is unique in its member: `a`, `return`, `IOException`, `IOException 2`."""
    named = [(tag["parameter"]["name"], tag) for tag in member["paramTags"]]
    named += [("return", member["returnTag"])] if member.get("returnTag") else []
    named += [(simple(tag["exceptionType"]["name"]), tag) for tag in member["throwsTags"]]
    seen: Counter[str] = Counter()
    for name, tag in named:
        seen[name] += 1
        yield (name if seen[name] == 1 else f"{name} {seen[name]}"), tag


def primitives(member: Json) -> dict[str, str]:
    types = {f"arg{index}": parameter["type"]["name"] for index, parameter in enumerate(member["parameters"])}
    types["methodResultID"] = member.get("returnType", {}).get("name", "")
    return {name: kind for name, kind in types.items() if kind in PRIMITIVES}


def verdict(label: str, ours: str, member: Json) -> str:
    if label and ours:
        return "right" if same(label, ours, primitives(member)) else "wrong"
    return "missing" if label else "unexpected" if ours else "neither"


def score(goals: list[Json], project: Path, verbose: bool) -> dict[str, Counter[str]]:
    written = json.loads((project / "target/unitgen/oracles/conditions.json").read_text())
    conditions = {(one["targetClass"], key(one), name): tag["condition"] for one in written for name, tag in tags(one)}
    corrections = {(row["member"], row["tag"]): row["condition"] for row in table("oracle-corrections.tsv")}
    counts: dict[str, Counter[str]] = {"raw": Counter(), "corrected": Counter()}
    for member in goals:
        for name, tag in tags(member):
            ours = conditions.get((member["targetClass"], key(member), name), "")
            label = tag["condition"].strip()
            corrected = corrections.get((key(member), name), label)
            raw = verdict(label, ours, member)
            result = raw if corrected == label else verdict(corrected, ours, member)
            counts["raw"][raw] += 1
            counts["corrected"][result] += 1
            if verbose and result not in ("right", "neither"):
                print(f"{result}: {key(member)}\t{name}\t{tag['comment']}\n  label {corrected}\n  ours  {ours}")
    return counts


def stubs(name: str, goals: list[Json]) -> Path:
    """For a library that was never published: empty methods under the comments of its goal files."""
    project = DOWNLOADS / f"{name}-stubs"
    shutil.rmtree(project, ignore_errors=True)
    bodies: dict[str, str] = {}

    def spelled(kind: Json) -> str:
        element = kind["qualifiedName"].replace("$", ".").strip("[]").removeprefix("L").rstrip(";")
        if not re.fullmatch(r"[a-z]+|java\.[\w.]+", element):
            element = re.sub(r"\W", "", simple(element))
            bodies.setdefault(f"stubs.{element}", "")
            element = f"stubs.{element}"
        return str(element + "[]" * kind["name"].count("[]"))

    for member in {key(member): member for member in goals}.values():
        words = {"PARAM": "@param {}", "RETURN": "@return", "THROWS": "@throws {}"}
        lines = [f"{words[tag['kind']].format(name.split()[0])} {tag['comment']}" for name, tag in tags(member)]
        comment = "\n".join(lines).replace("*/", "* /").replace("\\u", "\\\\u")
        parameters = ", ".join(f"{spelled(one['type'])} {one['name']}" for one in member["parameters"])
        head = member["targetClass"].rpartition(".")[2]
        head = f"{spelled(member['returnType'])} {member['name']}" if "returnType" in member else head
        method = f"/** Does it.\n{comment} */ public {head}({parameters}) {{ throw null; }}\n"
        bodies[member["targetClass"]] = bodies.get(member["targetClass"], "") + method
    for qualified, body in bodies.items():
        package, _, own = qualified.rpartition(".")
        file = project / "src/main/java" / f"{qualified.replace('.', '/')}.java"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(
            f"package {package};\nimport java.io.*;\nimport java.util.*;\npublic class {own} {{\n{body}}}\n"
        )
    shutil.copy(BENCH / "pom.template.xml", project / "pom.xml")
    return project


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goals", type=Path, help="the folder that holds a folder of *_goal.json for each library")
    parser.add_argument("--only", default="", help="a part of the name of the libraries to score")
    parser.add_argument("--verbose", action="store_true", help="list each tag on which we differ from the label")
    options = parser.parse_args()
    print("library\tlabels\tright\twrong\tmissing\tunexpected\tprecision\trecall")
    for folder in sorted(path for path in options.goals.iterdir() if path.is_dir() and options.only in path.name):
        goals = [member for file in sorted(folder.glob("*_goal.json")) for member in json.loads(file.read_text())]
        # Release 8 hides sun.misc, which Guava needs.
        library = PUBLISHED.get(folder.name)
        project = prepare(library, release=11) if library else stubs(folder.name, goals)
        maven(project, f"{PLUGIN}:oracles")
        for labels, count in score(goals, project, options.verbose).items():
            right, wrong, missing, unexpected = (count[one] for one in ("right", "wrong", "missing", "unexpected"))
            shares = f"{right / (right + wrong + unexpected):.1%}\t{right / (right + wrong + missing):.1%}"
            print(f"{folder.name}\t{labels}\t{right}\t{wrong}\t{missing}\t{unexpected}\t{shares}")


if __name__ == "__main__":
    main()
