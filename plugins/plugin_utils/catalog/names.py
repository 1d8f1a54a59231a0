"""What catalog/projects/ says of the names in other people's files and code."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, Literal, NamedTuple

from packaging.utils import canonicalize_name

from ..model.versions import at_least
from .load import FOLDER
from .shipped import read_shipped

Kind = Literal[
    "renumbered",
    "standard",
    "brought",
    "toolkits",
    "compilers",
    "cpu_only",
    "secondary",
    "required",
    "foreign",
    "native",
    "tools",
    "undated",
]


class Removal(NamedTuple):
    keeps: str  # a requirement for the releases that still have it
    code: tuple[str, ...]
    used_by: tuple[str, ...]
    errors: tuple[str, ...]


def is_listed(kind: Kind, name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in _table("names")[kind])


def kernel_packages() -> tuple[str, list[str]]:
    """Return the day before which they are never dated, and their names."""
    return _table("names")["kernel_since"], _table("names")["kernel"]


def name_on_pypi(conda_name: str) -> str:
    return str(_table("names")["renamed"].get(conda_name.lower(), conda_name))


def name_today(package: str) -> str:
    return str(_table("names")["retired"].get(package, package))


def packages_with(module: str) -> list[str]:
    """Return the well-known packages that hold a module, the usual one first."""
    parts = module.lower().split(".")
    found = (_modules().get(".".join(parts[:count])) for count in (3, 2, 1))
    return next(filter(None, found), [])


@cache
def well_known_packages() -> frozenset[str]:
    return frozenset(package for packages in _modules().values() for package in packages)


def rival_packages() -> list[list[str]]:
    return list(_table("names")["rivals"])


def was_standard(module: str) -> bool:
    return module.lower() in _table("imports")["standard"]


def framework_under(package: str) -> str | None:
    return next((name for name, packages in _table("imports")["built_on"].items() if package in packages), None)


def native_needs(package: str, version: str | None = None) -> list[str]:
    """Return what a package needs from conda-forge. Some of it is known only with the `version`."""
    needs = _table("needs")
    found = [name for pattern, names in needs["native"].items() if re.fullmatch(pattern, package) for name in names]
    for pattern, old in needs["native_before"].items():
        if version and re.fullmatch(pattern, package) and not at_least(version, old["version"]):
            found += old["add"]
    return found


def package_with_library(file: str) -> str | None:
    found: str | None = _table("needs")["libraries"].get(file.partition(".so")[0])
    return found


def instead_of_apt(package: str) -> str | None:
    found: str | None = _table("needs")["from_apt"].get(package)
    return found


def base_image(image: str) -> dict[str, str]:
    """Return what an image is known to hold: its `package`, with the groups of its pattern."""
    for pattern, package in _table("images").items():
        if found := re.fullmatch(pattern, re.sub(r"^docker\.io/(library/)?|@sha256:.*", "", image)):
            return {name: value for name, value in {"package": package, **found.groupdict()}.items() if value}
    return {}


def programs() -> list[str]:
    return list(_table("needs")["programs"])


def removals() -> list[Removal]:
    rows = _table("needs")["removed"]
    return [Removal(row["keeps"], *(tuple(row.get(key, ())) for key in Removal._fields[1:])) for row in rows]


@cache
def _modules() -> dict[str, list[str]]:
    imports = _table("imports")
    return {**{module: [str(canonicalize_name(module))] for module in imports["same"]}, **imports["other"]}


@cache
def _table(name: str) -> Any:
    return read_shipped(FOLDER / f"projects/{name}.yml")
