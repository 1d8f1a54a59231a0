"""Checks the values of a lock that become paths, or lines of an installer's input. Anyone can sign a lock anew."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..model.errors import BadInput

_WORD = r"\w[\w.+!-]*"
_SHA256 = r"[0-9a-f]{64}"
_URL = r"[a-z][a-z+]*://[^\x00-\x20\x7f-\x9f]+"
_LINE = r"[^\x00-\x1f\x7f-\x9f]*"
_INDEX_OPTION = rf"--(index-url|extra-index-url|find-links) [a-z]+://{_LINE}|--(trusted-host|no-binary) \w[\w.:-]*"
_Value = tuple[str, Any, str]  # what it is, the value, and the pattern that it must match


def check_stacks(stacks: Any, where: object) -> None:
    """Raise BadInput for a locked stack with a value that dlstack would not have written."""
    _require(_values_of_stacks(stacks), where)


def check_packages(packages: Any, where: object) -> None:
    _require(_values_of_packages(packages), where)


def _require(values: Iterator[_Value], where: object) -> None:
    advice = "Write it anew with `dlstack lock`."
    try:
        for what, value, pattern in values:
            if not re.fullmatch(pattern, value):
                raise BadInput(f"{where} cannot be used: {value[:200]!r} is not {what}. {advice}")
    except (AttributeError, KeyError, TypeError):
        raise BadInput(f"{where} cannot be used: a field is missing, or is of the wrong type. {advice}") from None


def _values_of_stacks(stacks: Mapping[str, Any]) -> Iterator[_Value]:
    for name, stack in stacks.items():
        recipe = stack["recipe"]
        yield "a stack's name", name, r"[A-Za-z0-9][A-Za-z0-9._-]*"
        yield "a series of Python", recipe["python"], r"\d+\.\d+"
        for runfile in recipe["runfiles"]:
            yield "a runfile's address", runfile["url"], rf"{_URL}/{_WORD}"
            yield "a sha256", runfile["sha256"], _SHA256
        for package in recipe["pins"]:
            yield "a package's name", package, _WORD
        yield from _values_of_packages(stack)


def _values_of_packages(packages: Mapping[str, Any]) -> Iterator[_Value]:
    for row in packages["conda"]:
        yield "a package's name", row["name"], _WORD
        yield "a version", row["version"], _WORD
        yield "a file of a conda channel", row["file"], rf"{_WORD}/{_WORD}\.(conda|tar\.bz2)"
        yield "a sha256", row["sha256"], _SHA256
    for row in packages["wheels"]:
        yield from _values_of_wheel(row)
    for option in packages["index_options"]:
        yield "an index option", option, _INDEX_OPTION
    for constraint in packages["build_constraints"]:
        yield "a constraint", constraint, rf"\w{_LINE}"


def _values_of_wheel(row: Mapping[str, Any]) -> Iterator[_Value]:
    yield "a package's name", row["name"], _WORD
    yield "a version", row["version"], _WORD
    yield from (("a sha256", digest, _SHA256) for digest in row["sha256"])
    yield from (("a constraint", line, rf"\w{_LINE}") for line in row.get("older_tools", ()))
    yield from (("a hash", digest, r"sha\d+:[0-9a-f]+") for digest in row.get("other_hashes", ()))
    yield from (("a setting", setting, _LINE) for setting in row.get("config_settings", ()))
    if "path" in row:
        yield "a folder of the project", row["path"], rf"(?!/){_LINE}"
    if "url" in row:
        yield "a URL", row["url"], _URL
    if "extension" in row:
        extension = row["extension"]
        yield "a package's name", extension["against"] or "none", _WORD
        yield "an amount of memory", repr(extension["job_memory"]), r"[1-9]\d*"
        for name, value in extension["environment"].items():
            yield "a variable", f"{name}={value}", rf"[A-Z]\w*={_LINE}"
        for tool in extension["tools"]:
            yield from _values_of_wheel(tool)
