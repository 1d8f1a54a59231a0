"""Reads a requirements file, or what `pip freeze`, `pip list` or `conda list --export` has printed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...catalog.names import name_today
from ...model.catalog import Catalog
from ...model.torch_addresses import names_the_index
from ..requirement_lines import parse_line
from ..requirements import likely_name
from ..requirements_file import Line, RequirementsFile
from .conda_specs import conda_entry
from .entries import ProjectEntry

_CONDA_LIST = re.compile(r"[\w.-]+=[^=\s]+(=\S+)?")
_PIP_LIST = re.compile(r"([\w.-]+) +(\d[\w.+!]*)(?: +/.*)?")
_PIP_LIST_HEADING = re.compile(r"Package +Version.*|[- ]+")
_PIP_COMPILE = re.compile(r"^#.* pip-compile with python (3\.\d+)", re.IGNORECASE | re.MULTILINE)


def pip_entries(lines: Iterable[Line], catalog: Catalog) -> Iterator[ProjectEntry]:
    seen: set[Path] = set()
    for line in lines:
        if line.file.path not in seen and not line.is_constraint:
            seen.add(line.file.path)
            if compiled := _PIP_COMPILE.search(line.file.content):
                yield ProjectEntry(f"python=={compiled[1]}")
        with line.named_in_errors():
            entries = list(map(ProjectEntry, parse_line(line))) if line.is_constraint else _entries(line, catalog)
        yield from entries


def lines_in(texts: Iterable[str], path: Path, place: str = "") -> list[Line]:
    """Return requirements that stand in a file of another kind as the lines of a requirements file."""
    file = RequirementsFile(path, "")
    return [Line(text, file, f"{path}{place and ': '}{place}") for text in texts]


def _entries(line: Line, catalog: Catalog) -> list[ProjectEntry]:
    if _CONDA_LIST.fullmatch(line.text) and not line.text.startswith("-"):
        return [conda_entry(line.text, catalog)]
    if listed := _PIP_LIST.fullmatch(line.text):
        return [ProjectEntry(f"{listed[1]}=={listed[2]}")]
    if _PIP_LIST_HEADING.fullmatch(line.text):
        return []
    # In a conda environment, `pip freeze` names the folders in which conda's packages were built.
    built_elsewhere = re.fullmatch(r"([\w.-]+) @ file://(\S+)", line.text)
    if built_elsewhere and not Path(built_elsewhere[2]).exists():
        return [ProjectEntry(built_elsewhere[1])]
    if line.text.startswith("-") and names_the_index(line.text) and not line.text.startswith(("-e", "--editable")):
        return [ProjectEntry("", build=line.text)]
    return list(map(_under_todays_name, parse_line(line)))


def _under_todays_name(parsed: str) -> ProjectEntry:
    name = "" if "://" in parsed else likely_name(parsed)
    if name_today(name) == name:
        return ProjectEntry(parsed)
    return ProjectEntry(name_today(name), note=f"{name} is taken to mean {name_today(name)}.")
