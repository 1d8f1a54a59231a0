"""One run of a playbook, with its progress, its log and its outcome."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import last_lines, redacted
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store

from ..hosts import Hosts
from ..output.terminal import Show
from .inventories import why_unreadable, why_variables_are_unreadable
from .logs import Log
from .outcome import HostOutcome, Outcome
from .runner import Event, run_playbook
from .steps import Steps


def play(name: str, variables: Mapping[str, Any], hosts: Hosts, show: Show, check: bool = False) -> Outcome:
    outcome, steps = Outcome(), Steps(show, several_hosts=bool(hosts.inventories or hosts.addresses[1:]))
    unclaimed: list[str] = []
    log = Log(name)

    def on_event(event: Event) -> None:
        outcome.add(event)
        log.add(event)
        steps.add(event)
        if event["event"] in ("verbose", "error"):
            unclaimed.append(event.get("stdout", ""))

    try:
        code = run_playbook(name, variables, hosts, on_event, check)
    except KeyboardInterrupt:
        _interrupted(outcome, hosts)
    else:
        if code and not outcome.exit_code:
            outcome.host("localhost").error = _stopped(code, redacted("\n".join(unclaimed)), hosts)
    finally:
        steps.close()
    for host in outcome.hosts.values():
        if host.error:
            host.error |= {"log": str(log.path)} if log.path else {}
            if host.error["exit_code"] == 1 and name != "doctor":
                host.error["findings"] = _diagnosis(host, hosts)
    return outcome


def _stopped(code: int, printed: str, hosts: Hosts) -> dict[str, Any]:
    """Ansible gave up before any host had a result."""
    if "no hosts to target" in printed:
        return {"exit_code": 2, "message": "No host of the inventory matches --limit."}
    unreadable = why_unreadable(printed)
    if not unreadable and "YAML parsing failed" in printed:
        unreadable = why_variables_are_unreadable(hosts.inventories)
    if unreadable:
        return {"exit_code": 2, "message": unreadable}
    return {"exit_code": 1, "message": f"Ansible stopped with code {code}:\n{last_lines(printed)}"}


def _diagnosis(host: HostOutcome, hosts: Hosts) -> list[dict[str, Any]]:
    """From the failure alone: the rest of the log holds what is harmless where no GPU is expected."""
    from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.fix_commands import Context
    from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log import diagnose_blocks

    address = next((typed for typed in hosts.addresses if host.name in Hosts((typed,)).inventory()), None)
    failed = [check["detail"] for check in host.checks if check["status"] == "failed"]
    text = "\n".join([host.error["message"] if host.error else "", *failed])
    findings = diagnose_blocks([text], Context(address=address, own_run=True))
    return [finding.as_json() for finding in findings if finding.is_fault][:3]


def _interrupted(outcome: Outcome, hosts: Hosts) -> None:
    message = "Interrupted. Stacks that worked still do, and the same command finishes the job."
    for host in list(outcome.hosts.values()) or [outcome.host("localhost")]:
        host.error = {"exit_code": 130, "message": message}
        for found in host.found.values() if hosts.is_local else ():
            store = Store(found["home"], found["stack"])
            store.discard(store.generation(found["new_generation"]))
