"""What any of a project's files comes down to."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ..requirement_lines import ListedFolder, listed_folder
from ..requirements import likely_name


@dataclass(frozen=True)
class ProjectEntry:
    line: str  # a parsed line of a requirements file
    build: str = ""  # conda's build string, or the address of an index
    usable: bool = True  # False for what pip cannot install; `line` then only names it
    note: str | None = None
    native: str | None = None  # what to ask of conda-forge in its place
    is_from_conda: bool = False
    is_guess: bool = False

    @cached_property
    def name(self) -> str:
        """Return the package's name; for a constraint or another option, nothing."""
        return likely_name(self.line.removeprefix("--editable "))

    @property
    def folder(self) -> ListedFolder | None:
        return listed_folder(self.line)


@dataclass(frozen=True)
class ProjectFile:
    entries: tuple[ProjectEntry, ...]
    name: str | None = None  # the project's, if the file gives it
    python: str | None = None  # the series that it was used with, where it does not require that
    cuda: str | None = None
    clones: tuple[tuple[str, str], ...] = ()  # the addresses that it clones into the project's folders, and where to
