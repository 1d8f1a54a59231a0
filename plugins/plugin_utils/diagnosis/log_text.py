"""Turns a log, however it was captured, into plain text, a piece at a time."""

from __future__ import annotations

import codecs
import html
import re
from collections.abc import Iterable, Iterator
from typing import IO

BLOCK = 256 * 1024
_CONTROL = re.compile(
    r"(?:\x1b|\\u001b|\\x1b|\\033|\^\[|[\u2190\u241b\ufffd])\[[0-9;?]{0,30}[A-Za-z]"
    r"|\x1b\][^\x07\x1b\n]{0,300}(?:\x07|\x1b\\)|\x1b\([A-Z]|\[[0-9]{1,2}(?:;[0-9]{1,3}){0,5}m"
)
_ESCAPED_BREAK = re.compile(r"\\(?:\\*r\\+n|\\{0,7}n(?![a-z]))")
_ENTITY = re.compile(r"&(?:quot|lt|gt|amp|nbsp|#39|#x27);")
_PLAINER = {
    **dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\t\u00a0\u202f\u3000\u2502\u2503", " "),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\0\ufeff\u200b\u00ad", ""),
}
# What loggers put before every line would stand in the middle of a message that spans lines.
_PREFIX = re.compile(
    r"""\n(?:
      [ ]*\d+[ ]+(?:raise[ ]|assert[ ]|f?["']).*                    # source that a notebook quotes, and never ran
    | (?:[ ]*(?:
        \d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-]\d\d:?\d\d)?:?(?:[ ]std(?:out|err)[ ][FP])?
      | (?:[A-Z][a-z]{2}[ ]+\d+[ ]\d\d:\d\d:\d\d[ ])?[\w.-]+[ ](?:kernel|[\w.-]+\[\d+\]):          # syslog
      | \d\d:\d\d:\d\d[\d.,]*
      | \[(?!\d{3}\])(?:[ \d.:,TZ/+-]+|\w{3}[ ]\w{3}[ \d:]+|rank\d+|pod/\S+)\]:?
      | \#\d+[ ]\d+\.\d+                                            # BuildKit
      | [\w.-]+[-_]\d+[ ]+\|                                        # Compose
      | \(\w+[ ]pid=\d+\)
      | kernel: | NVRM: | >(?=[ \n]) | E(?=[ ]{3})
    ))+)""",
    re.VERBOSE,
)


def decoded(file: IO[bytes]) -> Iterator[str]:
    """A file's text, in blocks."""
    block = file.read(BLOCK)
    decoder = codecs.getincrementaldecoder(_encoding(block))(errors="replace")
    while block:
        yield decoder.decode(block)
        block = file.read(BLOCK)


def cleaned(blocks: Iterable[str]) -> Iterator[str]:
    """Blocks of any size as plain text, cut between lines where there are any."""
    rest = "\n"
    for block in blocks:
        rest += block
        cut = rest.rfind("\n")
        if len(rest) - cut > BLOCK:
            cut = len(rest)
        yield _plain(rest[:cut])
        rest = rest[cut:]
    yield _plain(rest + "\n")


def _plain(text: str) -> str:
    text = _ESCAPED_BREAK.sub("\n", _CONTROL.sub("", text.replace("\r\n", "\n")))
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    for character, plainer in _PLAINER.items():
        text = text.replace(character, plainer)
    return _PREFIX.sub("\n", text)


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows in the zero half of every ASCII character.
    even, odd = start[:4096:2].count(0), start[1:4096:2].count(0)
    if abs(even - odd) > len(start[:4096]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252" if b"\xe2\x80" not in start and b"\xe2\x94" not in start else "utf-8"
    return "utf-8"
