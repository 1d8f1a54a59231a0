"""Finds the first place of each known message in a log of any length, in bounded memory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .knowledge import knowledge
from .log_text import BLOCK, cleaned
from .messages import Message, folded

MARGIN = 4096  # longer than any message
HEAD = 64 * 1024
_REACH = 240
_END = 16 * 1024
_ALARMS = 300


@dataclass(frozen=True)
class Hit:
    position: int
    evidence: str
    surroundings: str


@dataclass
class Scan:
    head: str = ""
    hits: dict[Message, Hit] = field(default_factory=dict)
    # To guess from, less the lines known as harmless: the log's two ends, and the distinct errors between them.
    opening: str = ""
    alarms: dict[str, str] = field(default_factory=dict)
    ending: str = ""

    def excerpt(self) -> str:
        return "\n".join([self.opening, *self.alarms.values(), self.ending])


def scan(blocks: Iterable[str]) -> Scan:
    known, found = knowledge(), Scan()
    for offset, text, start, end in _windows(cleaned(blocks)):
        found.head = found.head or text[:HEAD]
        likely = known.sieve.sift(text)
        searched = folded(text)
        for message in (message for message in known.harmless if message in likely):
            _note(found, message, searched, text, offset, start, end)
            # Blanked out, so that "cannot open shared object" in a warning is not taken for a fault.
            searched = message.pattern.sub(_blanked, searched)
        for message in likely.difference(known.harmless):
            _note(found, message, searched, text, offset, start, end)
        _keep(found, searched, text)
    return found


def _keep(found: Scan, searched: str, text: str) -> None:
    if not found.opening:
        found.opening = _not_blanked(text[:_END], searched[:_END])
        if len(text) <= _END:
            return
    found.ending = _not_blanked(text[-_END:], searched[-_END:])
    if _alarming(searched):
        wordings = searched.encode().translate(None, b"0123456789").decode().split("\n")
        for wording, line in dict(zip(wordings, text.split("\n"), strict=True)).items():
            if _alarming(wording) and "\0" not in wording:
                found.alarms[wording[:_REACH]] = line[: 2 * _REACH]
        found.alarms = dict(list(found.alarms.items())[-_ALARMS:])


def _alarming(searched: str) -> bool:
    return "error" in searched or "fail" in searched or "fatal" in searched


def _not_blanked(text: str, searched: str) -> str:
    pairs = zip(text.split("\n"), searched.split("\n"), strict=True)
    return "\n".join(line for line, seen in pairs if "\0" not in seen)


def printable(text: str) -> str:
    return "".join(c for c in text if c.isprintable() or c == "\n")


def _blanked(match: re.Match[str]) -> str:
    length = len(match[0].rstrip())
    return re.sub(".", "\0", match[0][:length]) + match[0][length:]


def _note(found: Scan, message: Message, searched: str, text: str, offset: int, start: int, end: int) -> None:
    match = None if message in found.hits else message.pattern.search(searched, start)
    if match and match.start() < end:
        first, last = match.start(), match.start() + len(match[0].rstrip())
        lines = text[max(first - _REACH, 0) : first].rpartition("\n")[2] + text[first:last]
        lines += text[last : last + _REACH].partition("\n")[0]
        evidence = "\n".join(line.strip() for line in lines.splitlines() if line.strip())
        found.hits[message] = Hit(offset + first, printable(evidence), text[max(first - MARGIN, 0) : last + MARGIN])


def _windows(blocks: Iterable[str]) -> Iterator[tuple[int, str, int, int]]:
    """Overlapping texts, each with its offset and the part in which a match counts: the rest is only context."""
    text, offset, start = "", 0, 0
    for block in blocks:
        text += block
        if len(text) >= BLOCK:
            yield offset, text, start, len(text) - MARGIN
            offset, text, start = offset + len(text) - 2 * MARGIN, text[-2 * MARGIN :], MARGIN
    yield offset, text, start, len(text)
