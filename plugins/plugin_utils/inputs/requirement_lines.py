"""Reads a line of a requirements file: a requirement, an option or a folder.

A parsed line is a requirement, or starts with its option's long name. Those of `Lines` are taken out before a plan.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from ..model.errors import BadInput
from ..model.platform import marker_environment
from ..model.torch_addresses import names_the_index
from ..model.values import user_path
from .requirements import ARCHIVES, as_requirement, check_url, likely_name, parse_requirement
from .requirements_file import Line, RequirementsFile, lines_of, option_in

_INDEX_OPTIONS = ("--index-url", "--extra-index-url", "--find-links")
_SWITCHES = ("--pre", "--no-index")
_WITH_NAMES = ("--no-binary", "--only-binary")
_WITHOUT_EFFECT = ("--prefer-binary", "--require-hashes", "--use-feature", "--no-build-isolation")
_SETTING = re.compile(r"""\s+(?:--config-settings[= ]\s*|-C\s*)(?:"([^"]*)"|'([^']*)'|(\S+))""")
_FOR_SETUP_PY = re.compile(r"\s--(global|install)-option\b")
_FOLDER = re.compile(r"(?:[\w.-]+(\[[\w, .-]*\])? ?@ ?(?=file:))?(file:\S+?|[^;:@=<>]+?)(\[[\w, .-]*\])?\s*(?:;(.+))?")


class ListedFolder(NamedTuple):
    path: Path
    extras: tuple[str, ...] = ()
    editable: bool = False


class Lines(NamedTuple):
    plain: tuple[str, ...]  # for the resolver
    editable: tuple[str, ...]  # those of them that are to be checked out
    folders: tuple[ListedFolder, ...]


def read_requirements(path: Path) -> list[str]:
    """Return the parsed lines of a file and of those that it includes."""
    found = []
    for line in lines_of(RequirementsFile.read(path)):
        with line.named_in_errors():
            found += parse_line(line)
    return found


def parse_line(line: Line) -> list[str]:
    """Return none for an option that changes nothing, and more than one for a requirement with options of its own."""
    option = option_in(line.text)
    parsed = _parse_option(*option, line.folders) if option else _parse_package(line.text, line.folders, False)
    return [f"--constraint {own}" if line.is_constraint and not own.startswith("-") else own for own in parsed]


def sorted_out(parsed: Iterable[str]) -> Lines:
    plain, editable, folders = [], [], []
    for line in parsed:
        if folder := listed_folder(line):
            folders.append(folder)
            continue
        plain.append(line.removeprefix("--editable "))
        editable += plain[-1:] if plain[-1] != line else []
    return Lines(tuple(plain), tuple(editable), tuple(folders))


def folder_line(folder: ListedFolder) -> str:
    return f"--{'editable-' if folder.editable else ''}folder [{','.join(folder.extras)}] {folder.path}"


def listed_folder(line: str) -> ListedFolder | None:
    found = re.fullmatch(r"--(editable-)?folder \[(.*?)\] (.+)", line)
    return ListedFolder(Path(found[3]), tuple(filter(None, found[2].split(","))), bool(found[1])) if found else None


def _parse_package(text: str, folders: tuple[Path, ...], editable: bool) -> list[str]:
    if old := _FOR_SETUP_PY.search(text):
        raise BadInput(f"pip has dropped --{old[1]}-option. Write --config-settings=--build-option=VALUE instead.")
    settings, text = ["".join(groups) for groups in _SETTING.findall(text)], _SETTING.sub("", text)
    if (lines := _parse_folder(text, folders, editable)) is not None:
        return lines
    file = re.split(r"[\[;]| --hash", text)[0].strip()
    beside = next((folder for folder in folders if os.path.isfile(folder / file)), folders[0])
    parsed = parse_requirement(text, beside)
    own = f"--editable {parsed}" if editable and "git+" in parsed else parsed
    return [own, *(f"--config-settings {likely_name(parsed)}:{setting}" for setting in settings)]


def _parse_folder(text: str, folders: tuple[Path, ...], editable: bool) -> list[str] | None:
    """Return None for a line that names no folder. As for pip, a bare word is always a package."""
    found = _FOLDER.fullmatch(text)
    typed = found[2] if found else ""
    place = unquote(urlsplit(typed).path) if typed.startswith("file:") else typed
    if not found or place.endswith(ARCHIVES) or not (editable or "/" in place or place.startswith((".", "~"))):
        return None
    paths = [folder / user_path(place) for folder in folders]
    path = next((path for path in paths if os.path.isdir(path)), paths[0])
    extras = tuple(re.findall(r"[\w.-]+", found[1] or found[3] or ""))
    if found[4] and not _may_hold(found[4]):
        return []
    return [folder_line(ListedFolder(Path(os.path.realpath(path)), extras, editable))]


def _may_hold(marker: str) -> bool:
    wanted = as_requirement(f"any ; {marker}")
    if not wanted or not wanted.marker:
        raise BadInput(f"{marker.strip()!r} is not a marker that pip would take.")
    return any(wanted.marker.evaluate(marker_environment(f"3.{minor}")) for minor in range(5, 20))


def _parse_option(name: str, value: str, folders: tuple[Path, ...]) -> list[str]:
    if name == "--editable":
        return _parse_package(value, folders, True)
    if name in _INDEX_OPTIONS:
        # An installer fills in an index's variables itself, so that no secret is saved.
        check_url(re.sub(r"\$\{\w+\}(?![^/]*@)", "", value))
        url = value if "://" in value else (folders[0] / value).resolve().as_uri()
        # A plan chooses for itself what comes from PyTorch's index.
        return [] if names_the_index(url) else [f"{name} {url}"]
    if name in _SWITCHES and not value:
        return [name]
    if name in _WITH_NAMES and re.fullmatch(r"[\w.:, -]+", value):
        return [f"{name} {package}" for package in re.findall(r"[\w.:-]+", value) if package != ":none:"]
    if name == "--trusted-host" and re.fullmatch(r"\w[\w.:-]*", value):
        return [f"{name} {value}"]
    if name not in _WITHOUT_EFFECT:
        raise BadInput(f"The option {name} {value}".rstrip() + " is not one that pip takes in a requirements file.")
    return []
