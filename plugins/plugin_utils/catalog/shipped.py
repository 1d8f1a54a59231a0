"""Reads the YAML files that ship with dlstack. Every command starts with them, and they need no friendly errors."""

from __future__ import annotations

import contextlib
import marshal
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

KEPT = Path(__file__).with_name("__pycache__")
_NULLS = ("", "~", "null", "Null", "NULL")


def read_shipped(path: Path, stop_at: str | None = None) -> Any:
    """Return what `userfiles.read_yaml` would. The top-level key `stop_at`, and all that follows it, is left unread.

    What it has parsed is kept beside this module's bytecode, wherever Python may write that.
    """
    content, kept = path.read_bytes(), KEPT / ".".join([*path.parts[-3:], stop_at or "all", "marshal"])
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
        parsed_from, found = marshal.loads(kept.read_bytes())
        if parsed_from == content:
            return found
    found = _parsed(content, stop_at)
    if not sys.dont_write_bytecode:
        with contextlib.suppress(OSError):
            kept.parent.mkdir(exist_ok=True)
            (own := kept.with_suffix(f".{os.getpid()}")).write_bytes(marshal.dumps((content, found)))
            own.replace(kept)
    return found


def _parsed(content: bytes, stop_at: str | None) -> Any:
    """Build the values from the parser's events, which takes under half the time of a loader."""
    import yaml

    parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    take: Callable[[], Any] = parser(content).get_event
    anchors: dict[str | None, Any] = {}

    def value(event: Any) -> Any:
        kind = type(event)
        found: Any
        if kind is yaml.ScalarEvent:
            found = None if event.implicit[0] and event.value in _NULLS else event.value
        elif kind is yaml.AliasEvent:
            return anchors[event.anchor]
        elif kind is yaml.SequenceStartEvent:
            found = items(yaml.SequenceEndEvent)
        else:
            flat = items(yaml.MappingEndEvent)
            found = _merged(dict(zip(flat[::2], flat[1::2], strict=True)))
        anchors[event.anchor] = found
        return found

    def items(end: type) -> list[Any]:
        found = []
        while type(event := take()) is not end:
            found.append(value(event))
        return found

    take(), take()  # the starts of the stream and of the document
    start = take()
    if not stop_at:
        return value(start)
    sections = {}
    while type(key := take()) is not yaml.MappingEndEvent and key.value != stop_at:
        sections[key.value] = value(take())
    return sections


def _merged(own: dict[str, Any]) -> dict[str, Any]:
    bases = own.pop("<<", [])
    for base in bases if isinstance(bases, list) else [bases]:
        own = {**base, **own}
    return own
