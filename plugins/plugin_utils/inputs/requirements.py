"""Ordinary packages, from --with and from requirements files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..model.errors import BadInput
from ..model.values import check_length, user_path
from ..userfiles.text import read_text

MAX_REQUIREMENTS = 2000
MAX_INCLUDES = 10
_OPTION = re.compile(r"(--[a-z-]+|-[a-z])[ =]*(.*)")
_LONG_FORMS = {
    "-r": "--requirement",
    "-c": "--constraint",
    "-i": "--index-url",
    "-f": "--find-links",
    "-e": "--editable",
}
_INDEX_OPTIONS = ("--index-url", "--extra-index-url", "--find-links")
_HASH = re.compile(r"(?<!\s)\s+--hash[= ](sha256:[0-9a-f]{64})")
_REMOTE = re.compile(r"(git\+)?(https?|ssh|file)://\S+")
_INSTALL_AFTERWARDS = "Install a local project once the stack is there: dlstack exec STACK -- pip install PATH."


def check_url(typed: str) -> None:
    """A stack's record keeps its requirements, so no secret may be in one."""
    if re.search(r"https?://[^/\s]*@", typed):
        raise BadInput("A URL holds a user name or password, which would be saved with the stack. Use ~/.netrc.")
    if "${" in typed or re.search(r"[\x00-\x08\x0a-\x1f]", typed):
        raise BadInput(f"{typed!r} holds a ${{VARIABLE}} or a control character. Write the value itself, on one line.")
    try:
        for url in re.findall(r"://\S*", typed):
            urlsplit(f"x{url}")
    except ValueError as error:
        raise BadInput(f"{typed!r} holds a URL that cannot be read: {error}.") from None


def parse_requirement(typed: str, folder: Path = Path()) -> str:
    """One requirement, in the form that the resolver takes. It keeps its --hash options."""
    check_url(typed)
    hashes = "".join(f" --hash={digest}" for digest in _HASH.findall(typed))
    line = _HASH.sub("", typed).strip()
    if _REMOTE.fullmatch(line):
        return line + hashes
    if line.endswith((".whl", ".tar.gz", ".zip")) and " @ " not in line:
        path = folder / user_path(line)
        if not path.is_file():
            raise BadInput(f"There is no package at {path}.")
        return path.resolve().as_uri() + hashes
    if line.startswith((".", "/", "~")):
        raise BadInput(f"{typed!r} is a folder. {_INSTALL_AFTERWARDS}")
    try:
        return str(Requirement(line)) + hashes
    except InvalidRequirement:
        hint = " Write == before a version." if re.search(r"\w ?= ?\d", line) else ""
        raise BadInput(f"{typed!r} is not a requirement that pip would take.{hint}") from None


def split_hashes(line: str) -> tuple[str, list[str]]:
    return _HASH.sub("", line), _HASH.findall(line)


def as_requirement(line: str) -> Requirement | None:
    """The named requirement in a parsed line; None for a bare URL or an option."""
    try:
        requirement = Requirement(split_hashes(line)[0])
    except InvalidRequirement:
        return None
    requirement.name = canonicalize_name(requirement.name)
    return requirement


def read_requirements(path: Path, parents: tuple[Path, ...] = ()) -> Iterator[str]:
    """A file's requirements and those of the files it includes, with `--constraint X` and index options as lines."""
    require_an_end(path, parents)
    count = 0
    for number, line in logical_lines(read_text(path)):
        try:
            lines = list(parse_line(line, path, parents))
        except BadInput as error:
            raise BadInput(f"{path}, line {number}: {error}") from None
        require_few(count := count + len(lines), path)
        yield from lines


def require_an_end(path: Path, parents: tuple[Path, ...]) -> None:
    if path.resolve() in parents:
        raise BadInput(f"{path} includes itself.")
    if len(parents) > MAX_INCLUDES:
        raise BadInput(f"Files include one another more than {MAX_INCLUDES} deep, which is the limit.")


def require_few(count: int, path: Path) -> None:
    if count > MAX_REQUIREMENTS:
        raise BadInput(f"{path} has more than {MAX_REQUIREMENTS:,} requirements, which is the limit.")


def parse_line(line: str, path: Path, parents: tuple[Path, ...]) -> Iterator[str]:
    if option := _OPTION.fullmatch(line):
        yield from _option(_LONG_FORMS.get(option[1], option[1]), option[2].strip("'\""), path, parents)
    else:
        yield parse_requirement(line, path.parent)


def _option(name: str, value: str, path: Path, parents: tuple[Path, ...]) -> Iterator[str]:
    check_url(value)
    if not value and name in _LONG_FORMS.values():
        raise BadInput(f"The option {name} needs a value on the same line.")
    if name in ("--requirement", "--constraint"):
        for line in read_requirements(path.parent / value, (*parents, path.resolve())):
            yield f"--constraint {line}" if name == "--constraint" and not line.startswith("-") else line
    elif name in _INDEX_OPTIONS:
        url = value if "://" in value else (path.parent / value).resolve().as_uri()
        # The plan has chosen where torch comes from.
        if urlsplit(url).hostname != "download.pytorch.org":
            yield f"{name} {url}"
    elif name == "--editable" and value.startswith("git+"):
        yield parse_requirement(value)
    elif name == "--editable":
        raise BadInput(f"-e {value} is not supported. {_INSTALL_AFTERWARDS}")
    elif name not in ("--prefer-binary", "--require-hashes"):
        raise BadInput(f"The option {name} is not supported in a requirements file.")


def logical_lines(content: str) -> Iterator[tuple[int, str]]:
    pending = ""
    for number, raw in enumerate([*content.splitlines(), ""], start=1):
        line = re.sub(r"(^|\s)#.*", "", raw).strip()
        pending += line.removesuffix("\\")
        if pending and not line.endswith("\\"):
            check_length(_HASH.sub("", pending), f"Line {number} of the requirements")
            yield number, pending.strip()
            pending = ""
