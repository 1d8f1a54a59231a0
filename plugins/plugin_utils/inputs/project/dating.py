"""Works out a project's date."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ...catalog.dates import days_after, released, superseded
from ...model.catalog import Catalog
from ...model.errors import BadInput
from ..requirements import as_requirement, pinned_version
from . import git
from .entries import ProjectEntry

LATEST = "latest"
_FIRST_YEAR = 2010
_DAYS_CURRENT = 365


class Dated(NamedTuple):
    date: str | None
    reason: str


def parse_date(typed: str) -> str:
    """Return the ISO date for what --as-of was given, or LATEST. A year or a month stands for its last day."""
    found = re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[T ][\d:.+Z-]+)?)?)?", typed, re.ASCII)
    if typed.lower() == LATEST:
        return LATEST
    try:
        if not found or int(found[1]) < _FIRST_YEAR:
            raise ValueError
        first = datetime.date(int(found[1]), int(found[2] or 12), int(found[3] or 1))
        last = first if found[3] else (first + datetime.timedelta(31)).replace(day=1) - datetime.timedelta(1)
    except (ValueError, OverflowError):
        raise BadInput(f"{typed!r} is not a date for --as-of. Write one such as 2021-06-30, or latest.") from None
    return last.isoformat()


def date_of(root: Path, lists: Sequence[str], entries: Iterable[ProjectEntry], catalog: Catalog) -> Dated:
    if date := git.last_worked_on(root, lists):
        if git.is_shallow(root):
            return Dated(date, "the last commit of a shallow clone; after `git fetch --unshallow` it may be earlier")
        return Dated(date, "when its code or its lists were last worked on")
    ends = [end for entry in entries if (end := _current_until(entry, catalog))]
    if ends and (last := max(ends))[0] < datetime.date.today().isoformat():
        return Dated(last[0], f"as git tells no date, and {last[1]} was current until then")
    return Dated(None, "neither git nor its pins tell of an earlier time")


def _current_until(entry: ProjectEntry, catalog: Catalog) -> tuple[str, str] | None:
    wanted = as_requirement(entry.line.removeprefix("--constraint ")) if entry.usable else None
    version = pinned_version(wanted) if wanted and wanted.name != "python" else None
    if not wanted or not version:
        return None
    known = catalog.software_of(wanted.name)
    name = known.name if known else wanted.name
    start, successor = released(name, version), superseded(name, version)
    if not start:
        return None
    end = min(days_after(start, _DAYS_CURRENT), days_after(successor, -1) if successor else "9999")
    return max(start, end), f"{name} {version}"
