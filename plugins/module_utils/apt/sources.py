"""Writes and edits the entries of apt's source lists."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Iterator, Optional

from ..facts import apt_sources


@dataclass(frozen=True)
class Entry:
    kind: str  # deb or deb-src
    url: str
    suite: str
    components: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()  # names in lower case

    @property
    def signed_by(self) -> str:
        return dict(self.options).get("signed-by", "")

    @property
    def place(self) -> str:
        return place_of(self.url)

    def with_option(self, name: str, value: str) -> Entry:
        return replace(self, options=tuple({**dict(self.options), name: value}.items()))

    def text(self, deb822: bool = False) -> str:
        """Return the entry as a line, or as a stanza with the blank line that ends it."""
        return self._stanza() if deb822 else self._line()

    def _line(self) -> str:
        words = [self.kind]
        if self.options:
            words.append("[" + " ".join(f"{name}={value}" for name, value in self.options) + "]")
        return " ".join([*words, self.url, self.suite, *self.components]) + "\n"

    def _stanza(self) -> str:
        fields = [("Types", self.kind), ("URIs", self.url), ("Suites", self.suite)]
        fields.append(("Components", " ".join(self.components)))
        fields += [(name.title(), value) for name, value in self.options]
        return "".join(f"{name}: {value}\n" for name, value in fields if value) + "\n"


Change = Callable[[Entry], Optional[Entry]]


def place_of(url: str) -> str:
    """Return a repository's address without its scheme, credentials and spare slashes, so that two can be compared."""
    url = url.replace("$(ARCH)", "amd64")  # as apt does, and as NVIDIA's list for the container toolkit needs
    return re.sub(r"/+", "/", re.sub(r"^[\w+]+:/*(?:[^/@]*@)?", "", url)).strip("/")


def list_files(folder: Path) -> list[Path]:
    return [Path(path) for path in apt_sources.list_files(str(folder))]


def entries(path: Path) -> list[Entry]:
    return [entry for _, found in _blocks(path) for entry in found]


def rewritten(path: Path, change: Change, why: str) -> str | None:
    """Return a list's text with `change` applied to each entry, or None if it changes none.

    An entry for which `change` returns None is dropped. The old text stays as a comment, below `why`.
    """
    deb822 = apt_sources.is_deb822(str(path))
    parts, changed = [], False
    for text, before in _blocks(path):
        after = [entry for entry in map(change, before) if entry]
        if after == before:
            parts.append(text)
            continue
        changed = True
        parts += [f"# {line}\n" for line in [f"dlstack: {why}", *text.strip().splitlines()]]
        if deb822:
            parts.append("\n")
        parts += [entry.text(deb822) for entry in after]
    return "".join(parts) if changed else None


def _blocks(path: Path) -> Iterator[tuple[str, list[Entry]]]:
    # Bytes that are not UTF-8 must be written back as they were.
    text = path.read_text(encoding="utf-8", errors="surrogateescape")
    for block in apt_sources.blocks(text, apt_sources.is_deb822(str(path))):
        yield block.text, [Entry(*source) for source in block.sources]
