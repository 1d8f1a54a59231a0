"""Gets a diagnosis: of a log, of this machine, or of other hosts."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..hosts import Hosts
from ..output.terminal import screen
from ..runner.play import play


@dataclass(frozen=True)
class Case:
    """The diagnosis of one host or log, or why there is none."""

    name: str | None = None  # None for a log
    findings: Sequence[api.FindingJson] = ()
    overview: Mapping[str, str] = field(default_factory=dict)
    identity: api.Identity | None = None
    error: api.Failure | None = None
    remote: bool = False

    @property
    def has_fault(self) -> bool:
        return any(finding["severity"] == "fault" for finding in self.findings)

    @property
    def exit_code(self) -> int:
        if self.error:
            return self.error["exit_code"]
        return 1 if self.has_fault else 0


def from_log(path: str, gpus: Sequence[str], catalogs: Sequence[str]) -> Case:
    """Diagnose a file or, for the path "-", standard input."""
    api.doctor.check_options(gpus, catalogs)
    if path != "-":
        return Case(findings=api.doctor.diagnose_log_file(path, gpus, catalogs))
    if sys.stdin.isatty():
        screen().show(["Paste the output, then press Ctrl-D."], trouble=True)
    return Case(findings=api.doctor.diagnose_log(sys.stdin.buffer, gpus, catalogs))


def from_hosts(hosts: Hosts, python: str, gpus: Sequence[str], catalogs: Sequence[str]) -> list[Case]:
    """Examine each host. This machine is examined without Ansible, which would change the environment in question."""
    if hosts.is_local:
        with screen().progress() as show:
            show("Examine the host")
            return [Case("localhost", **api.doctor.diagnose_this_machine(python, gpus, catalogs))]
    outcome = play(api.plays.doctor(python, gpus, catalogs), hosts)
    return [_remote_case(outcome.hosts[name]) for name in sorted(outcome.hosts)]


def _remote_case(host: api.HostOutcome) -> Case:
    # Where there is a diagnosis, the play's failure only repeats that it holds a fault.
    if host.diagnosis:
        return Case(host.name, **host.diagnosis, remote=True)
    return Case(host.name, error=host.error, remote=True)
