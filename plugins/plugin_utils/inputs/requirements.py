"""Ordinary packages, from --with and from requirements files."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..model.errors import BadInput
from ..model.values import user_path
from .requirements_file import HASH_OPTION, VARIABLE_LOGIN

ARCHIVES = (".whl", ".tar.gz", ".zip", ".tgz", ".tar.bz2", ".tar.xz")
_REMOTE = re.compile(r"((?:git\+)?(?:https?|ssh|file)://\S+?)(?:\s*;\s+(.+)|\s+;(.+))?")
_PATH = re.compile(r"([^;@]+?)(\[[\w, .-]*\])?\s*(?:;(.+))?")
_LOCAL_PROJECT = "Give a project's folder to --from, or list it in a requirements file."


def check_url(typed: str) -> None:
    """Refuse a URL that is broken, or that may hold a secret: a stack's record keeps its requirements."""
    if re.search(r"https?://(?!git@)[^/\s]*@", VARIABLE_LOGIN.sub("://", typed)):
        raise BadInput("A URL holds a user name or password, which would be saved with the stack. Use ~/.netrc.")
    if "://" in typed and _holds_a_token(typed):
        raise BadInput(
            "A URL holds a token, which would be saved with the stack. Use ~/.netrc, or download the file and give "
            "its path."
        )
    if "${" in VARIABLE_LOGIN.sub("://", typed) or re.search(r"[\x00-\x08\x0a-\x1f]", typed):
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
    line, hashes = _with_a_usable_scheme(line.strip()), "".join(f" --hash={digest}" for digest in digests)
    if remote := _REMOTE.fullmatch(line):
        return remote[1] + _marker(remote[2] or remote[3], typed) + hashes
    if (local := _PATH.fullmatch(line)) and local[1].endswith(ARCHIVES):
        return _local_archive(folder / user_path(local[1]), local[2]) + _marker(local[3], typed) + hashes
    if line.startswith((".", "/", "~")):
        raise BadInput(f"{typed!r} is a folder. {_LOCAL_PROJECT}")
    try:
        return str(Requirement(line)) + hashes
    except InvalidRequirement:
        hint = " Write == before a version." if re.search(r"\w ?= ?\d", line) else ""
        raise BadInput(f"{typed!r} is not a requirement that pip would take.{hint}") from None


def _with_a_usable_scheme(line: str) -> str:
    if other := re.search(r"(?:^|@ ?)(hg|svn|bzr)\+\w+:", line):
        raise BadInput(
            f"{line!r} needs {other[1]}, and dlstack fetches only with git. Check it out, and list its folder."
        )
    # The large hosts have closed the unencrypted git://.
    return re.sub(r"git\+(\w+@[\w.-]+):(?!\d+/)", r"git+ssh://\1/", re.sub(r"(git\+)?\bgit://", "git+https://", line))


def _local_archive(path: Path, extras: str | None) -> str:
    if not path.is_file():
        raise BadInput(f"There is no package at {path}.")
    name = re.split(r"-\d", path.name)[0]
    return f"{name}{extras.replace(' ', '')} @ {path.resolve().as_uri()}" if extras else path.resolve().as_uri()


def _marker(marker: str | None, typed: str) -> str:
    wanted = as_requirement(f"any ; {marker}") if marker else None
    if marker and not wanted:
        raise BadInput(f"{typed!r} has a marker that pip would not take.")
    return f" ; {wanted.marker}" if wanted else ""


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


def likely_name(line: str) -> str:
    """Return the name of a parsed line's package. For a bare URL that is a guess, and for an option it is empty."""
    if wanted := as_requirement(line) or wheel_requirement(line):
        return wanted.name
    if line.startswith("-") or "://" not in line:
        return ""
    egg = re.search(r"[#&]egg=([\w.-]+)", line)
    last = unquote(urlsplit(line.split()[0]).path).partition("@")[0].rstrip("/").rpartition("/")[2]
    return canonicalize_name(egg[1] if egg else re.split(r"-\d|\.git$", last)[0])


def pinned_version(wanted: Requirement) -> str | None:
    """Return the one version or series that a requirement allows."""
    clauses = list(wanted.specifier)
    is_pin = len(clauses) == 1 and clauses[0].operator in ("==", "===") and clauses[0].version[:1].isdigit()
    return clauses[0].version.removesuffix(".*") if is_pin else None
