"""Reads the packages out of a requirements file, a `pip freeze` or `conda list`, or a conda environment.yml."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from ...catalog.load import FOLDER
from ...model.errors import BadInput
from ...model.values import mapping, text, texts
from ...userfiles.text import read_text
from ...userfiles.yaml_files import parse_yaml, read_yaml
from ..requirements import MAX_REQUIREMENTS, logical_lines, parse_line, require_an_end, require_few

# CHANNEL::NAME, then an operator and a version with any further clauses, then a build string.
_CONDA = re.compile(
    r"(?:\S+::)?([\w.-]+)\s*(?:(==?|[<>!~]=?)?\s*([\d*][^=\s,]*(?:,[<>!=]=?[^=\s,]+)*)(?:[= ]+(\S+))?)?"
)
_PIP_LIST = re.compile(r"([\w.-]+) +(\d[\w.+!]*)(?: +/.*)?")
_LOCAL_PROJECT = re.compile(r"(-e|--editable)[ =]*(?!git\+)[^ =].*|[./~][^@]*(?<!\.whl)(?<!\.tar\.gz)")


@dataclass(frozen=True)
class Entry:
    line: str  # a requirement or an option, as for pip
    build: str = ""  # conda's build string, or the address of an index
    usable: bool = True


@dataclass(frozen=True)
class ProjectFile:
    entries: tuple[Entry, ...]
    name: str | None = None


@cache
def _names() -> dict[str, Any]:
    return mapping(read_yaml(FOLDER / "projects/names.yml"), "The catalog's names")


def is_named(kind: str, name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in _names()[kind])


def read_project_file(path: Path) -> ProjectFile:
    content = read_text(path)
    if path.suffix.lower() in (".yml", ".yaml") or re.search(r"^dependencies *:", content, re.MULTILINE):
        environment = mapping(parse_yaml(content, path), str(path))
        if not isinstance(environment.get("dependencies"), list):
            raise BadInput(f"{path} has no list of dependencies, as a conda environment has. Is it for -f?")
        entries = (entry for item in environment["dependencies"] if item for entry in _dependency(item, path))
        return ProjectFile(_few(entries, path), text(environment.get("name") or "", f"{path}: name") or None)
    if re.search(r"^@EXPLICIT", content, re.MULTILINE):
        raise BadInput(f"{path} is an explicit conda list. Give the output of `conda env export` instead.")
    return ProjectFile(_few(_text_entries(content, path, ()), path))


def _few(entries: Iterator[Entry], path: Path) -> tuple[Entry, ...]:
    taken = tuple(itertools.islice(entries, MAX_REQUIREMENTS + 1))
    require_few(len(taken), path)
    return taken


def _text_entries(content: str, path: Path, parents: tuple[Path, ...]) -> Iterator[Entry]:
    require_an_end(path, parents)
    if compiled := re.search(r"^#.* pip-compile with python (3\.\d+)", content, re.IGNORECASE | re.MULTILINE):
        yield Entry(f"python=={compiled[1]}")
    for number, line in logical_lines(content):
        try:
            yield from _pip_entries(line, path, parents)
        except BadInput as error:
            raise BadInput(f"{path}, line {number}: {error}") from None


def _pip_entries(line: str, path: Path, parents: tuple[Path, ...]) -> Iterator[Entry]:
    if included := re.fullmatch(r"(?:-r|--requirement)[ =]*['\"]?(.+?)['\"]?", line):
        other = path.parent / included[1]
        yield from _text_entries(read_text(other), other, (*parents, path.resolve()))
    elif re.fullmatch(r"[\w.-]+=[^=\s]+(=\S+)?", line):
        yield _conda_entry(line)
    elif listed := _PIP_LIST.fullmatch(line):
        yield Entry(f"{listed[1]}=={listed[2]}")
    elif built_elsewhere := re.fullmatch(r"([\w.-]+) @ file://(\S+)", line):
        # In a conda environment, `pip freeze` names the folders in which conda's packages were built.
        yield Entry(line if Path(built_elsewhere[2]).is_file() else built_elsewhere[1])
    elif _LOCAL_PROJECT.fullmatch(line):
        yield Entry(line, usable=False)
    elif line.startswith("-") and "download.pytorch.org" in line:
        yield Entry("", build=line)
    elif not re.fullmatch(r"Package +Version.*|[- ]+", line):
        yield from map(Entry, parse_line(line, path, parents))


def _dependency(item: Any, path: Path) -> Iterator[Entry]:
    if isinstance(item, dict):
        for line in texts(mapping(item, f"{path}: dependencies", ("pip",)).get("pip"), f"{path}: pip"):
            yield from _pip_entries(line, path, ())
    else:
        yield _conda_entry(text(item, f"A dependency in {path}"))


def _conda_entry(typed: str) -> Entry:
    match = _CONDA.fullmatch(re.sub(r"\s*,\s*", ",", typed))
    if not match:
        raise BadInput(f"{typed!r} is not a conda package. Write it as in numpy=1.19 or 'numpy>=1.19'.")
    name, operator, version, build = (group or "" for group in match.groups())
    project = _names()["renamed"].get(name.lower(), name)
    build += " cpu" * name.endswith("-cpu")
    known = is_named("brought", canonicalize_name(project)) or project in ("python", "torch", "mxnet")
    # An exported package of Python code has py, as in py38h0 or pyhd8ed1ab, in its build string.
    native = is_named("native", name.lower()) or bool(re.fullmatch(r"(h[0-9a-f]{7}_)?\d+", build))
    if native and not known:
        return Entry(name, usable=False)
    if is_named("renumbered", canonicalize_name(project)) or version in ("", "*") or "|" in version:
        return Entry(project, build)
    if operator in ("", "=") and "," not in version:
        # To conda, =1.7 is any 1.7.x.
        short = re.fullmatch(r"(\d+(\.\d+)?)\.?\*?|([\d.]+?)\.?\*", version)
        return Entry(f"{project}=={f'{short[1] or short[3]}.*' if short else version}", build)
    return Entry(f"{project}{operator or '=='}{version}", build)
