"""Runs `unitgen:mutate` on a library, and prints the resident memory of Maven and its worker as the run goes on."""

import argparse
import re
import subprocess

from libraries import PLUGIN, tested
from memory import resident_megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="commons-jxpath:commons-jxpath:1.4.0")
    parser.add_argument("--without", default="StressTest", help="test classes to delete")
    project = tested(vars(parser.parse_args()))

    command = ["mvn", "--batch-mode", f"{PLUGIN}:mutate", "-Dunitgen.threads=1", "-Dunitgen.cache=false"]
    print(f"{'mutants':>8}{'Maven MB':>10}{'worker MB':>11}")
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, errors="replace") as maven:
        for line in maven.stdout or []:
            if progress := re.match(r"\[INFO] Trying (\d+) of \d+ mutants$", line):
                own, worker = resident_megabytes(maven.pid)
                print(f"{progress[1]:>8}{own:10}{worker:11}", flush=True)
            elif line.startswith(("[INFO] Total", "[INFO] Mutation score", "[ERROR]")):
                print(line.rstrip())
    raise SystemExit(maven.returncode)


if __name__ == "__main__":
    main()
