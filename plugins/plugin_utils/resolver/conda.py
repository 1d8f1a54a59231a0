"""Resolves a recipe's conda-forge half: Python, native libraries, compilers and, from that source, torch."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement

from .tools import ControllerTools

Record = Mapping[str, Any]
_PROJECTS = {"pytorch": "torch", "torchvision": "torchvision"}


@dataclass(frozen=True)
class Provided:
    """A Python project that conda-forge supplies, and what it needs of the wheels."""

    name: str
    version: str
    requires: tuple[str, ...]


def resolve_conda(
    recipe: Mapping[str, Any], glibc: str, keep: Sequence[Record], tools: ControllerTools
) -> tuple[list[dict[str, str]], list[Provided]]:
    # uv cannot drive Python 3.5, so that one needs pip from the start.
    specs = [*recipe["conda"], *["pip", "wheel"] * (recipe["python"] == "3.5")]
    records = tools.conda(do="solve", specs=specs, glibc=glibc, keep=list(keep))
    kept, provided = (records, []) if recipe["python"] == "3.5" else without_python_packages(records, specs)
    rows = [{key: record[key] for key in ("name", "version", "file", "sha256")} for record in kept]
    return sorted(rows, key=lambda row: row["name"]), provided


def without_python_packages(records: Sequence[Record], specs: Sequence[str]) -> tuple[list[Record], list[Provided]]:
    """Leave every Python package but the frameworks to the wheels, so that one resolver weighs them all."""
    by_name = {record["name"]: record for record in records}

    def is_wheel(dependency: str) -> bool:
        record = by_name.get(_name(dependency))
        needs = {_name(other) for other in record["depends"]} if record else set()
        return "python" in needs and _name(dependency) not in (*_PROJECTS, "python_abi")

    kept: dict[str, Record] = {}
    waiting = [_name(spec) for spec in specs]
    while waiting:
        name = waiting.pop()
        if name in by_name and name not in kept:
            kept[name] = by_name[name]
            waiting += [_name(dependency) for dependency in kept[name]["depends"] if not is_wheel(dependency)]
    provided = [
        Provided(project, record["version"], tuple(_for_pip(need) for need in record["depends"] if is_wheel(need)))
        for name, project in _PROJECTS.items()
        if (record := kept.get(name))
    ]
    return list(kept.values()), provided


def _name(spec: str) -> str:
    return re.split(r"[\s<>=!~\[]", spec, maxsplit=1)[0]


def _for_pip(dependency: str) -> str:
    try:
        return str(Requirement(dependency))
    except InvalidRequirement:
        return _name(dependency)
