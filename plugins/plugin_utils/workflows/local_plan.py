"""Plans for this machine or for a described host. That needs no Ansible, which takes a second to start."""

from __future__ import annotations

import subprocess
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...module_utils.facts.probe import probe
from ..hosts.notebook import with_notebook
from ..inputs.request import parse_request
from ..model.facts import Facts
from ..model.request import Request
from ..planning.installed import installed_plan
from ..planning.plan import make_plan
from ..results.outcome import HostOutcome, Outcome
from .plays import WHATEVER_THE_GPU


def described_or_probed(request: Request, home: str = "") -> tuple[Request, Facts | None]:
    """Return the request and this machine's facts. There are none if --os, or a profile for one OS, names the host."""
    request = replace(request, os=request.os or request.profile.only_on)
    if request.os:
        return request, None
    return request, probe(home, system=request.concerns_system)


def plan(variables: Mapping[str, Any]) -> Outcome:
    """Return what `run` would choose."""
    request, facts = described_or_probed(parse_request(variables))
    if facts:
        facts = with_notebook(facts, request, _output_of)
    return Outcome(HostOutcome("localhost", make_plan(request, facts), warnings=list(request.warnings)))


def list_stacks() -> Outcome:
    """Return a plan that describes the installed stacks."""
    return Outcome(HostOutcome("localhost", installed_plan(parse_request(WHATEVER_THE_GPU), probe(), ())))


def _output_of(command: str) -> str:
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, errors="replace").stdout
