"""Works out from the installed packages which can be removed."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Collection, Iterable, Mapping

from ..facts import dpkg


@dataclass(frozen=True)
class Package:
    version: str
    whole: bool = True  # False where dpkg stopped half way
    needs: tuple[tuple[str, ...], ...] = ()  # each a choice of names
    provides: tuple[str, ...] = ()


def installed(root: str = "/") -> dict[str, Package]:
    """Return by name each package that is there, even in part."""
    return {name: _package(fields) for name, fields in dpkg.packages(root).items()}


def _package(fields: Mapping[str, str]) -> Package:
    needs = _relations(fields.get("Depends", "")) + _relations(fields.get("Pre-Depends", ""))
    provides = tuple(choice[0] for choice in _relations(fields.get("Provides", "")))
    return Package(fields["Version"], fields["State"] == "installed", needs, provides)


def interrupted(root: str = "/") -> bool:
    """Tell whether dpkg has work left over from a run that did not end."""
    has_journal = any(Path(root).glob("var/lib/dpkg/updates/[0-9]*"))
    return has_journal or not all(package.whole for package in installed(root).values())


def unneeded(candidates: Iterable[str], packages: Mapping[str, Package]) -> set[str]:
    """Return the candidates that can go without taking any other package with them."""
    going = set(candidates) & set(packages)
    offers: dict[str, set[str]] = {}
    for name, package in packages.items():
        for offered in (name, *package.provides):
            offers.setdefault(offered, set()).add(name)
    staying = [name for name in packages if name not in going]
    while staying:
        for choice in packages[staying.pop()].needs:
            providers = {name for wanted in choice for name in offers.get(wanted, ())}
            if providers and providers <= going:
                going -= providers
                staying += providers
    return going


def left_behind(
    packages: Mapping[str, Package],
    family: Collection[str],
    release: str,
    replaced: Collection[str],
    ours: Collection[str],
) -> set[str]:
    """Return the packages of a driver that is being replaced by `release`.

    They match a pattern of `family`, and have a `replaced` version, or are `ours` and of another branch.
    """
    found = set()
    for name, package in packages.items():
        version = upstream(package.version)
        other_branch = re.match(r"\d{3}\.", version) and version.split(".")[0] != release.split(".")[0]
        stale = version != release and (version in replaced or (other_branch and name in ours))
        if stale and any(fnmatchcase(name, pattern) for pattern in family):
            found.add(name)
    return found


def upstream(version: str) -> str:
    """Return the upstream part of a package's version: 535.261.03 for 1:535.261.03-1~deb12u1."""
    return re.split(r"[^\d.]", version.rpartition(":")[2])[0]


def _relations(text: str) -> tuple[tuple[str, ...], ...]:
    """Return the names in a field such as Depends, as one tuple for each choice of alternatives."""
    choices = (tuple(re.findall(r"(?:^|\|)\s*([\w.+-]+)", relation)) for relation in text.split(","))
    return tuple(filter(None, choices))
