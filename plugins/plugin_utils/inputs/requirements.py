"""Ordinary packages, from --with and from requirements files."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import urlsplit

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..model.errors import BadInput
from ..model.torch_addresses import names_the_index
from ..model.values import user_path
from .requirements_file import HASH_OPTION, Line, RequirementsFile, lines_of, option_in

_INDEX_OPTIONS = ("--index-url", "--extra-index-url", "--find-links")
_REMOTE = re.compile(r"(git\+)?(https?|ssh|file)://\S+")
_INSTALL_AFTERWARDS = "Install a local project once the stack is there: dlstack exec STACK -- pip install PATH."


def check_url(typed: str) -> None:
    """Refuse a URL that is broken, or that may hold a secret: a stack's record keeps its requirements."""
    if re.search(r"https?://[^/\s]*@", typed):
        raise BadInput("A URL holds a user name or password, which would be saved with the stack. Use ~/.netrc.")
    if "://" in typed and _holds_a_token(typed):
        raise BadInput(
            "A URL holds a token, which would be saved with the stack. Use ~/.netrc, or download the file and give "
            "its path."
        )
    if "${" in typed or re.search(r"[\x00-\x08\x0a-\x1f]", typed):
        raise BadInput(f"{typed!r} holds a ${{VARIABLE}} or a control character. Write the value itself, on one line.")
    try:
        for url in re.findall(r"://\S*", typed):
            urlsplit(f"x{url}")
    except ValueError as error:
        raise BadInput(f"{typed!r} holds a URL that cannot be read: {error}.") from None


def _holds_a_token(typed: str) -> bool:
    # Imported here, as most requests have no URL and start-up time counts.
    from ...module_utils.common.commands import without_tokens

    return without_tokens(typed) != typed


def parse_requirement(typed: str, folder: Path = Path()) -> str:
    """Return one requirement in the form that the resolver takes, with its --hash options."""
    check_url(typed)
    line, digests = split_hashes(typed)
    line, hashes = line.strip(), "".join(f" --hash={digest}" for digest in digests)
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
    """Return the line without its --hash options, and their values."""
    return HASH_OPTION.sub("", line), HASH_OPTION.findall(line)


def as_requirement(line: str) -> Requirement | None:
    """Return the named requirement in a parsed line, or None for a bare URL or an option."""
    try:
        requirement = Requirement(split_hashes(line)[0])
    except InvalidRequirement:
        return None
    requirement.name = canonicalize_name(requirement.name)
    return requirement


def wheel_requirement(line: str) -> Requirement | None:
    """Return `NAME @ URL` for a parsed line that is the bare URL of a wheel."""
    url = split_hashes(line)[0].strip()
    wheel = re.fullmatch(r"\w+://\S+/(\w+)-[^/]+\.whl(#\S*)?", url)
    return as_requirement(f"{wheel[1]} @ {url}") if wheel else None


def read_requirements(path: Path) -> list[str]:
    """Return the requirements of a file and of those it includes, with `--constraint X` and index options as lines."""
    found = []
    for line in lines_of(RequirementsFile.read(path)):
        with line.named_in_errors():
            if parsed := parse_line(line):
                found.append(parsed)
    return found


def parse_line(line: Line) -> str | None:
    """Return a file's line in the form that the resolver takes, or None for an option that changes nothing."""
    folder = line.file.path.parent
    option = option_in(line.text)
    parsed = _parse_option(*option, folder) if option else parse_requirement(line.text, folder)
    if parsed and line.is_constraint and not parsed.startswith("-"):
        return f"--constraint {parsed}"
    return parsed


def _parse_option(name: str, value: str, folder: Path) -> str | None:
    check_url(value)
    if name in _INDEX_OPTIONS:
        url = value if "://" in value else (folder / value).resolve().as_uri()
        # A plan chooses for itself what comes from PyTorch's index.
        return None if names_the_index(url) else f"{name} {url}"
    if name == "--editable":
        if not value.startswith("git+"):
            raise BadInput(f"-e {value} is not supported. {_INSTALL_AFTERWARDS}")
        return parse_requirement(value)
    if name not in ("--prefer-binary", "--require-hashes"):
        raise BadInput(f"The option {name} is not supported in a requirements file.")
    return None
