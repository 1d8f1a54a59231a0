"""Reads the locks of uv, Poetry, Pipenv and PEP 751 as pins. dlstack's own lock then takes the hashes anew."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from packaging.markers import Marker

from ...model.catalog import Catalog
from ...model.errors import BadInput
from ...model.platform import marker_environment
from ...model.versions import numbers
from ...userfiles.text import read_text
from .entries import ProjectFile
from .pip_lists import lines_in, pip_entries
from .poetry import git_address, pipfile_lines, poetry_lines
from .toml_files import LARGEST_LOCK, of_the_usual_shape, read_toml

LOCK_NAME = re.compile(r"uv\.lock|poetry\.lock|pylock(\.[^.]+)?\.toml|Pipfile\.lock")
Table = dict[str, Any]


def read_lock_file(path: Path, catalog: Catalog) -> ProjectFile:
    with of_the_usual_shape(path):
        if path.name == "Pipfile.lock":
            lines = list(_of_pipenv(path))
        else:
            lock = read_toml(path, LARGEST_LOCK)
            read = {"uv.lock": _of_uv, "poetry.lock": _of_poetry}.get(path.name, _of_pylock)
            python = lock.get("requires-python")
            lines = [*read(lock, catalog), *([f"python{python}"] if python else ())]
    return ProjectFile(tuple(pip_entries(lines_in(_one_build_of_each(lines), path), catalog)))


def _of_pipenv(path: Path) -> Iterator[str]:
    try:
        lock = json.loads(read_text(path, LARGEST_LOCK))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path} is not valid JSON: {error}.") from None
    yield from pipfile_lines(lock["default"])
    if python := lock.get("_meta", {}).get("requires", {}).get("python_version"):
        yield f"python=={python}"


def _of_poetry(lock: Table, catalog: Catalog) -> Iterator[str]:
    for package in lock.get("package", ()):
        is_main = "main" in package.get("groups", [package.get("category", "main")])
        marker, source = package.get("markers"), package.get("source", {})
        marker = marker.get("main") if isinstance(marker, dict) else marker
        if not is_main or package.get("optional"):
            continue
        if source.get("type") in ("directory", "file"):
            yield from poetry_lines({package["name"]: {"path": source["url"], "develop": package.get("develop")}})
        elif source.get("type") == "git":
            address = git_address(source["url"], source.get("resolved_reference"), source.get("subdirectory"))
            yield _line(package, address, marker)
        else:
            yield _line(package, source["url"] if source.get("type") == "url" else None, marker)
            yield from [f"--extra-index-url {source['url']}"] if source.get("type") == "legacy" else ()
    if python := lock.get("metadata", {}).get("python-versions"):
        yield from poetry_lines({"python": python})


def _of_pylock(lock: Table, catalog: Catalog) -> Iterator[str]:
    for package in lock["packages"]:
        marker, vcs = package.get("marker"), package.get("vcs")
        if re.search(r"\bin (extras|dependency_groups)\b", marker or ""):
            if not any(f"'{group}'" in marker.replace('"', "'") for group in lock.get("default-groups", ())):
                continue
            marker = None
        if place := package.get("directory"):
            yield f"{'-e ' if place.get('editable') else ''}./{place['path']}"
        elif vcs:
            yield _line(package, git_address(vcs["url"], vcs["commit-id"], vcs.get("subdirectory")), marker)
        else:
            yield _line(package, package.get("archive", {}).get("url"), marker)


def _of_uv(lock: Table, catalog: Catalog) -> Iterator[str]:
    packages = lock["package"]
    tops = [own for own in packages if "." in (own.get("source", {}).get(kind) for kind in ("editable", "virtual"))]
    for package in _needed_by(tops, packages, catalog) if tops else packages:
        source = package.get("source", {})
        markers = package.get("resolution-markers") or [None]
        pythons = sorted({python for marker in markers for python in _pythons_for(marker, catalog)}, key=numbers)
        if not pythons:
            continue
        if "git" in source:
            parts = urlsplit(source["git"])
            subdirectory = parse_qs(parts.query).get("subdirectory", [None])[0]
            address = git_address(parts._replace(query="", fragment="").geturl(), parts.fragment, subdirectory)
            yield _line(package, address, None)
        elif path := source.get("editable") or source.get("directory") or source.get("path"):
            yield f"{'-e ' if 'editable' in source else ''}./{path}"
        elif "virtual" not in source:
            has_forks = (
                len({own["version"].partition("+")[0] for own in packages if own["name"] == package["name"]}) > 1
            )
            marker = f"python_version >= '{pythons[0]}' and python_version <= '{pythons[-1]}'"
            yield _line(package, source.get("url"), marker if has_forks else None)


def _needed_by(tops: list[Table], packages: list[Table], catalog: Catalog) -> list[Table]:
    """Return what the project needs on Linux, without its extras and groups. Of a package's forks, all are kept."""
    wanted = {(top["name"], "") for top in tops}
    waiting = list(wanted)
    while waiting:
        name, extra = waiting.pop()
        for package in (own for own in packages if own["name"] == name):
            edges = (
                package.get("optional-dependencies", {}).get(extra, ()) if extra else package.get("dependencies", ())
            )
            for edge in (edge for edge in edges if _pythons_for(edge.get("marker"), catalog)):
                new = {(edge["name"], own) for own in ("", *edge.get("extra", ()))} - wanted
                wanted |= new
                waiting += new
    return [package for package in packages if (package["name"], "") in wanted]


def _pythons_for(marker: str | None, catalog: Catalog) -> list[str]:
    """Return those with which a marker may hold on Linux. Any one of the extras that uv tells apart may be chosen."""
    never, always = "os_name == 'none'", "os_name == 'posix'"
    plain = re.sub(r"extra == '[^']*' and extra == '[^']*'", never, marker or always)
    parsed = Marker(re.sub(r"extra [!=]= '[^']*'", always, plain))
    return [python for python in catalog.python if parsed.evaluate(marker_environment(python))]


def _line(package: Table, url: str | None, marker: str | None) -> str:
    line = f"{package['name']} @ {url}" if url else f"{package['name']}=={package['version']}"
    return f"{line} ; {marker}" if marker else line


def _one_build_of_each(lines: list[str]) -> list[str]:
    """Of a release that is locked in several builds, keep the one for the newest CUDA, or else the plain one."""

    def parts(line: str) -> tuple[str, str]:
        release, _, variant = (
            line.partition(" ; ")[0].partition("+") if "==" in line.partition(" ")[0] else (line, "", "")
        )
        return release, variant

    def worth(variant: str) -> tuple[bool, bool, str]:
        return variant.startswith("cu"), not variant, variant

    best: dict[str, str] = {}
    for release, variant in map(parts, lines):
        best[release] = max(best.get(release, variant), variant, key=worth)
    return list(dict.fromkeys(line for line in lines if best[parts(line)[0]] == parts(line)[1]))
