"""Fits the user's own requirements around the packages that the solver has pinned."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from glob import has_magic

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ..inputs.requirements import as_requirement, split_hashes, wheel_requirement
from ..inputs.requirements_file import VARIABLE_LOGIN
from ..inputs.spellings import other_extras, spec_of
from ..model.catalog import Catalog
from ..model.errors import Refusal
from ..model.stack import Pin, Wheel
from .conda import Provided
from .user_options import UserOptions


def beside_the_pins(line: str, pins: Mapping[str, Pin], catalog: Catalog) -> str | None:
    """Return what is left to resolve of a line. The plan has compared one for a pinned package with its build."""
    wanted = as_requirement(line) or wheel_requirement(line)
    if not wanted:
        return line
    known = catalog.software_of(wanted.name)
    is_alike = bool(known and known.packages_are_alike)
    pinned = next(
        (name for name in pins if name == wanted.name or (is_alike and catalog.software_of(name) is known)), None
    )
    if not pinned or (wanted.url and wanted.url != pins[pinned].get("url")):
        return line
    extras = sorted(other_extras(wanted, known) if known else wanted.extras)
    name = f"{pinned}[{','.join(extras)}]" if extras else pinned
    if wanted.marker and not wanted.url:
        versions = spec_of(wanted, known, catalog).versions if known else wanted.specifier
        return f"{name}{versions} ; {wanted.marker}"
    return name if extras else None


def other_names(pins: Mapping[str, Pin], catalog: Catalog) -> Iterator[Provided]:
    """Yield the names by which other packages may require a pinned one: tensorflow, where it is tensorflow-gpu."""
    for name, pin in pins.items():
        known = catalog.software_of(name)
        for other in (known.name, *known.packages) if known and known.packages_are_alike else ():
            if other != name and not has_magic(other):
                yield Provided(other, pin["version"], ())


def without_clauses(line: str, stated: Sequence[Requirement]) -> str:
    """Return a line without what these requirements say of its version. Its hashes go with that."""
    wanted = as_requirement(line)
    clauses = {clause for own in stated if wanted and own.name == wanted.name for clause in own.specifier}
    if not wanted or not clauses:
        return line
    wanted.specifier = SpecifierSet(",".join(str(clause) for clause in wanted.specifier if clause not in clauses))
    return str(wanted)


def as_the_user_has_it(row: Wheel, lines: Sequence[str], options: UserOptions) -> Wheel:
    """Return the row with the user's own hashes, settings for its build, and variables for its login."""
    if settings := options.config_settings(row["name"]):
        row = {**row, "config_settings": settings}
    for line in lines:
        wanted, hashes = as_requirement(line), split_hashes(line)[1]
        server = re.search(f"({VARIABLE_LOGIN.pattern})([^/]+)/", line)
        if server and "url" in row:
            row = {**row, "url": re.sub(rf"://([^/]*@)?(?={re.escape(server[2])}/)", server[1], row["url"])}
        if wanted and wanted.name == row["name"] and hashes and not wanted.marker:
            row = _with_hashes(row, hashes)
    return row


def _with_hashes(row: Wheel, hashes: list[str]) -> Wheel:
    allowed = {digest.removeprefix("sha256:") for digest in hashes} & set(row["sha256"])
    # An index gives only a sha256, so any other kind is left to the installer.
    others = [digest for digest in hashes if not digest.startswith("sha256:")]
    if not allowed and not others:
        raise Refusal(f"No file of {row['name']} {row['version']} has a hash that the requirements allow.")
    return {**row, "sha256": sorted(allowed)} if allowed else {**row, "other_hashes": others}
