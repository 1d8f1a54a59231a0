"""Resolves a recipe's conda-forge half: Python, native libraries, compilers and a framework from that source."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..catalog.names import name_on_pypi
from ..model.catalog import Catalog
from ..model.errors import Refusal, Unavailable
from ..model.project import Moved, moved
from ..model.stack import CondaPackage, Recipe
from .tools import ControllerTools

Record = Mapping[str, Any]  # a package as the conda solver reports it


@dataclass(frozen=True)
class Provided:
    """A Python project that conda-forge supplies, and what it needs of the wheels."""

    name: str
    version: str
    requires: tuple[str, ...]


class CondaHalf(NamedTuple):
    rows: list[CondaPackage]
    provided: list[Provided]  # the Python projects among them
    moved: list[Moved]


class Kind(NamedTuple):
    name: str  # as conda-forge spells it
    is_python: bool


def kinds_on_conda_forge(names: Sequence[str], tools: ControllerTools) -> dict[str, Kind]:
    """Return what conda-forge has under these canonical names."""
    spellings = {own: name for name in names for own in (name.replace("-", "_"), name.replace("-", "."), name)}
    found = tools.conda(do="describe", specs=list(spellings), glibc="2.17")
    return {spellings[own]: Kind(own, found[own]) for own in spellings if own in found}


def resolve_conda(
    recipe: Recipe, glibc: str, keep: Sequence[CondaPackage], tools: ControllerTools, catalog: Catalog
) -> CondaHalf:
    """`keep`: the packages to prefer."""
    # uv cannot drive Python 3.5, so that one needs pip from the start.
    needs_pip = recipe["python"] == "3.5"
    specs = [*recipe["conda"], "pip", "wheel"] if needs_pip else recipe["conda"]
    asked, native = recipe.get("asked_conda", []), recipe.get("native", [])
    native = [spec for spec in native if _name(spec) not in map(_name, asked)]
    records, moves = _with_native(
        lambda more: tools.conda(do="solve", specs=[*specs, *asked, *more], glibc=glibc, keep=list(keep)), native
    )
    projects = {catalog.conda_name(name): name for name, pin in recipe["pins"].items() if pin["from"] == "conda-forge"}
    for record in records:
        if record["name"] in map(_name, (*asked, *native)) and "python" in record["depends_on"]:
            projects[record["name"]] = canonicalize_name(name_on_pypi(record["name"]))
    kept, provided = (records, []) if needs_pip else without_python_packages(records, projects)
    rows = [
        CondaPackage(name=record["name"], version=record["version"], file=record["file"], sha256=record["sha256"])
        for record in kept
    ]
    return CondaHalf(sorted(rows, key=lambda row: row["name"]), provided, moves)


def _with_native(solve: Callable[[list[str]], list[Record]], native: list[str]) -> tuple[list[Record], list[Moved]]:
    """Solve with a project's native packages. One that does not fit takes another version, or else is left out."""

    def attempt(specs: list[str]) -> list[Record] | None:
        try:
            return solve(specs)
        except Unavailable as error:
            if error.exit_code != Refusal.exit_code or not specs:
                raise
        return None

    if (records := attempt(native)) is not None:
        return records, []
    records, moves = solve([]), []
    kept: list[str] = []
    for spec in native:
        name, _, versions = spec.partition(" ")
        tries = ((own, attempt([*kept, own])) for own in dict.fromkeys((spec, name)))
        taken, found = next((pair for pair in tries if pair[1]), (None, None))
        if taken and found:
            kept, records = [*kept, taken], found
        if taken != spec:
            version = next((record["version"] for record in found or () if record["name"] == name), None)
            moves.append(moved(name, versions or None, version, "conda-forge has no such release that fits"))
    return records, moves


def _name(spec: str) -> str:
    return re.split(r"[^\w.-]", spec)[0].lower()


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
        return str(Requirement(name_on_pypi(name) + spec.removeprefix(name)))
    except InvalidRequirement:
        return name_on_pypi(name)
