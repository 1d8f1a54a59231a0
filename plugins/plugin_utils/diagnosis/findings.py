"""A finding: one cause that the doctor names, with its evidence and its fix."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.diagnosis import FindingJson, Severity

NO_FAULT = "none"


@dataclass(frozen=True)
class Finding:
    cause: str
    evidence: str
    fix: str  # shell commands, one a line; under the cause `none`, a sentence of advice
    summary: str = ""
    check: str | None = None  # set on a mere candidate: the command that tells it from the others
    warning: bool = False  # true of the host, but nothing was seen to fail because of it

    @property
    def severity(self) -> Severity:
        if self.warning:
            return "warning"
        return "none" if self.cause == NO_FAULT else "fault"

    @property
    def is_fault(self) -> bool:
        return self.severity == "fault"

    def as_json(self) -> FindingJson:
        return {
            "cause": self.cause,
            "severity": self.severity,
            "summary": self.summary,
            "evidence": self.evidence,
            "fix": self.fix,
            "check": self.check,
        }
