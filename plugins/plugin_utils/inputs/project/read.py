"""Finds the framework, CUDA and Python in a project's own list of packages, and makes SPECs of them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from ...model.catalog import Catalog, Companion, Framework
from ...model.errors import BadInput, listed, printable
from ...model.spec import Spec
from ..specs import parse_stack_specs
from ..spellings import spec_of
from .cuda import cuda_series, has_cpu_variant
from .files import read_project_file
from .names import is_listed
from .packages import ProjectPackage, packages_for_linux

MAX_LISTED = 12


@dataclass(frozen=True)
class Project:
    specs: tuple[Spec, ...]
    packages: tuple[str, ...]
    name: str | None
    notes: tuple[str, ...]


def read_project(path: Path, typed: tuple[Spec, ...], catalog: Catalog) -> Project:
    """Return what a project's file asks for. The user's own SPECs, `typed`, replace the file's of the same name."""
    file = read_project_file(path, catalog)
    packages = packages_for_linux(file.entries, catalog)
    own = {spec.name for spec in typed}
    named = own | {package.software.name for package in packages if package.software}
    leading = _leading_frameworks(named, own, catalog)
    if not leading:
        frameworks = listed(catalog.frameworks, "or")
        raise BadInput(f"{path} names none of {frameworks}. Add one as a SPEC, or python==3.12 with -r.")

    # The solver matches these with the companions' own lines.
    specs = [name for name in leading if name not in _frameworks_among(named, catalog)]
    replaced = {name for name, companion in catalog.companions.items() if companion.optional and name in own}
    others: list[str] = []
    left_out: list[str] = []
    for package in packages:
        if not package.entry.usable or is_listed("foreign", package.name):
            left_out.append(package.name or package.entry.line)
        elif _is_spec(package, leading, catalog):
            if not _is_settled_by_its_framework(package, packages):
                specs.append(_spec_for(package, packages, catalog))
        elif is_listed("required", package.name) and _is_settled_by_its_framework(package, packages):
            continue
        elif is_listed("compilers", package.name):
            specs.append("nvcc")
        elif package.entry.line and not is_listed("brought", package.name) and package.name not in replaced:
            others.append(package.entry.line)

    names_cuda = "cuda" in own or any(spec.variant for spec in typed)
    signs = [package for package in packages if not package.software or _is_spec(package, leading, catalog)]
    if not names_cuda and (series := cuda_series(signs, path)):
        specs.append(f"cuda=={series}")
    found = [spec for spec in parse_stack_specs(tuple(specs), catalog) if spec.name not in own]
    found.sort(key=lambda spec: spec.name not in catalog.frameworks)
    notes = [*_summary(path, found, others, left_out), *(each.entry.note for each in packages if each.entry.note)]
    return Project((*typed, *found), tuple(dict.fromkeys(others)), file.name, tuple(map(printable, notes)))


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
    is_for_cpu = requirement and spec_of(requirement, software, catalog).for_cpu
    spec = software.name + ("[cpu]" if is_for_cpu else "") + re.sub(r"\+[\w.]+", "", versions)
    if has_cpu_variant(package) and package.is_pinned and _is_for_cpu(package, packages):
        return f"{spec}+cpu"
    return spec


def _is_for_cpu(package: ProjectPackage, packages: list[ProjectPackage]) -> bool:
    entry = package.entry
    return "+cpu" in entry.line or "cpu" in entry.build or any(is_listed("cpu_only", other.name) for other in packages)


def _summary(path: Path, found: list[Spec], others: list[str], left_out: list[str]) -> list[str]:
    count = "1 other package" if len(others) == 1 else f"{len(others) or 'no'} other packages"
    notes = [f"From {path.name}: {' '.join(map(str, found)) or 'no SPEC'}, and {count}."]
    if left_out:
        names = left_out[:MAX_LISTED]
        if len(left_out) > MAX_LISTED:
            names.append(f"{len(left_out) - MAX_LISTED} more")
        notes.append(f"Left out, as not Python packages for Linux: {listed(names)}.")
    return notes
