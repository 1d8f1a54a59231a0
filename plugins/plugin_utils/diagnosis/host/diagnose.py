"""Runs every rule, and orders what they observe: faults from the root up, then warnings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ....module_utils.common.commands import redacted
from ...model.diagnosis import Diagnosis
from ...model.errors import BadInput
from ...model.host_details import HostDetails, PythonQuestions
from ..context import Context
from ..findings import Finding
from ..fixes import finding_for
from ..knowledge import knowledge
from . import driver, kernels, python, system, toolkit
from .overview import overview
from .questions import python_questions
from .report import HostReport, Observation

RULES = (*system.RULES, *kernels.RULES, *driver.RULES, *python.RULES, *toolkit.RULES)
_MAX_EVIDENCE_LINES = 7


def diagnose_host(collect: Callable[[PythonQuestions], HostDetails], python: str, context: Context) -> Diagnosis:
    """Return the diagnosis of a host and of one Python on it. `collect` runs facts.doctor.collect there."""
    context.request()  # Bad flags are refused first, as collecting takes a while.
    details = collect(python_questions(python, context.catalog))
    if details["python_error"]:
        raise BadInput(details["python_error"])
    report = HostReport(details, replace(context, facts=details["facts"], has_apt=details["apt"] is not None))
    observed = [observation for rule in RULES for observation in rule(report)]
    return {
        "overview": overview(report),
        "findings": [_finding(each, report.context).as_json() for each in _ranked(observed)],
        "identity": details["identity"],
    }


def _finding(observed: Observation, context: Context) -> Finding:
    finding = finding_for(observed.cause, redacted(observed.evidence), observed.clues, context, observed.check)
    return replace(finding, warning=observed.warning)


def _ranked(observed: Sequence[Observation]) -> list[Observation]:
    """Return the faults, the candidates and the warnings, without the symptoms of a fault that was found."""
    causes = knowledge().causes
    sure = _one_per_cause([each for each in observed if not each.check])
    named = {each.cause for each in sure if not each.warning}
    roots = [each for each in sure if named.isdisjoint(causes[each.cause].symptom_of)]
    roots.sort(key=lambda each: causes[each.cause].depth)
    faults, warnings = [each for each in roots if not each.warning], [each for each in roots if each.warning]
    # Candidates are for when no rule has found a fault that could lie behind a symptom. A fault of apt cannot.
    if any(not each.cause.startswith("apt-") for each in faults):
        return [*faults, *warnings]
    candidates = _one_per_cause([each for each in observed if each.check and each.cause != "no-gpu"])
    return [*faults, *candidates, *warnings]


def _one_per_cause(observed: Sequence[Observation]) -> list[Observation]:
    """Merge the observations of each cause. The first has the best clues for a fix; the others add their evidence."""
    merged: dict[str, Observation] = {}
    for each in observed:
        first = merged.setdefault(each.cause, each)
        other_framework = each.clues.get("framework") != first.clues.get("framework")
        if first.warning and not each.warning and other_framework:
            merged[each.cause] = each
        elif each.evidence not in first.evidence and len(first.evidence.split("\n")) < _MAX_EVIDENCE_LINES:
            evidence = f"{first.evidence}\n{each.evidence}"
            merged[each.cause] = replace(first, evidence=evidence, warning=first.warning and each.warning)
    return list(merged.values())
