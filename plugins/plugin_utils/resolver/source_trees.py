"""Fetches a package's source on the controller, from an index, an archive's URL or git. It runs none of it."""

from __future__ import annotations

import datetime
import os
import re
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from ...module_utils.common.commands import StepFailed
from ...module_utils.common.download import fetch
from ..inputs.source_needs import DESCRIBING_FILE, SourceTree
from ..userfiles.text import decode
from .logins import opener_for
from .tools import ControllerTools

_LARGEST_READ = 1_000_000


class Source(NamedTuple):
    path: Path  # an archive, or a checkout
    date: str | None = None  # of the upload or the commit
    pinned_url: str | None = None  # for git, with the commit in place of a branch


def from_index(
    name: str, version: str, python: str, options: Sequence[str], tools: ControllerTools, work: Path
) -> Source:
    """Download a release's source archive. uv finds it, and is told its metadata so that it builds nothing."""
    folder = Path(tempfile.mkdtemp(dir=work))
    (folder / "wanted.in").write_text("\n".join([*options, f"{name}=={version}"]), encoding="utf-8")
    (folder / "uv.toml").write_text(f'[[dependency-metadata]]\nname = "{name}"\n', encoding="utf-8")
    command = [tools.uv, "pip", "compile", "wanted.in", "--no-deps", f"--no-binary={name}", "--config-file=uv.toml"]
    command += ["--python", tools.python, "--python-version", python, "--output-file=pylock.toml", "--quiet"]
    tools.shell.run(command, cwd=folder)
    sdist = tomllib.loads((folder / "pylock.toml").read_text(encoding="utf-8"))["packages"][0]["sdist"]
    url = sdist.get("url") or (folder / sdist["path"]).resolve().as_uri()
    file = _download(url, sdist.get("hashes", {}).get("sha256"), folder, tools)
    return Source(file, str(sdist["upload-time"])[:10] if "upload-time" in sdist else None)


def from_url(url: str, tools: ControllerTools, work: Path, whole: bool = False) -> Source:
    """Fetch what a requirement's URL names. `whole`: with the submodules that a build would need."""
    folder = Path(tempfile.mkdtemp(dir=work))
    address, _, fragment = url.partition("#")
    if not address.startswith("git+"):
        return Source(_download(address, None, folder, tools))
    parts = urlsplit(address.removeprefix("git+"))
    path, _, revision = parts.path.partition("@")
    repository = parts._replace(path=path).geturl()

    def git(*arguments: str) -> str:
        return tools.shell.run(["git", *arguments], cwd=folder, GIT_TERMINAL_PROMPT="0")

    git("init", "--quiet")
    git("remote", "add", "--", "origin", os.path.expandvars(repository))
    try:
        git("fetch", "--quiet", "--depth=1", "--", "origin", unquote(revision) or "HEAD")
        git("checkout", "--quiet", "FETCH_HEAD")
    except StepFailed:
        if not re.fullmatch("[0-9a-f]+", revision):
            raise
        git("fetch", "--quiet", "--tags", "origin")  # No server is asked for a short commit, and not all for a long.
        git("checkout", "--quiet", revision)
    if whole:
        git("submodule", "--quiet", "update", "--init", "--recursive")
    commit, date = git("log", "-1", "--format=%H %ci").split()[:2]
    return Source(folder, date, f"git+{repository}@{commit}" + (f"#{fragment}" if fragment else ""))


def subdirectory_of(url: str) -> str:
    return parse_qs(url.partition("#")[2]).get("subdirectory", [""])[0].strip("/")


def read_tree(source: Source, subdirectory: str = "") -> SourceTree:
    path = source.path
    if path.is_dir():
        files = (file for file in path.rglob("*") if file.is_file() and not file.is_symlink())
        return _tree(
            ((str(file.relative_to(path)), file.stat().st_size, file.read_bytes) for file in files),
            subdirectory,
            source.date,
        )
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as zipped:
                members = [(info.filename, info.file_size, partial(zipped.read, info)) for info in zipped.infolist()]
                return _tree(_without_top_folder(members), subdirectory, source.date)
        with tarfile.open(path) as tar:
            infos = [info for info in tar if info.isfile()]
            members = [(info.name, info.size, partial(_extracted, tar, info)) for info in infos]
            newest = datetime.date.fromtimestamp(max((info.mtime for info in infos), default=0)).isoformat()
            return _tree(_without_top_folder(members), subdirectory, source.date or newest)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, OSError) as error:
        raise StepFailed(f"{path.name} cannot be read: {error}") from None


_Member = tuple[str, int, Callable[[], bytes]]  # a file's path, its size, and the function that reads it


def _tree(members: Iterable[_Member], subdirectory: str, date: str | None) -> SourceTree:
    texts, suffixes = {}, set()
    start = f"{subdirectory}/" if subdirectory else ""
    for path, size, read in members:
        name = path.removeprefix(start)
        if path.startswith(start):
            suffixes.add(Path(name).suffix)
            if DESCRIBING_FILE.fullmatch(name) and size < _LARGEST_READ:
                texts[name] = decode(read())
    return SourceTree(texts, frozenset(suffixes), date)


def _without_top_folder(members: Sequence[_Member]) -> list[_Member]:
    paths = [path.removeprefix("./") for path, _, _ in members]
    has_one = len({path.partition("/")[0] for path in paths}) == 1
    return [
        (path.partition("/")[2] if has_one else path, size, read)
        for path, (_, size, read) in zip(paths, members, strict=True)
    ]


def _extracted(tar: tarfile.TarFile, info: tarfile.TarInfo) -> bytes:
    file = tar.extractfile(info)
    return file.read() if file else b""


def _download(url: str, sha256: str | None, folder: Path, tools: ControllerTools) -> Path:
    plain = re.sub(r"://[^/]*@", "://", url, count=1)
    return fetch(plain, sha256, folder / "download", opener_for(os.path.expandvars(url), tools))
