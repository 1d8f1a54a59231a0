from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import click

from .. import fleet, verbs
from ..hosts import Hosts
from ..options import Names, host_options, lock_options, request_options, variables_from
from ..output import report
from ..output.exit import attempt
from ..output.terminal import screen
from ..runner.outcome import HostOutcome

_TITLES = ("host", "state", "driver loaded", "installed", "kernel", "toolkit", "stacks")


@click.command("diff")
@request_options
@lock_options
@host_options
def command(hosts: Names, inventories: Names, as_json: bool, **flags: Any) -> None:
    """Hold hosts against a request or a lock, and mark their drift. Only reads."""
    outcome = attempt(lambda: verbs.diff(variables_from(flags), Hosts(hosts, inventories)))
    found = [(host, _findings(host)) for host in outcome.hosts.values()]
    if as_json:
        documents = [{**host.as_json(acted=False), **findings} for host, findings in found]
        click.echo(json.dumps({"format": 1, "hosts": documents}, indent=2))
    elif any(findings for _, findings in found) or len(found) > 1:
        screen().show([report.Table(_TITLES, [_row(*pair) for pair in found])])
        screen().show([line for host, findings in found for line in _details(host, findings)])
    for host in (host for host, _ in found if host.error):
        lines = list(report.error_lines(host.error or {}))
        screen().show([f"\n{host.name}:"] * (len(found) > 1) + lines, trouble=True)
    sys.exit(outcome.exit_code or int(any(findings.get("drift") for _, findings in found)))


def _findings(host: HostOutcome) -> dict[str, Any]:
    return next(({"state": r["host_state"], "drift": r["drift"]} for r in host.results if "host_state" in r), {})


def _row(host: HostOutcome, findings: Mapping[str, Any]) -> list[str]:
    if not findings:
        return [host.name, fleet.result(host), *[""] * (len(_TITLES) - 2)]
    state, drifted = findings["state"], {row["subject"] for row in findings["drift"]}

    def marked(text: str | None, *subjects: str) -> str:
        return click.style(f"{text or '-'} *", fg="yellow") if drifted & set(subjects) else text or "-"

    stacks = [
        marked(
            fleet.short_stack(name, state["stacks"][name]) if name in state["stacks"] else f"no {name}", f"stack {name}"
        )
        for name in ([stack["name"] for stack in host.plan["stacks"]] if host.plan else state["stacks"])
    ]
    return [
        host.name,
        click.style("drift", fg="yellow") if drifted else click.style("matches", fg="green"),
        state["driver_loaded"] or "-",
        marked(state["driver_installed"], "driver"),
        state["kernel"],
        marked(", ".join(state["toolkits"]), "cuda", "cudnn", "tensorrt"),
        ", ".join(stacks),
    ]


def _details(host: HostOutcome, findings: Mapping[str, Any]) -> Iterator[str]:
    if findings.get("drift"):
        yield f"\n{host.name}:"
    for row in findings.get("drift", ()):
        yield f"  * {row['subject']}: " + row["detail"].replace("\n", "\n    ")
