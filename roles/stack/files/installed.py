"""Reads what the stack's Python packages have installed."""

import csv
import functools
import glob
import os
import re
import sysconfig

MYPY = False
if MYPY:
    from typing import Dict, List, Optional

PACKAGES = sysconfig.get_paths()["purelib"]
# What wheels ship by mistake beside their real modules.
STRAYS = {"benchmark", "benchmarks", "build", "conftest", "demo", "demos", "doc", "docs", "example", "examples"}
STRAYS |= {"scripts", "setup", "test", "testing", "tests", "tools"}


def canonical(name):
    # type: (str) -> str
    return re.sub(r"[-_.]+", "-", name).lower()


def files_of(package):
    # type: (str) -> Optional[List[str]]
    """Return the paths that a package lists, or None if it is not installed."""
    info = _infos().get(package)
    if not info:
        return None
    # An editable package has the list that it would have had otherwise.
    with open(
        min(glob.glob(glob.escape(info) + "/AS_BUILT") or [info + "/RECORD"]), encoding="utf-8", newline=""
    ) as record:
        return [row[0] for row in csv.reader(record) if row]


def version_of(package):
    # type: (str) -> str
    return os.path.basename(_infos()[package])[: -len(".dist-info")].partition("-")[2]


def requirements_of(package):
    # type: (str) -> List[str]
    if package not in _infos():
        return []
    with open(os.path.join(_infos()[package], "METADATA"), encoding="utf-8", errors="replace") as metadata:
        return re.findall(r"^Requires-Dist: (.*)", metadata.read(), re.MULTILINE)


@functools.lru_cache(None)
def package_of(path):
    # type: (str) -> Optional[str]
    """Return the package that has a file or a top module in site-packages. A shared folder, as google/, is nobody's."""
    starts = (path + "/__init__.py", path + ".")
    counts = {name: sum(own == path or own.startswith(starts) for own in files_of(name) or ()) for name in _infos()}
    counts = {
        name: count for name, count in counts.items() if count and not os.path.exists(_infos()[name] + "/AS_BUILT")
    }
    return max(sorted(counts), key=counts.__getitem__) if path and counts else None


@functools.lru_cache(None)
def _infos():
    # type: () -> Dict[str, str]
    found = glob.glob(os.path.join(glob.escape(PACKAGES), "*.dist-info"))
    return {canonical(os.path.basename(info).split("-")[0]): info for info in found if os.path.exists(info + "/RECORD")}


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
