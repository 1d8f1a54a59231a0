"""Turns the bytes of a user's file or log into text."""

from __future__ import annotations

import codecs
from pathlib import Path

from ..model.errors import BadInput, DlstackError
from .libraries import DECODER, load

MAX_BYTES = 1024 * 1024
# The encodings to choose from, each with the codec that reads it. Any bytes are valid Latin-1, so one always fits.
# As in a browser, it is read as Windows-1252, which adds punctuation where Latin-1 has control characters.
_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "utf_32": "utf-32", "latin_1": "cp1252"}


def decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    """Return a decoder for the bytes that begin with `start`, which must not end inside a character."""
    # With chunks of size 0 the library goes by the byte order mark and by validity, and weighs no letters.
    # Its statistics take short UTF-8, such as "# ©2020", for Windows-1252.
    matches = load("charset_normalizer", DECODER).from_bytes(
        start, cp_isolation=list(_CODECS), steps=1, chunk_size=0, preemptive_behaviour=False
    )
    return codecs.getincrementaldecoder(_CODECS[matches.best().encoding])(errors="replace")


def decode(raw: bytes) -> str:
    return decoder_for(raw).decode(raw, final=True)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    return _within(limit, raw, path)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Return a file's text, with Unix line ends and without the marks that editors leave."""
    return _as_text(read_bytes(path, limit), path)


def download_text(url: str) -> str:
    """Do the same for a file on the web."""
    import http.client
    import urllib.request

    name = f"The file at {url.partition('://')[2].partition('/')[0].rpartition('@')[2] or url}"
    try:
        with urllib.request.urlopen(url, timeout=30) as reply:
            return _as_text(_within(MAX_BYTES, reply.read(MAX_BYTES + 1), name), name)
    except (ValueError, http.client.InvalidURL):
        raise BadInput(f"{name} has an address that cannot be used. Download it, and give its path.") from None
    except (OSError, http.client.HTTPException) as error:
        raise DlstackError(f"{name} cannot be downloaded: {error}") from None


def _within(limit: int, raw: bytes, name: object) -> bytes:
    if len(raw) > limit:
        raise BadInput(f"{name} is larger than the limit of {limit // MAX_BYTES} MiB.")
    return raw


def _as_text(raw: bytes, name: object) -> str:
    text = decode(raw)
    if "\0" in text:
        raise BadInput(f"{name} is not text. Save it as UTF-8.")
    return "\n".join(without_stray_marks(text).splitlines())


def without_stray_marks(text: str) -> str:
    """Undo what nobody means: no-break spaces from web pages, DOS's end-of-file mark, and the BOMs of joined files."""
    return text.replace("\u00a0", " ").replace("\ufeff", "").rstrip("\x1a")
