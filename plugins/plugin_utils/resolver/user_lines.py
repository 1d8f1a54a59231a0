"""Fits the user's own requirements around the packages that the solver has pinned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from glob import has_magic

from ..inputs.requirements import as_requirement, wheel_requirement
from ..inputs.spellings import other_extras, spec_of
from ..model.catalog import Catalog
from ..model.stack import Pin
from .conda import Provided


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
