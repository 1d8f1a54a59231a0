"""Each package that was asked for can be imported, in a fresh Python of its own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import CONTEXT, report, take_turn
from installed import files_of, modules_in
from wants import what_is_missing

MYPY = False
if MYPY:
    from typing import Tuple


def verdict_on(package):
    # type: (str) -> Tuple[str, str]
    files = files_of(package)
    if files is None:
        return "failed", package + " is not installed"
    modules = modules_in(package, files)
    if not modules:
        return "skipped", package + " has no module to import"
    # An extension links to its framework's libraries, and many leave importing that to their user.
    statement = "import " + ", ".join([*filter(None, [CONTEXT.get("built_against", {}).get(package)]), *modules])
    try:
        # -I keeps the check programs' own folder off the path, where it could hide a module.
        done = subprocess.run(
            [sys.executable, "-I", "-c", statement],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            timeout=CONTEXT["timeout"] * 0.9,
        )
    except subprocess.TimeoutExpired:
        return "failed", "{} did not end. To wait longer, give --check-timeout SECONDS.".format(statement)
    if not done.returncode:
        return "passed", statement
    printed = done.stderr.decode("utf-8", "replace")
    print(printed)
    # Only the end, and none of the source lines of a traceback: a warning about the GPU may precede any other error.
    error = printed.rpartition("Traceback (most recent call last):")[2]
    error = "\n".join([line for line in error.splitlines() if line.strip() and not line.startswith("  ")][-5:])
    missing = what_is_missing(error)
    if missing:
        return "skipped", "{} needs {}".format(package, missing)
    return "failed", "{}: {}".format(statement, error[:1500] or "exit code {}".format(done.returncode))


if __name__ == "__main__":
    if not CONTEXT["no_gpu"]:
        take_turn("imports", "cpu")  # Some packages open a GPU as they are imported.
    verdicts = []
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), 4)) as pool:
        for verdict in pool.map(verdict_on, CONTEXT["imports"]):
            report("imports", "cpu", "running", "")
            verdicts.append(verdict)
    for status, detail in sorted(verdicts, key=lambda verdict: ["passed", "skipped", "failed"].index(verdict[0])):
        report("imports", "cpu", status, detail)
