"""Holds packages that somebody else installed where they are, and adds only what fits beside them."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Mapping, Sequence

from ..common.commands import StepFailed
from . import dpkg
from .branches import is_core
from .lockstep import Pin
from .terms import Terms
from .transaction import Apt


def held_packages(installed: Mapping[str, dpkg.Package], family: Sequence[str], release: str) -> dict[str, str]:
    """Return the version of each of the family's packages that is of this release."""
    members = (name for name in installed if any(fnmatchcase(name, pattern) for pattern in family))
    return {name: installed[name].version for name in members if dpkg.upstream(installed[name].version) == release}


def pins_holding(held: Mapping[str, str], family: Sequence[str]) -> list[Pin]:
    """Name whole versions: a release's next build may be Ubuntu's empty one, which brings the next branch."""
    # A pattern matches only the native architecture.
    names = [*family, *sorted(name for name in held if ":" in name)]
    return [{"packages": names, "version": version} for version in sorted(set(held.values()))]


def hold_and_add(apt: Apt, family: Sequence[str], release: str, wanted: Sequence[str], terms: Terms) -> dict[str, str]:
    """Pin the family, and install those of `wanted` that leave it as it is. Return the versions of those."""
    # First, or a run that is cut short would leave a ledger that makes the packages ours.
    apt.ledger.put("marks", "adopted", True)
    if held := held_packages(dpkg.installed(), family, release):
        apt.pin(pins_holding(held, family))
    fitting: list[str] = []
    for item in wanted:
        name, _, version = item.partition("=")
        offered = apt.available([name])[name]
        word = item if version in offered else name
        if why := _obstacle(apt, [*fitting, word], held, release) if apt.lists.can_update else None:
            apt.lists.notices.append(f"{name} is left out, as {why}.")
        else:
            fitting.append(word)
    return apt.install(optional=fitting, terms=terms)


def _obstacle(apt: Apt, words: Sequence[str], held: Mapping[str, str], release: str) -> str | None:
    try:
        versions, removed = apt.get.simulate("install", *words)
    except StepFailed:
        return f"apt cannot install it beside driver {release}"
    # A library of another release would not work with the module.
    strangers = [name for name in versions if is_core(name) and dpkg.upstream(versions[name]) != release]
    if changed := sorted({*removed, *strangers, *held.keys() & versions.keys()}):
        return f"apt would also change or bring {', '.join(changed)}"
    return None
