"""Diagnoses a log: sure causes from the root up, then the candidates for what is still unexplained."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .clues import Clues, read_clues
from .context import Context
from .findings import Finding
from .fixes import finding_for
from .guess import guesses
from .knowledge import Cause, Signature, knowledge
from .scan import Hit, Scan, printable, scan

MAX_CANDIDATES = 6
# The weight of a signature's first cause; its second has half of that, and so on. A guess stands beside a known
# symptom only where it tells more, so it weighs more.
_SYMPTOM_WEIGHT = 60
_GUESS_WEIGHT = 120


@dataclass(frozen=True)
class Lead:
    """A cause that a log points to."""

    cause: Cause
    signature: Signature
    hit: Hit
    head: str  # the start of the log, where versions are often named

    def clues(self, context: Context) -> Clues:
        if not self.cause.is_fault:
            return {}
        texts = (self.hit.evidence, self.hit.surroundings, self.head)
        own = {"clean": "dlstack clean"} if context.own_run else {}
        return {**read_clues(texts, context.catalog), **own, **self.signature.implies}


def diagnose_blocks(blocks: Iterable[str], context: Context | None = None) -> list[Finding]:
    """Return the findings in a log that comes as blocks of text."""
    context = context or Context()
    return [
        finding_for(lead.cause.id, lead.hit.evidence, lead.clues(context), context, lead.signature.check)
        for lead in leads(blocks)
    ]


def leads(blocks: Iterable[str], *, guess: bool = True) -> list[Lead]:
    """Return a log's sure faults, its likeliest candidates, and what is known to be no fault, in that order."""
    found = scan(blocks)
    matched = list(_matched(found))
    explaining = [lead for lead in matched if not lead.cause.is_chatter]
    if guess and all(lead.signature.check for lead in explaining):
        matched += _guessed(found, symptoms={line for lead in explaining for line in lead.hit.evidence.splitlines()})
    named = {lead.cause.id for lead in matched if not lead.signature.check}
    sure: dict[str, Lead] = {}
    for lead in sorted(matched, key=lambda lead: lead.cause.depth):
        if not lead.signature.check and named.isdisjoint(lead.signature.unless_cause):
            sure.setdefault(lead.cause.id, lead)
    unexplained = [
        lead
        for lead in matched
        if named.isdisjoint([*(cause.id for cause in lead.signature.causes), *lead.signature.unless_cause])
    ]
    return [
        *(lead for lead in sure.values() if lead.cause.is_fault),
        *_likeliest(unexplained),
        *(lead for lead in sure.values() if not lead.cause.is_fault),
    ]


def _matched(found: Scan) -> Iterator[Lead]:
    """Yield a lead for each cause of each signature whose messages are in the log."""
    for signature in knowledge().signatures:
        hits = [found.hits[message] for message in signature.messages if message in found.hits]
        if hits and (not signature.beside or any(message in found.hits for message in signature.beside)):
            hit = min(hits, key=lambda hit: hit.position)
            yield from (Lead(cause, signature, hit, found.head) for cause in signature.causes)


def _guessed(found: Scan, symptoms: set[str]) -> Iterator[Lead]:
    text = found.excerpt()
    for signature, line in guesses(text, symptoms):
        yield from (Lead(cause, signature, Hit(0, printable(line), text), found.head) for cause in signature.causes)


def _likeliest(candidates: list[Lead]) -> list[Lead]:
    """Return the first few candidates, one a cause. One that would explain several symptoms comes earlier."""
    weights: Counter[str] = Counter()
    first: dict[str, Lead] = {}
    for lead in candidates:
        weight = _SYMPTOM_WEIGHT if lead.signature.messages else _GUESS_WEIGHT
        weights[lead.cause.id] += weight // (1 + lead.signature.causes.index(lead.cause))
        first.setdefault(lead.cause.id, lead)
    return [first[name] for name, _ in weights.most_common(MAX_CANDIDATES)]
