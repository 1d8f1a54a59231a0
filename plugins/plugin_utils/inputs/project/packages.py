"""Tells which of a project's entries are the catalog's frameworks and companions."""

from __future__ import annotations

import re
from dataclasses import dataclass

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ...model.catalog import Catalog, Companion, Software
from ...model.errors import BadInput
from ...model.platform import marker_environment
from ..requirements import as_requirement
from .entries import ProjectEntry


@dataclass(frozen=True)
class ProjectPackage:
    entry: ProjectEntry
    requirement: Requirement | None  # None: an option, a bare URL, or something that pip cannot install
    software: Software | None

    @property
    def name(self) -> str:
        return self.requirement.name if self.requirement else ""

    @property
    def is_pinned(self) -> bool:
        """Return whether it allows only one version."""
        clauses = list(self.requirement.specifier) if self.requirement else []
        return len(clauses) == 1 and clauses[0].operator in ("==", "===") and "*" not in clauses[0].version


def packages_for_linux(entries: tuple[ProjectEntry, ...], catalog: Catalog) -> list[ProjectPackage]:
    packages = []
    for entry in (entry for entry in entries if _is_for_linux(entry, catalog)):
        requirement = _requirement(entry, catalog)
        packages.append(
            ProjectPackage(entry, requirement, catalog.software_of(requirement.name) if requirement else None)
        )
    return packages


def _is_for_linux(entry: ProjectEntry, catalog: Catalog) -> bool:
    """Tell whether an entry's marker can hold on a host. Python is not chosen yet, so any of the catalog's will do."""
    wanted = as_requirement(entry.line) or as_requirement(f"any ;{entry.line.partition(' ;')[2]}")
    if not wanted or not wanted.marker:
        return True
    return any(wanted.marker.evaluate(marker_environment(python)) for python in catalog.python)


def _requirement(entry: ProjectEntry, catalog: Catalog) -> Requirement | None:
    if not entry.usable or entry.line.startswith("-"):
        return None
    if name := _name_in_wheel_url(entry.line, catalog):
        return Requirement(f"{name} @ {entry.line}")
    wanted = as_requirement(entry.line)
    if not wanted and re.match(r"[\w.-]+[=<>!~]", entry.line):
        raise BadInput(f"{entry.line!r} has a version that pip cannot read.")
    return wanted


def _name_in_wheel_url(line: str, catalog: Catalog) -> str | None:
    """Return the name in the bare URL of a wheel, if its framework may be given so and the wheel is a part of it."""
    wheel = re.fullmatch(r"\w+://\S+/(\w+)-[^/]+\.whl", line)
    name = canonicalize_name(wheel[1]) if wheel else ""
    framework, software = catalog.framework_of(name), catalog.software.get(name)
    is_optional = isinstance(software, Companion) and software.optional
    return name if framework and framework.takes_url and not is_optional else None
