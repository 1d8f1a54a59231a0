"""Runs every rule, and orders what they observe: faults from the root up, then warnings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....module_utils.common.commands import redacted
from ...model.errors import BadInput
from ..findings import Finding
from ..fix_commands import Context
from ..fixes import prescribe
from ..knowledge import knowledge
from . import driver, kernels, python, system, toolkit
from .overview import overview
from .report import HostReport, Observation

RULES = (*system.RULES, *kernels.RULES, *driver.RULES, *python.RULES, *toolkit.RULES)


def examine(setting: Context) -> dict[str, Any]:
    """The diagnosis of the host whose survey `setting` holds, as JSON."""
    assert setting.facts
    if error := (setting.facts["python"] or {}).get("error"):
        raise BadInput(error)
    patient = HostReport(setting.facts, setting)
    return {
        "overview": overview(patient),
        "findings": [finding.as_json() for finding in diagnose_host(patient)],
        "identity": setting.facts["identity"],
    }


def diagnose_host(patient: HostReport) -> list[Finding]:
    observed = [observation for rule in RULES for observation in rule(patient)]
    return [
        replace(prescribe(o.cause, redacted(o.evidence), o.clues, patient.setting, o.check), warning=o.warning)
        for o in _ranked(observed)
    ]


def _ranked(observed: Sequence[Observation]) -> list[Observation]:
    causes = knowledge().causes
    sure = _merged([each for each in observed if not each.check])
    named = {each.cause for each in sure if not each.warning}
    roots = [each for each in sure if named.isdisjoint(causes[each.cause].symptom_of)]
    roots.sort(key=lambda each: causes[each.cause].depth)
    faults, warnings = [each for each in roots if not each.warning], [each for each in roots if each.warning]
    # Guesses at a symptom are for when no rule has found a fault that could lie behind it.
    explained = any(not causes[each.cause].id.startswith("apt-") for each in faults)
    guesses = [] if explained else _merged([each for each in observed if each.check and each.cause != "no-gpu"])
    return [*faults, *guesses, *warnings]


def _merged(observed: Sequence[Observation]) -> list[Observation]:
    """One a cause. The first has the best clues for a fix; the others add their evidence."""
    first: dict[str, Observation] = {}
    for each in observed:
        known = first.setdefault(each.cause, each)
        if known.warning and not each.warning and each.clues.get("framework") != known.clues.get("framework"):
            first[each.cause] = each
        elif each.evidence not in known.evidence and known.evidence.count("\n") < 6:
            evidence = f"{known.evidence}\n{each.evidence}"
            first[each.cause] = replace(known, evidence=evidence, warning=known.warning and each.warning)
    return list(first.values())
