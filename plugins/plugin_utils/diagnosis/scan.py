"""Finds the first place of each known message in a log of any length, in bounded memory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .knowledge import knowledge
from .log_text import BLOCK, cleaned
from .messages import Message, folded

MARGIN = 4096  # longer than any message
HEAD = 64 * 1024
_REACH = 240  # how much of its line is quoted on each side of a message
_END = 16 * 1024  # how much of each end of the log is kept to guess from
_MAX_ERROR_LINES = 300
_BLANK = "\0"  # stands in for each character of a harmless message


@dataclass(frozen=True)
class Hit:
    """The place of a message in a log."""

    position: int
    evidence: str
    surroundings: str


@dataclass
class Scan:
    head: str = ""
    hits: dict[Message, Hit] = field(default_factory=dict)
    # To guess from, less the lines known as harmless: the log's two ends, and the distinct errors between them.
    opening: str = ""
    error_lines: dict[str, str] = field(default_factory=dict)
    ending: str = ""

    def excerpt(self) -> str:
        """Return the parts of the log that guesses are made from."""
        return "\n".join([self.opening, *self.error_lines.values(), self.ending])


class _Window(NamedTuple):
    text: str
    offset: int  # in the whole log
    # A match counts if it begins between these two. The rest of the text is only context.
    start: int
    end: int


def scan(blocks: Iterable[str]) -> Scan:
    known, found = knowledge(), Scan()
    for window in _windows(cleaned(blocks)):
        found.head = found.head or window.text[:HEAD]
        likely = known.sieve.sift(window.text)
        searched = folded(window.text)
        for message in (message for message in known.harmless if message in likely):
            _record_hit(found, message, searched, window)
            # Blanked out, so that "cannot open shared object" in a warning is not taken for a fault.
            searched = message.pattern.sub(_blanked, searched)
        for message in likely.difference(known.harmless):
            _record_hit(found, message, searched, window)
        _keep_for_guesses(found, searched, window.text)
    return found


def _keep_for_guesses(found: Scan, searched: str, text: str) -> None:
    """Update the two ends and the error lines. `searched` is `text` folded, with the harmless messages blanked."""
    if not found.opening:
        found.opening = _not_blanked(text[:_END], searched[:_END])
        if len(text) <= _END:
            return
    found.ending = _not_blanked(text[-_END:], searched[-_END:])
    if _reports_error(searched):
        # Lines that differ only in their numbers count once.
        wordings = searched.encode().translate(None, b"0123456789").decode().split("\n")
        for wording, line in dict(zip(wordings, text.split("\n"), strict=True)).items():
            if _reports_error(wording) and _BLANK not in wording:
                found.error_lines[wording[:_REACH]] = line[: 2 * _REACH]
        found.error_lines = dict(list(found.error_lines.items())[-_MAX_ERROR_LINES:])


def _reports_error(searched: str) -> bool:
    return "error" in searched or "fail" in searched or "fatal" in searched


def _not_blanked(text: str, searched: str) -> str:
    pairs = zip(text.split("\n"), searched.split("\n"), strict=True)
    return "\n".join(line for line, seen in pairs if _BLANK not in seen)


def printable(text: str) -> str:
    return "".join(c for c in text if c.isprintable() or c == "\n")


def _blanked(match: re.Match[str]) -> str:
    length = len(match[0].rstrip())
    return re.sub(".", _BLANK, match[0][:length]) + match[0][length:]


def _record_hit(found: Scan, message: Message, searched: str, window: _Window) -> None:
    """Record the first place of a message in a window, unless an earlier window had it."""
    if message in found.hits:
        return
    match = message.pattern.search(searched, window.start)
    if match and match.start() < window.end:
        text, first, last = window.text, match.start(), match.start() + len(match[0].rstrip())
        lines = text[max(first - _REACH, 0) : first].rpartition("\n")[2] + text[first:last]
        lines += text[last : last + _REACH].partition("\n")[0]
        evidence = "\n".join(line.strip() for line in lines.splitlines() if line.strip())
        surroundings = text[max(first - MARGIN, 0) : last + MARGIN]
        found.hits[message] = Hit(window.offset + first, printable(evidence), surroundings)


def _windows(blocks: Iterable[str]) -> Iterator[_Window]:
    """Yield windows that overlap, so that no message is cut in two."""
    text, offset, start = "", 0, 0
    for block in blocks:
        text += block
        if len(text) >= BLOCK:
            yield _Window(text, offset, start, len(text) - MARGIN)
            offset, text, start = offset + len(text) - 2 * MARGIN, text[-2 * MARGIN :], MARGIN
    yield _Window(text, offset, start, len(text))
