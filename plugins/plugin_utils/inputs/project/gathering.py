"""Puts one list together from a project's lists, and from those of the folders that they name."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...model.catalog import Catalog, Companion
from ...model.errors import BadInput, listed
from ...model.project import Moved, moved
from ..requirement_lines import ListedFolder
from ..requirements import as_requirement
from .entries import ProjectEntry, ProjectFile
from .formats import read_project_file
from .package_files import package_files, read_package

_MOST_NAMED = 12
_GET_SUBMODULES = "git submodule update --init --recursive"


@dataclass
class Gathered:
    root: Path
    catalog: Catalog
    empty_submodules: Sequence[str] = ()
    is_strict: bool = False  # nothing may be left out, as nobody would be told
    entries: list[ProjectEntry] = field(default_factory=list)
    folders: dict[Path, ListedFolder] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    moved: list[Moved] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    name: str | None = None
    python: str | None = None
    least_python: str = "3"
    cuda: str | None = None

    @property
    def frameworks(self) -> set[str]:
        """Return those that it has so far, by their own names or by a companion's."""
        software = (self.catalog.software_of(entry.name) for entry in self.entries if entry.name and entry.usable)
        return {
            known.framework if isinstance(known, Companion) else known.name
            for known in software
            if known and not (isinstance(known, Companion) and known.usable_alone)
        }

    def add_list(self, path: Path) -> None:
        """Add a file that states what the project needs. Of a package that several list, the first has the say."""
        file = read_project_file(path, self.root, self.catalog)
        self.name = self.name or file.name
        self.take_settings(file)
        self.add(file.entries, path)

    def add_folder(self, folder: ListedFolder, source: Path, is_guess: bool = False) -> None:
        """Add a package that is built from a folder, and what that requires."""
        path, shown = folder.path, self.shown(folder.path)
        if submodule := next((own for own in self.empty_submodules if path.is_relative_to(self.root / own)), None):
            if not is_guess:
                raise BadInput(f"{source} lists {shown}, and {missing_submodules([submodule], self.root)}")
            self.left_out.append(shown)
        elif not package_files(path):
            lack = "has no setup.py or pyproject.toml" if os.path.isdir(path) else "is not there"
            # `pip freeze` lists with -e whatever its author was working on.
            if self.is_strict or not (is_guess or folder.editable):
                raise BadInput(
                    f"{source} lists the folder {path}, which {lack}. If it is a submodule: {_GET_SUBMODULES}"
                )
            self.left_out += [] if is_guess else [f"-e {shown} (it {lack})"]
        elif path not in self.folders or set(folder.extras) - set(self.folders[path].extras):
            before = self.folders.get(path, folder)
            self.folders[path] = ListedFolder(
                path, (*before.extras, *folder.extras), before.editable or folder.editable
            )
            entries = read_package(path, folder.extras, self.catalog).entries
            self.add([own for own in entries if path == self.root or own.name != "python"], package_files(path)[0])

    def add(self, entries: Iterable[ProjectEntry], source: Path) -> None:
        earlier = {self.key(entry): index for index, entry in enumerate(self.entries) if entry.name}
        self.files += [] if self.shown(source) in self.files else [self.shown(source)]
        folders = []
        for entry in entries:
            index = earlier.get(self.key(entry)) if entry.name else None
            if entry.folder:
                folders.append(entry)
            elif index is None or (entry.name == "python" and "==" not in self.entries[index].line):
                self.entries.append(entry)
            else:
                self.entries[index] = self._one_of(self.entries[index], entry, source)
        for entry in folders:
            self.add_folder(entry.folder or ListedFolder(source), source, entry.is_guess)

    def _one_of(self, first: ProjectEntry, second: ProjectEntry, source: Path) -> ProjectEntry:
        kept, other = as_requirement(first.line), as_requirement(second.line)
        if not kept or not other or not other.specifier or kept.url:
            return first
        if not kept.specifier and not kept.marker and kept.name == other.name:
            other.extras |= kept.extras
            return replace(second, line=str(other), build=first.build or second.build)
        pin = next((clause.version for clause in kept.specifier if clause.operator == "=="), "*")
        if (
            "*" not in pin
            and not other.marker
            and not other.specifier.contains(pin, prereleases=True)
            and kept.name != "python"
        ):
            self.moved.append(moved(kept.name, str(other.specifier), pin, f"another list outranks {source.name}"))
        return first

    def take_settings(self, file: ProjectFile) -> bool:
        before = self.python, self.cuda
        self.python, self.cuda = self.python or file.python, self.cuda or file.cuda
        return before != (self.python, self.cuda)

    def has(self, name: str) -> bool:
        return any(self.key(entry) == self.key(ProjectEntry(name)) for entry in self.entries)

    def key(self, entry: ProjectEntry) -> str:
        known = self.catalog.software_of(entry.name)
        return known.name if known else entry.name

    def shown(self, path: Path) -> str:
        return str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)


def missing_submodules(paths: Sequence[str], root: Path) -> str:
    subject = f"the submodule {paths[0]} is" if len(paths) == 1 else f"the submodules {listed(paths)} are"
    return f"{subject} missing. In {root}, run: {_GET_SUBMODULES}"


def first_few(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return listed([*names[:_MOST_NAMED], *([f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else ())])
