"""Reads text files as people save them."""

from __future__ import annotations

import codecs
from pathlib import Path

from ..model.errors import BadInput

MAX_BYTES = 1024 * 1024


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{path} is larger than the limit of 1 MiB.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput(f"{path} is not text. Save it as UTF-8.")
    # Web pages and word processors leave no-break spaces; DOS editors leave an end-of-file mark.
    return "\n".join(text.replace("\u00a0", " ").rstrip("\x1a").splitlines())


def is_plain_utf8(path: Path, lenient: bool = False) -> bool:
    """Or a program, which is not to be read as text at all. `lenient`: any UTF-8 will do."""
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES)
    text, marks = raw.decode(errors="replace"), "\ufffd" if lenient else "\ufeff\ufffd\u00a0\x1a"
    return raw.startswith((b"#!", b"\x7fELF")) or not any(mark in text for mark in marks)
