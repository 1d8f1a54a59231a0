"""Gets a diagnosis: of a log, of this machine, or of other hosts."""

from __future__ import annotations

import contextlib
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.fix_commands import Context
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log import diagnose_blocks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log_text import decoded
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, error_json

from ..hosts import Hosts
from ..output.terminal import screen

MAX_LOG_BYTES = 256 * 1024 * 1024


@dataclass(frozen=True)
class Case:
    name: str | None = None  # None for a log
    findings: Sequence[Mapping[str, Any]] = ()
    overview: Mapping[str, str] = field(default_factory=dict)
    identity: Mapping[str, str] = field(default_factory=dict)
    error: Mapping[str, Any] | None = None
    remote: bool = False

    @property
    def has_fault(self) -> bool:
        return any(finding["severity"] == "fault" for finding in self.findings)


def log(path: str, gpus: tuple[str, ...], catalog: tuple[str, ...]) -> Case:
    setting = Context(gpus=gpus, catalog_files=catalog)
    if gpus or catalog:
        setting.request()
    if path == "-" and sys.stdin.isatty():
        screen().show(["Paste the output, then press Ctrl-D."], trouble=True)
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            if path != "-" and os.fstat(file.fileno()).st_size > MAX_LOG_BYTES:
                raise BadInput(
                    f"{path} is larger than the limit of 256 MiB. Give its end, or pipe it in whole: "
                    f"tail -c 20000000 -- {shlex.quote(path)} | dlstack doctor --log -"
                )
            return Case(findings=[finding.as_json() for finding in diagnose_blocks(decoded(file), setting)])
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror or error}.") from None


def hosts(where: Hosts, python: str, gpus: tuple[str, ...], catalog: tuple[str, ...]) -> list[Case]:
    setting = Context(gpus=gpus, catalog_files=catalog)
    if where.is_local:
        return [_this_machine(python, setting)]
    from ..runner.play import play

    variables = {
        "dlstack_python": python,
        "dlstack_gpu": list(gpus),
        "dlstack_catalog": [*setting.request().catalog_files],
    }
    with screen().progress() as show:
        outcome = play("doctor", {name: value for name, value in variables.items() if value}, where, show)
    cases = []
    for host in outcome.hosts.values():
        # With a diagnosis, the play's failure only says that it holds a fault.
        found = next((result["diagnosis"] for result in host.results if "diagnosis" in result), {"error": host.error})
        cases.append(Case(host.name, **found, remote=True))
    return sorted(cases, key=lambda case: case.name or "")


def _this_machine(python: str, setting: Context) -> Case:
    """Not through Ansible: the environment to examine is this very one."""
    from ansible_collections.dlstack.gpu.plugins.module_utils.facts.host import survey
    from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.host.diagnose import examine
    from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.host.remote import inside_source

    with screen().progress() as show:
        show("Examine the host")
        return Case("localhost", **examine(setting.on(lambda: survey(python, inside_source()))))


def failed(error: Exception) -> Case:
    return Case(error=error_json(error))


def exit_code(cases: Sequence[Case]) -> int:
    codes = {case.error["exit_code"] if case.error else int(case.has_fault) for case in cases}
    return next((code for code in (130, 1, 2, 3) if code in codes), 0)
