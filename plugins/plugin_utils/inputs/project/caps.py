"""Keeps a package before the release that removed something which a project's code uses."""

from __future__ import annotations

from collections.abc import Iterator

from packaging.requirements import Requirement

from ...catalog.dates import days_after, released
from ...catalog.names import removals
from ...model.project import moved
from ..requirements import as_requirement, pinned_version
from .entries import ProjectEntry
from .gathering import Gathered
from .imports import Imports, OldName

# For this long after a name was removed, code that still uses it was likely run with a release that had it.
_DAYS_BEHIND = 730


def add_caps(gathered: Gathered, imports: Imports, date: str | None) -> None:
    through_packages = list(_through_packages(gathered))
    for old in through_packages:
        _give_up_a_later_pin(old, gathered)
    for old in (*imports.old_names(), *through_packages):
        cap = Requirement(old.keeps)
        lines = (as_requirement(entry.line) for entry in gathered.entries if gathered.key(entry) == cap.name)
        stated, is_software = list(filter(None, lines)), cap.name in gathered.catalog.software
        if _is_called_for(old, cap, date, is_software) and _is_allowed(cap, stated) and (stated or not is_software):
            gathered.entries.append(ProjectEntry(old.keeps if is_software else f"--constraint {old.keeps}"))
            gathered.guesses.append(f"{old.keeps}, as {old.file} uses {old.name}, which later releases lack.")


def _through_packages(gathered: Gathered) -> Iterator[OldName]:
    pins = {own.name: pinned_version(own) for entry in gathered.entries if (own := as_requirement(entry.line))}
    for removal in removals():
        for user in map(Requirement, removal.used_by):
            if (version := pins.get(user.name)) and user.specifier.contains(version, True):
                yield OldName(removal.keeps, "a part of it", f"{user.name} {version}", True)


def _give_up_a_later_pin(old: OldName, gathered: Gathered) -> None:
    """Two pins that cannot be imported together are mostly a bot's work, which raises only one of them."""
    cap = Requirement(old.keeps)
    for index, entry in enumerate(gathered.entries):
        wanted = as_requirement(entry.line) if gathered.key(entry) == cap.name else None
        if wanted and (pin := pinned_version(wanted)) and not cap.specifier.contains(pin.removesuffix(".*"), True):
            gathered.entries[index] = ProjectEntry(cap.name)
            gathered.moved.append(moved(cap.name, pin, str(cap.specifier), f"{old.file} cannot be imported beside it"))


def _is_called_for(old: OldName, cap: Requirement, date: str | None, is_software: bool) -> bool:
    """Long after the removal, a stray use is more likely dead code."""
    removed = released(cap.name, next(iter(cap.specifier)).version)
    if not date or not removed:
        return True
    if date < removed:
        # The date keeps the removal out, but a new GPU takes a framework past the date.
        return is_software and old.is_everywhere
    return old.is_everywhere or date < days_after(removed, _DAYS_BEHIND)


def _is_allowed(cap: Requirement, stated: list[Requirement]) -> bool:
    floors = [clause.version for own in stated for clause in own.specifier if clause.operator[0] in ">~"]
    return not any(map(pinned_version, stated)) and all(cap.specifier.contains(own, True) for own in floors)
