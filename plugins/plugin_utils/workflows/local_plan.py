"""Plans for this machine or for a described host. That needs no Ansible, which takes a second to start.

Each function imports what only it needs, as `plan --os` and `list` are benchmarked.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..inputs.request import parse_request
from ..model.request import Request
from ..results.outcome import HostOutcome, Outcome
from .plays import WHATEVER_THE_GPU

if TYPE_CHECKING:
    from ..model.facts import Facts

# Returns a host's facts. If its argument is true, they include the state of the system layers.
ProbeHost = Callable[[bool], "Facts"]


def probe_this_machine(system: bool, shared: bool = False) -> Facts:
    from ...module_utils.facts.places import SHARED_HOME
    from ...module_utils.facts.probe import probe

    return probe(SHARED_HOME if shared else "", system=system, shared=shared)


def described_or_probed(request: Request, probe_host: ProbeHost | None = None) -> tuple[Request, Facts | None]:
    """Return the request and the host's facts. There are none if --os, or a profile for one OS, describes the host."""
    request = replace(request, os=request.os or request.profile.only_on)
    if request.os:
        return request, None
    if probe_host:
        return request, probe_host(request.concerns_system)
    return request, probe_this_machine(request.concerns_system, request.shared)


def plan(variables: Mapping[str, Any]) -> Outcome:
    """Return what `run` would choose."""
    from ..planning.plan import make_plan

    request, facts = described_or_probed(parse_request(variables))
    if facts and request.profile.notebook:
        from ..hosts.notebook import with_notebook

        facts = with_notebook(facts, request, _output_of)
    return Outcome(HostOutcome("localhost", make_plan(request, facts), warnings=list(request.warnings)))


def list_stacks() -> Outcome:
    """Return a plan that describes the installed stacks."""
    from ...module_utils.facts.other_stacks import other_stacks
    from ..planning.installed import installed_plan

    plan = installed_plan(parse_request(WHATEVER_THE_GPU), probe_this_machine(system=False), (), other_stacks())
    return Outcome(HostOutcome("localhost", plan))


def _output_of(command: str) -> str:
    import subprocess

    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, errors="replace").stdout
