"""Reads from the package indexes which releases a package has, since when, and for which Pythons."""

from __future__ import annotations

import gzip
import json
import re
import urllib.error
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from os.path import expandvars
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit
from urllib.request import Request

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from ...module_utils.common.commands import Shell
from ...module_utils.common.scratch import scratch_folder
from ..model.errors import Unavailable
from ..model.versions import numbers
from ..userfiles.text import decode
from .logins import opener_for
from .pages import UNREADABLE, links_in
from .tools import ControllerTools

_HEADERS = {"Accept": "application/vnd.pypi.simple.v1+json, text/html;q=0.1", "Accept-Encoding": "gzip"}
_WHEEL = re.compile(r"[^-]+-([^-]+)(?:-\d[^-]*)?-([^-]+)-([^-]+)-([^-]+)\.whl")
_SOURCE = re.compile(r".+?-(\d[^-]*(?:-\d+)?)\.(?:tar\.gz|zip|tgz|tar\.bz2)")
_OLD_GLIBCS = {"manylinux1": 5, "manylinux2010": 12, "manylinux2014": 17}
_AT_ONCE = 8


@dataclass
class Release:
    """Its files that serve the hosts. Each has the time of its upload, which is empty where the index tells none."""

    version: Version
    requires_python: str = ""
    is_yanked: bool = True
    source: str | None = None
    wheels: list[tuple[str, str, str]] = field(default_factory=list)  # each with its Python and ABI tags

    def wheel_since(self, python: str) -> str | None:
        """Return when it got its first wheel for this Python, or None if it has none."""
        fitting = [time for pythons, abi, time in self.wheels if _serves(pythons, abi, python)]
        return min(fitting) if fitting and _allows(self.requires_python, python) else None

    def usable_since(self, python: str) -> str | None:
        times = [self.wheel_since(python), self.source if _allows(self.requires_python, python) else None]
        return min((time for time in times if time is not None), default=None)


class IndexPages:
    def __init__(self, options: Sequence[str], glibc: str, tools: ControllerTools) -> None:
        """`options`: the lines of the request that name other indexes."""
        self.glibc, self.tools = glibc, tools
        self._options = [line.split(" ", 1) for line in options if re.match("--(extra-)?index-url ", line)]
        self.has_other_sources = any(line.startswith("--find-links") for line in options)
        self.uv_options = [f"{option}={url}" for option, url in self._options]
        self._releases: dict[str, list[Release] | None] = {}

    def releases(self, name: str) -> list[Release] | None:
        """Return them, the oldest first, or None if an index did not answer."""
        self.fetch([name])
        return self._releases[name]

    def fetch(self, names: Iterable[str]) -> None:
        missing = [name for name in dict.fromkeys(names) if name not in self._releases]
        if missing and self._addresses:
            with ThreadPoolExecutor(_AT_ONCE) as pool:
                self._releases.update(zip(missing, pool.map(self._read, missing), strict=True))

    @cached_property
    def tells_dates(self) -> bool:
        """Tell whether the main index does. If it does not answer, uv will say why."""
        files = _files(self._addresses[0], "wheel", self.tools)
        return not files or any(file.get("upload-time") for file in files)

    @cached_property
    def _addresses(self) -> list[str]:
        """Return the main index, and then the others."""
        network = self.tools.network
        main = network.index or next((url for option, url in self._options if option == "--index-url"), None)
        others = [*network.extra_indexes, *(url for _, url in self._options if url != main)]
        return [expandvars(url).rstrip("/") for url in (main or _uvs_own_index(self.tools), *others)]

    def _read(self, name: str) -> list[Release] | None:
        pages = [_files(address, name, self.tools) for address in self._addresses]
        if any(page is None for page in pages):
            return None
        found: dict[Version, Release] = {}
        for file in (file for page in pages for file in page or ()):
            self._add(file, found)
        return [found[version] for version in sorted(found)]

    def _add(self, file: Mapping[str, Any], found: dict[Version, Release]) -> None:
        wheel, source = _WHEEL.fullmatch(file["filename"]), _SOURCE.fullmatch(file["filename"])
        named = wheel or source
        if not named or (wheel and not any(self._platforms(wheel[4]))):
            return
        try:
            version = Version(named[1])
        except InvalidVersion:
            return
        release, time = found.setdefault(version, Release(version)), file.get("upload-time") or ""
        release.requires_python = file.get("requires-python") or release.requires_python
        release.is_yanked = release.is_yanked and bool(file.get("yanked"))
        if wheel:
            release.wheels.append((wheel[2], wheel[3], time))
        else:
            release.source = release.source or time

    def _platforms(self, tags: str) -> Iterator[bool]:
        for tag in tags.split("."):
            system = tag.removesuffix(f"_{self.tools.platform.machine}")
            minor = int(system[12:]) if re.fullmatch(r"manylinux_2_\d+", system) else _OLD_GLIBCS.get(system)
            yield tag == "any" or (system != tag and (minor or 0) <= numbers(self.glibc)[1] and "musl" not in tag)


class PublicFile(NamedTuple):
    url: str
    sha256: str


def public_files(names: Sequence[str], options: Sequence[str], tools: ControllerTools) -> dict[str, list[PublicFile]]:
    """Return each package's files on uv's own index, whatever mirror is set, and on the indexes in `options`."""
    others = [line.split(" ", 1)[1] for line in options if line.startswith("--extra-index-url ")]
    found: dict[str, list[PublicFile]] = {name: [] for name in names}

    def read(index: str, name: str) -> None:
        files = _files(index.rstrip("/"), name, tools)
        # PyTorch's storage answers 403 for a package that it lacks.
        if files is None and index not in others:
            raise Unavailable(f"{index} does not answer.")
        hashed = (file for file in files or () if "sha256" in file.get("hashes", {}))
        found[name] += [PublicFile(urldefrag(file["url"]).url, file["hashes"]["sha256"]) for file in hashed]

    for index in (*others, _uvs_own_index(tools)) if names else ():
        read(index, names[0])  # Alone, so that an index which is out of reach is waited for once.
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            list(pool.map(partial(read, index), names[1:]))
    return found


def _files(index: str, name: str, tools: ControllerTools) -> list[Mapping[str, Any]] | None:
    """Return a package's files in PEP 691's form, with whole addresses, or None if the index does not answer."""
    parts = urlsplit(f"{index}/{name}/")
    page = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl() + "index.html" * (parts.scheme == "file")
    try:
        with opener_for(parts.geturl(), tools).open(Request(page, headers=_HEADERS), timeout=30) as reply:
            body = gzip.decompress(reply.read()) if reply.headers["Content-Encoding"] == "gzip" else reply.read()
            if "json" in reply.headers.get("Content-Type", ""):
                return [_with_whole_address(file, page) for file in json.loads(body)["files"]]
    except (*UNREADABLE, ValueError, KeyError) as error:
        is_absent = parts.scheme == "file" or (isinstance(error, urllib.error.HTTPError) and error.code == 404)
        return [] if is_absent else None
    return [_linked_file(link) for link in links_in(decode(body), page)]


def _with_whole_address(file: Mapping[str, Any], page: str) -> Mapping[str, Any]:
    # A page may list tens of thousands, and urljoin is slow.
    return file if "://" in file.get("url", "://") else {**file, "url": urljoin(page, file["url"])}


def _linked_file(link: str) -> Mapping[str, Any]:
    parts = urlsplit(link)
    algorithm, _, digest = parts.fragment.partition("=")
    return {"filename": unquote(parts.path.rpartition("/")[2]), "url": link, "hashes": {algorithm: digest}}


def _uvs_own_index(tools: ControllerTools) -> str:
    with scratch_folder() as work:
        (work / "nothing.in").touch()
        command = [
            tools.uv,
            "pip",
            "compile",
            "nothing.in",
            "--emit-index-url",
            "--no-header",
            "--python",
            tools.python,
        ]
        shell = Shell({name: value for name, value in tools.shell.env.items() if name != "UV_DEFAULT_INDEX"})
        return shell.run(command, cwd=work).partition("--index-url ")[2].split()[0]


@cache
def _serves(pythons: str, abi: str, python: str) -> bool:
    own, minor = f"cp{python.replace('.', '')}", numbers(python)[1]
    for tag in pythons.split("."):
        is_not_later = tag[2:3] == "3" and tag[:2] in ("py", "cp") and int(re.sub(r"\D.*", "", tag[3:]) or 0) <= minor
        if (tag == own and not abi.endswith("t")) or (is_not_later and (abi == "abi3" or tag[:2] == "py")):
            return True
    return False


@cache
def _allows(requires_python: str, python: str) -> bool:
    """Like uv, it heeds only lower bounds."""
    try:
        clauses = [clause for clause in SpecifierSet(requires_python) if clause.operator[0] != "<"]
    except InvalidSpecifier:
        return True
    return all(clause.contains(f"{python}.99") for clause in clauses)
