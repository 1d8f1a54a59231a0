"""Runs every rule, and orders what they observe: faults from the root up, then warnings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ....module_utils.common.commands import redacted
from ...model.diagnosis import Diagnosis
from ...model.errors import BadInput
from ...model.host_details import HostDetails, PythonQuestions
from ..context import Context
from ..environment import Environment
from ..findings import Finding
from ..fixes.templates import finding_for
from ..knowledge import Signature, knowledge
from ..log import Reading
from . import driver, failures, hardware, kernels, python, system, toolkit, xids
from .joined import joined
from .overview import overview
from .questions import python_questions
from .repairs import repairs
from .report import HostReport, Observation

RULES = (*system.RULES, *kernels.RULES, *driver.RULES, *xids.RULES, *hardware.RULES, *python.RULES, *toolkit.RULES)
_MAX_EVIDENCE_LINES = 7


def diagnose_host(
    collect: Callable[[PythonQuestions], HostDetails], python: str, context: Context, log: Reading | None = None
) -> Diagnosis:
    """Return the diagnosis of a host, of one Python on it and of its log. `collect` runs facts.doctor.collect there."""
    context.request()  # Bad flags are refused first, as collecting takes a while.
    details = collect(python_questions(python, context.catalog, log))
    if details["python_error"]:
        raise BadInput(details["python_error"])
    environment = Environment(details["python"], context.catalog)
    context = replace(context, facts=details["facts"], environment=environment, has_apt=details["apt"] is not None)
    report = HostReport(details, context, log)
    observed, only_logged, gone = joined([observation for rule in RULES for observation in rule(report)], report)
    findings = findings_of(observed, context)
    if in_place := [
        each.cause for each in findings if each.is_in_place and each.cause in only_logged and not each.check
    ]:
        observed, gone = [each for each in observed if each.cause not in in_place], [*gone, *in_place]
        findings = findings_of(observed, context)
    if not repairs(findings, report) and (looked_up := list(failures.by_the_index(report))):
        findings = findings_of([*looked_up, *observed], context)
    is_open = not any(each.is_fault for each in findings) and log and not gone and not report.repeats_well(log.excerpt)
    return {
        "overview": overview(report, gone),
        "findings": [each.as_json() for each in findings],
        "unexplained": _still_unexplained(log) if is_open and log else [],
        "identity": details["identity"],
        "repairs": repairs(findings, report),
        "only_logged": only_logged,
    }


def findings_of(observed: Sequence[Observation], context: Context) -> list[Finding]:
    return [_finding(each, context) for each in _ranked(observed)]


def _still_unexplained(log: Reading) -> list[str]:
    """Return the log's errors that have no known cause, and those whose every candidate the host has ruled out."""
    return log.unexplained or list(dict.fromkeys(lead.hit.evidence for lead in log.leads if lead.cause.is_fault))


def _finding(observed: Observation, context: Context) -> Finding:
    cause = knowledge().causes[observed.cause]
    signature = Signature([cause], (), observed.check, fixes=observed.fixes, says=observed.says)
    finding = finding_for(observed.cause, redacted(observed.evidence), observed.clues, context, signature)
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
