"""Reads apt's source lists, in the one-line and in the deb822 format."""

import os
import re
from collections import namedtuple

from .files import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator, List

# `options` are pairs of a name in lower case and a value.
Source = namedtuple("Source", "kind url suite components options")
# A line of a .list file, or a stanza of a .sources file with the blank lines after it. Lines are numbered from 1, and
# `last_line` is the last that is not blank.
Block = namedtuple("Block", "text first_line last_line sources")

MAIN_FIELDS = ("types", "uris", "suites", "components")
_LINE = re.compile(r"\s*(deb|deb-src)\s+(?:\[([^\]]*)\]\s*)?(cdrom:\[.*\]\S*|[^\s:]+:\S+)\s+(\S+)(.*)")
_FIELD = re.compile(r"^([\w-]+):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_DISABLED = ("no", "false", "without", "off", "disable", "0")


def list_files(folder):
    # type: (str) -> List[str]
    """Return the source lists that apt reads from its folder, which is usually /etc/apt."""
    parts = sorted(find(folder, "sources.list.d/*.list", "sources.list.d/*.sources"))
    # apt passes over a file that has any other character in its name.
    named_well = [path for path in parts if re.fullmatch(r"[\w.:-]+", os.path.basename(path), re.ASCII)]
    return [path for path in [os.path.join(folder, "sources.list"), *named_well] if os.path.isfile(path)]


def is_deb822(path):
    # type: (str) -> bool
    return path.endswith(".sources")


def blocks(text, deb822):
    # type: (str, bool) -> Iterator[Block]
    """Split a list into blocks, which together are its whole text."""
    number = 1
    for block in re.findall(r"(?:.+\n?)+\n*|\n+" if deb822 else r".*\n|.+", text):
        sources = _stanza_sources(block) if deb822 else _line_sources(block)
        yield Block(block, number, number + block.rstrip().count("\n"), sources)
        number += block.count("\n")


def _line_sources(line):
    # type: (str) -> List[Source]
    match = _LINE.match(line.partition("#")[0])
    if not match:
        return []
    kind, settings, url, suite, components = match.groups("")
    options = tuple((name.lower(), value) for name, value in re.findall(r"(\S+?)=(\S+)", settings))
    return [Source(kind, url, suite, tuple(components.split()), options)]


def _stanza_sources(stanza):
    # type: (str) -> List[Source]
    uncommented = re.sub(r"^#.*\n?", "", stanza, flags=re.MULTILINE)
    pairs = [(name.lower(), value.lstrip(" \t").rstrip()) for name, value in _FIELD.findall(uncommented)]
    fields = dict(pairs)
    if fields.get("enabled", "yes").lower() in _DISABLED:
        return []
    kinds, urls, suites, components = (fields.get(name, "").split() for name in MAIN_FIELDS)
    options = tuple(pair for pair in pairs if pair[0] not in (*MAIN_FIELDS, "enabled"))
    return [Source(kind, url, suite, tuple(components), options) for kind in kinds for url in urls for suite in suites]
