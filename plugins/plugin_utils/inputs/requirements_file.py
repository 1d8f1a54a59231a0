"""Walks a requirements file and the files that it includes, line by line. What a line asks for is read elsewhere."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..model.errors import BadInput
from ..model.values import check_length
from ..userfiles.text import read_text

MAX_REQUIREMENTS = 2000
MAX_INCLUDE_DEPTH = 10
MAX_INCLUDES = 2000
HASH_OPTION = re.compile(r"(?<!\s)\s+--hash[= ](sha256:[0-9a-f]{64})")
_OPTION = re.compile(r"(--[a-z-]+|-[a-z])[ =]*(.*)")
_Seen = set[tuple[Path, bool]]  # the files read so far, each with whether it was read as constraints
_LONG_FORMS = {
    "-r": "--requirement",
    "-c": "--constraint",
    "-i": "--index-url",
    "-f": "--find-links",
    "-e": "--editable",
}


@dataclass(frozen=True)
class RequirementsFile:
    path: Path
    content: str

    @classmethod
    def read(cls, path: Path) -> RequirementsFile:
        return cls(path, read_text(path))


@dataclass(frozen=True)
class Line:
    """A line without its comment, joined with those that continue it."""

    text: str
    file: RequirementsFile
    place: str  # as in "a.txt, line 2: b.txt, line 7", for a line of b.txt, which a.txt includes
    is_constraint: bool = False  # it was reached through a -c
    parents: tuple[Path, ...] = ()  # the files through which its own was included

    @contextlib.contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{self.place}: {error}") from None


def lines_of(file: RequirementsFile) -> Iterator[Line]:
    """Yield a file's lines, with each -r and -c replaced by the lines of the file that it names."""
    lines = (Line(text, file, f"{file.path}, line {number}") for number, text in _logical_lines(file.content))
    return with_includes(lines, file.path)


def with_includes(lines: Iterable[Line], path: Path) -> Iterator[Line]:
    """Yield `lines`, which stand in `path`, with each -r and -c replaced by the lines of the file that it names."""
    for count, line in enumerate(_walk(lines, set(), path), start=1):
        require_few(count, path)
        yield line


def option_in(text: str) -> tuple[str, str] | None:
    """Return the long name and the value of the option that a line is, or None if it is none."""
    option = _OPTION.fullmatch(text)
    if not option:
        return None
    name, value = _LONG_FORMS.get(option[1], option[1]), option[2].strip().strip("'\"")
    if not value and name in _LONG_FORMS.values():
        raise BadInput(f"The option {name} needs a value on the same line.")
    return name, value


def require_few(count: int, path: Path) -> None:
    if count > MAX_REQUIREMENTS:
        raise BadInput(f"{path} has more than {MAX_REQUIREMENTS:,} requirements, which is the limit.")


def _walk(lines: Iterable[Line], seen: _Seen, top: Path) -> Iterator[Line]:
    for line in lines:
        with line.named_in_errors():
            included = _included_by(line, seen)
        if len(seen) > MAX_INCLUDES:
            raise BadInput(f"{top} includes more than {MAX_INCLUDES:,} files, which is the limit.")
        yield from [line] if included is None else _walk(included, seen, top)


def _included_by(line: Line, seen: _Seen) -> list[Line] | None:
    """Return the lines of the file that a -r or -c names, or None for any other line. A file gives its lines once."""
    name, value = option_in(line.text) or ("", "")
    if name not in ("--requirement", "--constraint"):
        return None
    # The address is not repeated, as it may hold a password.
    if "://" in value:
        raise BadInput(f"The option {name} takes a file here, not a URL. Download the file, and give its path.")
    path, parents = line.file.path.parent / value, (*line.parents, line.file.path.resolve())
    if len(parents) > MAX_INCLUDE_DEPTH:
        raise BadInput(f"Files include one another more than {MAX_INCLUDE_DEPTH} deep, which is the limit.")
    is_constraint, real = line.is_constraint or name == "--constraint", Path(os.path.realpath(path))
    if real in parents:
        raise BadInput(f"{path} includes itself.")
    if (real, is_constraint) in seen:
        return []
    seen.add((real, is_constraint))
    file = RequirementsFile.read(path)
    return [
        Line(text, file, f"{line.place}: {path}, line {number}", is_constraint, parents)
        for number, text in _logical_lines(file.content)
    ]


def _logical_lines(content: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is more than a comment, with the number of the last line that continues it."""
    pending = ""
    for number, raw in enumerate([*content.splitlines(), ""], start=1):
        line = re.sub(r"(^|\s)#.*", "", raw).strip()
        pending += line.removesuffix("\\")
        if pending and not line.endswith("\\"):
            check_length(HASH_OPTION.sub("", pending), f"Line {number} of the requirements")
            yield number, pending.strip()
            pending = ""
