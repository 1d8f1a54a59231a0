"""Loads catalog/failures/: causes, the signatures that point to them, and what their fixes are made of."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from ..catalog.load import FOLDER
from ..catalog.shipped import read_shipped
from .messages import Message, Sieve

_CHATTER_DEPTH = 96


@dataclass(frozen=True)
class Cause:
    id: str
    depth: int  # lower is nearer the root
    summary: str
    fixes: Sequence[str] = ()
    advice: str = ""  # in place of fixes, for what is not a set-up fault
    details: Sequence[str] = ()
    symptom_of: Sequence[str] = ()  # on a host, not reported beside any of these
    by_hand: bool = False  # its fix is one of several choices, so `--fix` never applies it
    assume: Mapping[str, str] = field(default_factory=dict)  # clues that hold unless the log says otherwise

    @property
    def is_chatter(self) -> bool:
        """Tell whether this is a mere warning, which explains no failure."""
        return self.depth >= _CHATTER_DEPTH

    @property
    def is_fault(self) -> bool:
        return bool(self.fixes)


@dataclass(frozen=True, eq=False)
class Signature:
    """Messages, and the causes that any one of them points to."""

    causes: Sequence[Cause]  # likeliest first
    messages: Sequence[Message]
    check: str | None = None  # set where the messages leave the cause open
    beside: Sequence[Message] = ()  # one of these must be in the log too
    without: Sequence[Message] = ()  # and none of these
    unless_cause: Sequence[str] = ()  # it does not count where one of these causes is sure
    instead_of: Sequence[str] = ()  # causes whose more general messages do not count beside it
    says: str = ""  # more about its first cause
    fixes: Sequence[str] = ()  # for its first cause, before that one's own
    implies: Mapping[str, str] = field(default_factory=dict)  # clues that follow from the messages


@dataclass(frozen=True)
class Knowledge:
    causes: Mapping[str, Cause]
    signatures: Sequence[Signature]
    words: Mapping[str, Sequence[str]]
    clues: Mapping[str, Sequence[str]]
    signs: Mapping[str, str]
    sonames: Mapping[str, str]
    snippets: Mapping[str, Sequence[str]]
    library_wheels: Mapping[str, str]
    dependents: Mapping[str, str]
    repository_keys: Mapping[str, Mapping[str, str]]
    retired_key: str
    retired_suites: Sequence[str]
    xids: Mapping[str, Mapping[str, str]]  # by class, the meaning of each number
    fatal_xid_line: str

    @cached_property
    def sieve(self) -> Sieve:
        signatures = self.signatures
        return Sieve(message for each in signatures for message in (*each.messages, *each.beside, *each.without))

    @cached_property
    def harmless(self) -> dict[Message, Cause]:
        """Return the messages that are never a fault, whatever else the log holds."""
        sure = (each for each in self.signatures if not (each.check or each.beside or each.causes[0].is_fault))
        return {message: each.causes[0] for each in sure for message in each.messages}


@cache
def knowledge() -> Knowledge:
    """Return the catalog of failures, which is read once."""
    entries: dict[str, Any] = {}
    listed: list[dict[str, Any]] = []
    tables: dict[str, Any] = {}
    folder = FOLDER / "failures"
    # Those of one tool come first: they are the narrowest.
    for path in (*sorted(folder.glob("tools/*.yml")), *sorted(folder.glob("*.yml"))):
        content = read_shipped(path)
        entries |= content.pop("causes", {})
        listed += content.pop("signatures", [])
        content.pop("sources", None)
        tables |= content
    tables["words"]["fault-xid"] = list(tables["xids"]["fault"])
    own = [{"causes": [name], "messages": entry.pop("messages", [])} for name, entry in entries.items()]
    causes = [
        Cause(name, **{**entry, "depth": int(entry["depth"]), "by_hand": "by_hand" in entry})
        for name, entry in entries.items()
    ]
    by_id = {cause.id: cause for cause in sorted(causes, key=lambda cause: cause.depth)}

    def signature(entry: dict[str, Any]) -> Signature:
        return Signature(
            causes=[by_id[name] for name in entry.pop("causes")],
            messages=[Message(text, tables["words"]) for text in entry.pop("messages")],
            beside=[Message(text, tables["words"]) for text in entry.pop("with", ())],
            without=[Message(text, tables["words"]) for text in entry.pop("without", ())],
            **entry,
        )

    # The listed ones first: they are narrower, and may imply a better fix.
    return Knowledge(by_id, [signature(entry) for entry in (*listed, *own) if entry["messages"]], **tables)
