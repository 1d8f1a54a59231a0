"""Reads the YAML files that ship with dlstack. Every command starts with them, and they need no friendly errors."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")


def read_shipped(path: Path, stop_at: str | None = None) -> Any:
    """Return what `userfiles.read_yaml` would, in under half the time, by building it from the parser's events.

    The top-level key `stop_at`, and all that follows it, is left unread.
    """
    take: Callable[[], Any] = _Parser(path.read_bytes()).get_event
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
