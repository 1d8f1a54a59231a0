"""Resolves a recipe's conda-forge half: Python, native libraries, compilers and a framework from that source."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement

from ..model.catalog import Catalog
from ..model.stack import CondaPackage, Recipe
from .tools import ControllerTools

Record = Mapping[str, Any]  # a package as the conda solver reports it


@dataclass(frozen=True)
class Provided:
    """A Python project that conda-forge supplies, and what it needs of the wheels."""

    name: str
    version: str
    requires: tuple[str, ...]


def resolve_conda(
    recipe: Recipe, glibc: str, keep: Sequence[CondaPackage], tools: ControllerTools, catalog: Catalog
) -> tuple[list[CondaPackage], list[Provided]]:
    """Return the packages to install, and the Python projects among them. `keep`: those to prefer."""
    # uv cannot drive Python 3.5, so that one needs pip from the start.
    needs_pip = recipe["python"] == "3.5"
    specs = [*recipe["conda"], "pip", "wheel"] if needs_pip else recipe["conda"]
    records = tools.conda(do="solve", specs=specs, glibc=glibc, keep=list(keep))
    projects = {catalog.conda_name(name): name for name, pin in recipe["pins"].items() if pin["from"] == "conda-forge"}
    kept, provided = (records, []) if needs_pip else without_python_packages(records, projects)
    rows = [
        CondaPackage(name=record["name"], version=record["version"], file=record["file"], sha256=record["sha256"])
        for record in kept
    ]
    return sorted(rows, key=lambda row: row["name"]), provided


def without_python_packages(
    records: Sequence[Record], projects: Mapping[str, str]
) -> tuple[list[Record], list[Provided]]:
    """Leave every Python package to the wheels, so that one resolver weighs them all.

    `projects` are the exceptions: by its name on conda-forge, the name of each on PyPI.
    """
    by_name = {record["name"]: record for record in records}

    def is_wheel(name: str) -> bool:
        return name in by_name and "python" in by_name[name]["depends_on"] and name not in (*projects, "python_abi")

    def wheels_needed(record: Record) -> tuple[str, ...]:
        needs = zip(record["depends_on"], record["depends"], strict=True)
        return tuple(_for_pip(name, spec) for name, spec in needs if is_wheel(name))

    kept: dict[str, Record] = {}
    waiting = [record["name"] for record in records if record["requested"]]
    while waiting:
        name = waiting.pop()
        if name in by_name and name not in kept:
            kept[name] = by_name[name]
            waiting += [needed for needed in kept[name]["depends_on"] if not is_wheel(needed)]
    provided = [
        Provided(project, record["version"], wheels_needed(record))
        for name, project in projects.items()
        if (record := kept.get(name))
    ]
    return list(kept.values()), provided


def _for_pip(name: str, spec: str) -> str:
    """Return a conda dependency as a requirement, or only its name where pip could not read the rest."""
    try:
        return str(Requirement(spec))
    except InvalidRequirement:
        return name
