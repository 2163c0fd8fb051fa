"""Times `unitgen:mutate` with an empty cache, with no change, and after an edit of each of some random methods."""

import argparse
import json
import random
import re
import shutil
from pathlib import Path
from statistics import median

from libraries import PLUGIN, maven, table, tested

HARMLESS = b"Thread.holdsLock(Thread.class); "


def mutate(project: Path) -> float:
    """The seconds of the goal itself, without Maven's start and compile."""
    maven(project, f"{PLUGIN}:mutate", "-Dunitgen.threads=2")
    return float(re.findall(r"^ *(\d+\.\d{3})  ", (project / "target/unitgen/unitgen.log").read_text(), re.M)[-1])


def returns(project: Path) -> list[tuple[str, int]]:
    """The files and lines of the return statements that tests reach."""
    files = json.loads((project / "target/unitgen/mutation/mutations.json").read_text())["files"]
    return sorted(
        {
            (name, line)
            for name, file in files.items()
            for mutant in file["mutants"]
            if mutant["status"] != "NoCoverage"
            if file["source"].split("\n")[line := mutant["location"]["start"]["line"] - 1].strip().startswith("return ")
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of a library's name")
    parser.add_argument("--edits", type=int, default=7)
    options = parser.parse_args()

    for row in table("libraries.tsv"):
        if options.only not in row["library"]:
            continue
        project = tested(row)
        shutil.rmtree(project / "target/unitgen", ignore_errors=True)
        first, unchanged = mutate(project), mutate(project)
        originals: dict[Path, bytes] = {}
        edited = []
        try:
            for name, line in random.Random(1).sample(returns(project), options.edits):
                lines = (project / name).read_bytes().split(b"\n")
                originals.setdefault(project / name, b"\n".join(lines))
                lines[line] = HARMLESS + lines[line]
                (project / name).write_bytes(b"\n".join(lines))
                edited.append(mutate(project))
                print(f"  {Path(name).name}:{line + 1} {edited[-1]:.1f} s", flush=True)
        finally:
            for path, content in originals.items():
                path.write_bytes(content)
        within = sum(seconds <= max(3, first / 10) for seconds in edited)
        print(
            f"{row['library']}: first {first:.1f} s, unchanged {unchanged:.1f} s, edited {median(edited):.1f} s "
            f"(median), at most {max(edited):.1f} s; {within} of {len(edited)} within a tenth or 3 s"
        )


if __name__ == "__main__":
    main()
