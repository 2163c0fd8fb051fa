"""Runs `unitgen:project` on a library, and prints the resident memory of Maven and its workers as the run goes on."""

import argparse
import re
import shutil
import subprocess
import time

from libraries import PLUGIN, prepare


def resident_megabytes(maven: int) -> tuple[int, int]:
    """Maven's own, which includes the core's, and that of its workers together."""
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True, check=True).stdout
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]
    own = sum(rss for pid, _, rss in processes if pid == maven)
    return own // 1024, sum(rss for _, parent, rss in processes if parent == maven) // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="org.apache.commons:commons-collections4:4.5.0")
    parser.add_argument("--budget", default="0.3", help="seconds for each class")
    parser.add_argument("--every", type=int, default=40, help="classes between two readings")
    options = parser.parse_args()

    project = prepare(options.library)
    for output in ["unitgen-tests", "src/test"]:
        shutil.rmtree(project / output, ignore_errors=True)
    command = ["mvn", "--batch-mode", f"{PLUGIN}:project", f"-Dunitgen.budget={options.budget}", "-Dunitgen.threads=1"]
    print(f"{'classes':>8}{'seconds':>9}{'Maven MB':>10}{'workers MB':>12}")
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, errors="replace") as maven:
        for line in maven.stdout or []:
            done = re.match(r"\[INFO] \[(\d+)/\d+] ", line)
            if done and int(done[1]) % options.every == 0:
                own, workers = resident_megabytes(maven.pid)
                print(f"{done[1]:>8}{time.perf_counter() - started:9.0f}{own:10}{workers:12}", flush=True)
            elif line.startswith(("[INFO] Total", "[ERROR]")):
                print(line.rstrip())
    raise SystemExit(maven.returncode)


if __name__ == "__main__":
    main()
