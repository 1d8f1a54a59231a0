"""Reads from a traceback which package is missing, or lacks what the code wants of it."""

import os
import re

from harness import CONTEXT
from installed import PACKAGES, package_of, version_of

MYPY = False
if MYPY:
    from typing import Any, Dict, Optional

_MISSING = re.compile(r"No module named '([\w.]+)'")
_LACKS = (
    re.compile(r"cannot import name '(?P<name>\w+)'(?: from '(?P<module>[\w.]+)')?"),
    re.compile(r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"),
    re.compile(r"got an unexpected keyword argument '(?P<name>\w+)'"),
)
_LAST_IMPORT = re.compile(r"^ +from ([\w.]+) import ", re.MULTILINE)


def last_words(printed):
    # type: (str) -> str
    """Return the exception, without the source lines of its traceback."""
    end = printed.rpartition("Traceback (most recent call last):")[2]
    return "\n".join([line for line in end.splitlines() if line.strip() and not line.startswith("  ")][-5:])[:1500]


def cause_of(printed, statement=""):
    # type: (str, str) -> Dict[str, Any]
    """Return what the controller needs in order to mend it. plugin_utils/model/check.py describes the keys."""
    error = last_words(printed)
    files = re.findall(r'^ +File "([^"<]+)"', printed.rpartition("Traceback (most recent call last):")[2], re.MULTILINE)
    inside = [os.path.relpath(file, PACKAGES) for file in files[-1:] if file.startswith(os.path.join(PACKAGES, ""))]
    raised_in = next((package_of(path) for path in inside), None)
    cause = {"text": printed[-4000:], "raised_in": raised_in, "module": None, "name": None, "package": None}  # type: Dict[str, Any]
    missing = _MISSING.search(error)
    lacks = next(filter(None, (pattern.search(error) for pattern in _LACKS)), None)
    if missing:
        cause["module"] = missing.group(1)
    elif lacks:
        cause.update(lacks.groupdict())
        if "cannot import" in error and not cause["module"]:  # Before 3.7, Python does not say from where.
            cause["module"] = ([None] + _LAST_IMPORT.findall(" " + statement + "\n" + printed))[-1]  # noqa: RUF005
    if cause["module"]:
        cause["package"] = package_of(
            cause["module"].replace(".", "/").partition("/")[0] if "." in cause["module"] or lacks else ""
        )
    elif lacks:
        cause["package"] = raised_in
    return cause


def explanation(cause):
    # type: (Dict[str, Any]) -> Optional[str]
    package, raised_in = cause["package"], cause["raised_in"]
    if package:
        wanted = "{} wants".format(_with_version(raised_in)) if raised_in not in (None, package) else "the code wants"
        return "{} lacks what {}: it is too new for that, or too old.".format(_with_version(package), wanted)
    if cause["module"] and not cause["name"]:
        return "{} is missing. {}".format(cause["module"], _how_to_get_it(cause["module"]))
    return "It fails inside {}, which may be too new.".format(_with_version(raised_in)) if raised_in else None


def _how_to_get_it(module):
    # type: (str) -> str
    submodules = CONTEXT["project"]["missing_submodules"]
    advice = "If a package holds it, add that: --with PACKAGE."
    top, dot, _ = module.partition(".")
    if dot and any(os.path.isdir(os.path.join(CONTEXT["project"]["folder"], place, top)) for place in ("", "src")):
        advice = "It belongs in the project's own folders. Its README may say how to get it or build it."
    if submodules:
        advice += " It may be in a submodule that is missing ({}): git submodule update --init --recursive".format(
            ", ".join(submodules)
        )
    return advice


def _with_version(package):
    # type: (str) -> str
    return "{} {}".format(package, version_of(package))
