"""Sorts a project's entries into SPECs, other packages, native ones, and what is left out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...catalog.names import is_listed
from ...model.catalog import Catalog, Companion, Framework
from ...model.platform import marker_environment
from ...model.project import Moved, moved
from ...model.spec import Spec
from ..requirements import as_requirement
from ..specs import parse_stack_specs
from ..spellings import spec_of
from .cuda import asks_for_the_cpu, cuda_series, has_cpu_variant
from .entries import ProjectEntry
from .packages import ProjectPackage, packages_for_linux


@dataclass
class Sorted:
    has_framework: bool
    specs: list[Spec] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    native: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    dropped: list[Moved] = field(default_factory=list)
    stated: list[tuple[str, str]] = field(default_factory=list)  # as in Project
    cuda: str | None = None


def sort_out(
    entries: Sequence[ProjectEntry], typed: tuple[Spec, ...], path: Path, is_a_plain_list: bool, catalog: Catalog
) -> Sorted:
    """The user's own SPECs, `typed`, replace the project's of the same name."""
    packages = _for_one_python(packages_for_linux(_within_constraints(entries, catalog), catalog), typed, catalog)
    own = {spec.name for spec in typed}
    named = own | {package.software.name for package in packages if package.software}
    leading = _leading_frameworks(named, own, catalog)
    found = Sorted(has_framework=bool(leading))
    # The solver matches these with the companions' own lines.
    specs = [name for name in leading if name not in _frameworks_among(named, catalog)]
    replaced = {name for name, companion in catalog.companions.items() if companion.optional and name in own}
    for package in packages:
        entry, versions = package.entry, str(package.requirement.specifier) if package.requirement else ""
        if versions and (package.software or package.name in ("python", "numpy")):
            found.stated.append((package.software.name if package.software else package.name, versions))
        if entry.native:
            found.native.append(entry.native)
        elif not entry.usable or is_listed("foreign", package.name) or _is_standard(package, is_a_plain_list):
            found.left_out.append(package.name or entry.line)
        elif _is_spec(package, leading, catalog):
            if not _is_settled_by_its_framework(package, packages):
                specs.append(_spec_for(package, packages, catalog))
        elif is_listed("required", package.name) and _is_settled_by_its_framework(package, packages):
            continue
        elif is_listed("compilers", package.name) and (is_a_plain_list or entry.is_from_conda):
            specs.append("nvcc")
        elif is_listed("brought", package.name) and not _is_meant(package, is_a_plain_list):
            if versions and not is_listed("toolkits", package.name):
                found.dropped.append(moved(package.name, versions, None, "the stack brings its own"))
        elif entry.line and package.name not in replaced:
            found.others.append(entry.line)

    if "cuda" not in own and not any(spec.variant for spec in typed):
        signs = [package for package in packages if not package.software or _is_spec(package, leading, catalog)]
        found.cuda = cuda_series(signs, path) if leading else None
    if found.cuda:
        found.stated.append(("cuda", f"=={found.cuda}"))
        specs += [f"cuda=={found.cuda}"] if is_a_plain_list else []
    found.specs = [spec for spec in parse_stack_specs(tuple(specs), catalog) if spec.name not in own]
    found.specs.sort(key=lambda spec: spec.name not in catalog.frameworks)
    return found


def _is_standard(package: ProjectPackage, is_a_plain_list: bool) -> bool:
    return not is_a_plain_list and is_listed("standard", package.name)


def _is_meant(package: ProjectPackage, is_a_plain_list: bool) -> bool:
    """People cap setuptools for a reason. conda exports it with the rest."""
    return package.name == "setuptools" and not is_a_plain_list and not package.entry.is_from_conda


def _within_constraints(entries: Sequence[ProjectEntry], catalog: Catalog) -> tuple[ProjectEntry, ...]:
    """Narrow the line of each framework that is not pinned by the constraints on it."""
    lines = (as_requirement(entry.line.removeprefix("--constraint ")) for entry in entries if not entry.name)
    limits = [wanted for wanted in lines if wanted and not wanted.marker and catalog.software_of(wanted.name)]

    def narrowed(entry: ProjectEntry) -> ProjectEntry:
        wanted = as_requirement(entry.line)
        own = [limit for limit in limits if wanted and limit.name == wanted.name]
        if not wanted or not own or wanted.url or "==" in str(wanted.specifier):
            return entry
        for limit in own:
            wanted.specifier = limit.specifier if "==" in str(limit.specifier) else wanted.specifier & limit.specifier
        return replace(entry, line=str(wanted))

    return tuple(map(narrowed, entries))


def _for_one_python(packages: list[ProjectPackage], typed: tuple[Spec, ...], catalog: Catalog) -> list[ProjectPackage]:
    """Where a framework has a line for each of several Pythons, choose the best Python and keep its lines."""
    marked = [own for own in packages if own.software and own.requirement and own.requirement.marker]
    names = [own.software.name for own in marked if isinstance(own.software, Framework)]
    if len(set(names)) == len(names):
        return packages
    ranges = [
        *typed,
        *(Spec("python", own.requirement.specifier) for own in packages if own.name == "python" and own.requirement),
    ]

    def holds(package: ProjectPackage, python: str) -> bool:
        marker = package.requirement.marker if package.requirement else None
        return not marker or marker.evaluate(marker_environment(python))

    def has_a_build(package: ProjectPackage, python: str) -> bool:
        assert package.requirement and package.software
        spec = spec_of(package.requirement, package.software, catalog)
        return any(
            python in build.python and spec.allows(build.version, build.variant) for build in catalog.builds[spec.name]
        )

    for python in catalog.python:
        holding = [own for own in marked if isinstance(own.software, Framework) and holds(own, python)]
        is_allowed = all(spec.allows(python) for spec in ranges if spec.name == "python")
        if is_allowed and holding and all(has_a_build(own, python) for own in holding):
            kept = [own for own in packages if own.name != "python" and (own not in marked or holds(own, python))]
            return [*kept, *packages_for_linux((ProjectEntry(f"python=={python}"),), catalog)]
    return packages


def _frameworks_among(named: set[str], catalog: Catalog) -> set[str]:
    """Return the frameworks that are named, or that a companion stands for which always comes with them."""
    implied = {known.framework for name, known in catalog.companions.items() if name in named and not known.optional}
    return implied | named.intersection(catalog.frameworks)


def _leading_frameworks(named: set[str], own: set[str], catalog: Catalog) -> list[str]:
    """Return the frameworks that become SPECs. `own`: what the user has typed."""
    present = _frameworks_among(named, catalog)
    companions = [known for name, known in catalog.companions.items() if name in named]
    present |= {known.framework for known in companions if not (known.usable_alone and present)}
    frameworks = [name for name in catalog.frameworks if name in present]
    return [
        name
        for name in frameworks
        if name == frameworks[0]
        or name in own
        or not is_listed("secondary", name)
        or catalog.frameworks[name].comes_with in present
    ]


def _is_spec(package: ProjectPackage, leading: list[str], catalog: Catalog) -> bool:
    software = package.software
    if not software:
        return package.name == "python"
    if isinstance(software, Companion):
        return not software.optional and software.framework in leading
    return software.name in leading


def _is_settled_by_its_framework(package: ProjectPackage, packages: list[ProjectPackage]) -> bool:
    """Return whether it is a companion of a framework that the file pins, or gives by its URL."""
    software = package.software
    framework = software.framework if isinstance(software, Companion) else getattr(software, "comes_with", None)
    for other in packages:
        if other.software and other.requirement and other.software.name == framework:
            return other.is_pinned or bool(other.requirement.url)
    return False


def _spec_for(package: ProjectPackage, packages: list[ProjectPackage], catalog: Catalog) -> str:
    software, requirement = package.software, package.requirement
    versions = str(requirement.specifier) if requirement else ""
    if not software:
        return "python" + re.sub(r"==(\d+\.\d+)[.\d*]*", r"==\1", versions)
    if isinstance(software, Framework) and software.takes_url and requirement and requirement.url:
        return f"{software.name} @ {requirement.url}"
    is_for_cpu = bool(requirement and spec_of(requirement, software, catalog).for_cpu)
    if has_cpu_variant(package) and asks_for_the_cpu(packages):
        is_for_cpu = is_for_cpu or not package.is_pinned
    spec = software.name + ("[cpu]" if is_for_cpu else "") + re.sub(r"\+[\w.]+", "", versions)
    if has_cpu_variant(package) and package.is_pinned and _is_for_cpu(package, packages):
        return f"{spec}+cpu"
    return spec


def _is_for_cpu(package: ProjectPackage, packages: list[ProjectPackage]) -> bool:
    entry = package.entry
    is_said_beside = asks_for_the_cpu(packages) or any(is_listed("cpu_only", other.name) for other in packages)
    return "+cpu" in entry.line or "cpu" in entry.build or is_said_beside
