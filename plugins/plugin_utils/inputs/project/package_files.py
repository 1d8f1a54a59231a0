"""Reads a folder that pip could install: its pyproject.toml, setup.cfg or setup.py. None of it is run."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from ....module_utils.projects.files import list_files
from ...model.catalog import Catalog
from ...userfiles.text import read_text
from ..requirements import as_requirement
from ..requirements_file import RequirementsFile, lines_of
from ..source_needs import SourceTree
from .entries import ProjectEntry, ProjectFile
from .pip_lists import lines_in, pip_entries
from .poetry import git_address, poetry_lines
from .toml_files import of_the_usual_shape, read_toml

PACKAGE_FILES = ("pyproject.toml", "setup.cfg", "setup.py")
_DESCRIBES = re.compile(r"^\s*\[(project|tool\.poetry|build-system|metadata|options)[\].]", re.MULTILINE)


def package_files(folder: Path) -> list[Path]:
    """Return those that describe a package. Many a pyproject.toml or setup.cfg holds only a linter's settings."""
    there = [folder / name for name in PACKAGE_FILES if os.path.isfile(folder / name)]
    return [path for path in there if (_calls_setup if path.suffix == ".py" else _DESCRIBES.search)(read_text(path))]


def _calls_setup(script: str) -> bool:
    return bool(re.search(r"setuptools|distutils|skbuild|\bsetup\(", script))


def source_tree(folder: Path, with_suffixes: bool = False) -> SourceTree:
    texts = {path.name: read_text(path) for path in package_files(folder)}
    paths = list_files(folder).paths if with_suffixes else ()
    return SourceTree(texts, frozenset(Path(path).suffix for path in paths), None)


def read_package(folder: Path, extras: tuple[str, ...], catalog: Catalog) -> ProjectFile:
    path = folder / "pyproject.toml"
    pyproject = read_toml(path) if path.is_file() else {}
    tree = source_tree(folder)
    with of_the_usual_shape(package_files(folder)[0]):
        tools = pyproject.get("tool", {})
        poetry = tools.get("poetry", {}).get("dependencies", {})
        stated = [*pyproject.get("project", {}).get("dependencies", ())] or tree.requires or [*poetry_lines(poetry)]
        stated += [line for name in extras for line in tree.extra(name)]
        texts = [_with_its_source(line, tools.get("uv", {})) for line in stated]
        texts += [*_indexes(tools), *_python(tree.requires_python)]
        files = [folder / name for name in tree.requirement_files if (folder / name).is_file()]
        name = tree.name
        doubts = [ProjectEntry("", note=f"In {folder.name}, {doubt}.") for doubt in tree.doubts]
    included = (line for file in files for line in lines_of(RequirementsFile.read(file)))
    lines = [*lines_in(texts, package_files(folder)[0]), *included]
    return ProjectFile((*pip_entries(lines, catalog), *doubts), name)


def _with_its_source(line: str, uv: dict[str, Any]) -> str:
    """Return the requirement from where [tool.uv.sources] has it. On PyPI that name may be a stranger's."""
    wanted = as_requirement(line)
    sources = {re.sub(r"[-_.]+", "-", name).lower(): source for name, source in uv.get("sources", {}).items()}
    source = sources.get(wanted.name) if wanted else None
    if not wanted or not isinstance(source, dict):
        return line
    if "path" in source:
        return f"{'-e ' if source.get('editable') else ''}./{source['path']}"
    if "git" in source:
        revision = source.get("rev") or source.get("tag") or source.get("branch")
        source = {"url": git_address(source["git"], revision, source.get("subdirectory"))}
    if "url" in source:
        wanted.url, wanted.specifier = source["url"], SpecifierSet()
    return str(wanted)


def _indexes(tools: dict[str, Any]) -> Iterator[str]:
    """Yield the indexes that hold on Linux with a GPU. One for the CPU is among the choices of most such files."""
    indexes = [*tools.get("uv", {}).get("index", ()), *tools.get("poetry", {}).get("source", ())]
    urls = [index["url"] for index in indexes if "url" in index]
    for_cuda = [url for url in urls if re.search(r"/cu\d+/?$", url)]
    others = [url for url in urls if not re.search(r"/(cu\d+|cpu|rocm[\d.]*|xpu)/?$", url)]
    yield from (f"--extra-index-url {url}" for url in [*sorted(for_cuda)[-1:], *others])


def _python(versions: str) -> list[str]:
    try:
        return [f"python{SpecifierSet(versions)}"] if versions else []
    except InvalidSpecifier:
        return []
