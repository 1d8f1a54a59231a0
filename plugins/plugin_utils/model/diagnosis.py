"""What the doctor says, as its JSON has it."""

from __future__ import annotations

from typing import Literal, TypedDict

Severity = Literal["fault", "warning", "none"]


class FindingJson(TypedDict):
    cause: str  # an id of catalog/failures/; "none" for what is no fault of the set-up
    severity: Severity
    summary: str
    evidence: str
    fix: str  # shell commands, one a line; under the cause "none", a sentence of advice
    check: str | None  # set on a mere candidate: the command that tells it from the others


class Identity(TypedDict):
    """The names of a machine that a report must leave out."""

    user: str
    home: str
    hostname: str


class Diagnosis(TypedDict):
    overview: dict[str, str]  # what was examined, by heading
    findings: list[FindingJson]
    identity: Identity
