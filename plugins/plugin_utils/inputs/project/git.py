"""Asks git about a project: its date, its submodules, and a clone of it."""

from __future__ import annotations

import atexit
import datetime
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ....module_utils.common.commands import last_lines, redacted
from ...model.errors import BadInput, DlstackError
from ..requirements import check_url

_ADDRESS = re.compile(r"(?:git\+)?((?:https?|ssh|git|file)://[^/]*/|[\w.-]+@[\w.-]+:)([^@#]+)(?:[@#](\w[\w./-]*))?")
# A repository's own settings may name programs for these.
_GIT = ("git", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "-c", "protocol.ext.allow=never")
_MOST_COMMITS = 400
_SILENCE = datetime.timedelta(365)


class Address(NamedTuple):
    url: str
    revision: str | None

    @property
    def name(self) -> str:
        return re.split(r"[/:]", self.url.rstrip("/").removesuffix(".git").rstrip("/"))[-1]


def as_address(typed: str) -> Address | None:
    found = _ADDRESS.fullmatch(typed)
    if found:
        check_url(typed)
    return Address(found[1] + found[2], found[3]) if found else None


@cache
def clone(address: Address, folder: Path, keep: bool) -> Path:
    """Return a clone: the one at `folder` or else a new one, which is put there only with `keep`."""
    if os.path.lexists(folder):
        origin = _answer(folder, "config", "--local", "remote.origin.url") if (folder / ".git").exists() else None
        if _same(origin or "") != _same(address.url):
            raise BadInput(f"{folder} is in the way, as it is no clone of {address.url}. Run this in another folder.")
        if address.revision and commit_of(folder) != _answer(folder, "rev-parse", f"{address.revision}^{{commit}}"):
            raise BadInput(
                f"{folder} is not at {address.revision}. Check that out there, or run this in another folder."
            )
        return folder
    scratch = Path(tempfile.mkdtemp(prefix=".dlstack-clone-", dir=folder.parent if keep else None))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    new = scratch / folder.name
    try:
        _must(scratch, address, "clone", "--quiet", "--", address.url, new.name)
        if address.revision:
            _must(new, address, "checkout", "--quiet", address.revision, "--")
        _run(new, "submodule", "--quiet", "update", "--init", "--recursive")  # One that stays empty is named later.
        return new.rename(folder) if keep else new
    finally:
        if keep:
            shutil.rmtree(scratch, ignore_errors=True)


def commit_of(root: Path) -> str | None:
    return _answer(root, "rev-parse", "HEAD")


def is_shallow(root: Path) -> bool:
    return _answer(root, "rev-parse", "--is-shallow-repository") == "true"


def last_worked_on(root: Path, lists: Sequence[str]) -> str | None:
    """Return the day of the last commit to the code or the lists. Bots do not count, nor do a few late touches."""
    paths = [":(glob)**/*.py", *(f":(literal){path}" for path in lists)]
    log = _answer(root, "log", f"-{_MOST_COMMITS}", "--no-merges", "--format=%ai %ci %an", "--", *paths) or ""
    commits = [line.split(" ", 6) for line in log.splitlines()]
    by_people = [commit for commit in commits if not commit[-1].endswith("[bot]")] or commits
    days = sorted((datetime.date.fromisoformat(min(commit[0], commit[3])) for commit in by_people), reverse=True)
    stragglers = range(len(days) // 10, 0, -1)
    last = next((count for count in stragglers if days[count - 1] - days[count] > _SILENCE), 0)
    return days[last].isoformat() if days else None


def empty_submodules(root: Path) -> list[str]:
    """Return those that git has a commit for, and that were not fetched. Without git's own record, any empty one."""
    if not (root / ".gitmodules").is_file():
        return []
    declared = re.findall(r"^\s*path *= *(.*\S)", (root / ".gitmodules").read_text(errors="replace"), re.MULTILINE)
    return [path for path in declared if (root / path).is_dir() and not any((root / path).iterdir())]


def tracked_files(root: Path) -> list[str] | None:
    """Return all files but those that git ignores, or None outside a repository."""
    own = _answer(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if not own:
        return None
    paths = list(dict.fromkeys(path.rstrip("/") for path in own.split("\0") if path))
    inner = [path for path in paths if os.path.lexists(root / path / ".git") and not (root / path).is_symlink()]
    return [*paths, *(f"{folder}/{path}" for folder in inner for path in tracked_files(root / folder) or ())]


def _same(url: str) -> str:
    return (
        re.sub(r"^\w+://|^[\w.-]+@|(\.git)?/*$", "", re.sub(r"^\w+://([\w.-]+@)?", "", url)).replace(":", "/").lower()
    )


def _must(folder: Path, address: Address, *arguments: str) -> None:
    done = _run(folder, *arguments)
    if not done:
        raise DlstackError(f"{address.url} needs git, which is not installed.")
    if done.returncode:
        raise DlstackError(redacted(f"git could not get {address.url}:\n{last_lines(done.stderr)}"))


def _answer(root: Path, *arguments: str) -> str | None:
    done = _run(root, *arguments, GIT_NO_LAZY_FETCH="1")
    return done.stdout.rstrip("\n") if done and not done.returncode else None


def _run(folder: Path, *arguments: str, **settings: str) -> subprocess.CompletedProcess[str] | None:
    if not shutil.which("git"):
        return None
    env = {**os.environ, "GIT_TERMINAL_PROMPT": "0", **settings}
    return subprocess.run(
        [*_GIT, *arguments],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
