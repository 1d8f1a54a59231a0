"""Each package that was asked for can be imported, in a fresh Python of its own."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import CONTEXT, report, take_turn
from installed import canonical, files_of

MYPY = False
if MYPY:
    from typing import List, Optional, Tuple

# What wheels ship by mistake beside their real modules.
STRAYS = {"benchmark", "benchmarks", "build", "conftest", "demo", "demos", "doc", "docs", "example", "examples"}
STRAYS |= {"scripts", "setup", "test", "testing", "tests", "tools"}
NEEDS_A_GPU = re.compile(
    r"lib(cuda|nvidia-[\w-]+|nvcuvid)\.so|no NVIDIA driver|CUDA driver|No CUDA GPUs|no CUDA-capable device|NVML|"
    r"CUDA_ERROR_(NO_DEVICE|STUB_LIBRARY)|cudaError(NoDevice|InsufficientDriver)|cuInit|not compiled with CUDA|"
    r"CUDA is not available|0 active drivers",
    re.IGNORECASE,
)
NEEDS_A_DISPLAY = re.compile(
    r"\bDISPLAY\b|(connect to|open) (the )?(X server|[Dd]isplay)|NoSuchDisplay|Display(Name|Connection)Error|"
    r"X connection|Xauthority"
)


def modules_in(package, files):
    # type: (str, List[str]) -> List[str]
    """Return what a user would import: the module of the package's own name, or else all its outermost ones."""
    names = {re.sub(r"(/__init__)?(\.py|\.(cpython|abi3)[\w-]*\.so)$|^(\w+)\.so$", r"\4", path) for path in files}
    names = {name.replace("/", ".") for name in names if re.fullmatch(r"\w+(/\w+)*", name) and name not in files}
    # Folders with no __init__.py, such as google/, are shared by many packages, so their contents count.
    outermost = sorted(name for name in names if name.rpartition(".")[0] not in names)
    outermost = [name for name in outermost if not any(name.startswith(other + ".") for other in outermost)]
    own = [name for name in outermost if canonical(name) == package]
    if not own and any(canonical(name.partition(".")[0]) == package for name in outermost):
        own = sorted({name.partition(".")[0] for name in outermost if canonical(name.partition(".")[0]) == package})
    return own or [name for name in outermost if "._" not in "." + name and name.partition(".")[0] not in STRAYS]


def what_is_missing(error):
    # type: (str) -> Optional[str]
    """Return what this host lacks, if that is why the import failed."""
    if CONTEXT["no_gpu"] and not CONTEXT["require_gpu"] and NEEDS_A_GPU.search(error):
        return "a GPU, and {}".format(CONTEXT["no_gpu"])
    if not os.environ.get("DISPLAY") and NEEDS_A_DISPLAY.search(error):
        return "a display, and there is none"
    return None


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
