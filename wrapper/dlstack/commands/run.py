from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import (
    HostFlags,
    accept_eula,
    ask_become_pass,
    check_timeout,
    host_options,
    lock_options,
    request_options,
    require_gpu,
    variables_from,
)
from ..output import fleet, report
from ..output.exit import conclude
from ..output.lines import Line
from ..output.terminal import screen


@click.command("run")
@request_options
@lock_options
@click.option("--check", is_flag=True, help="Change nothing, and say what would change.")
@click.option("--no-verify", is_flag=True, help="Skip the checks.")
@click.option("--cache", type=click.Path(), help="Keep all downloads in this folder, and install from it.")
@accept_eula
@click.option("--reboot", is_flag=True, help="Reboot a host that needs it, and then go on.")
@ask_become_pass
@click.option(
    "--serial", type=click.IntRange(1), metavar="N", help="Start with one host, and then take N hosts at a time."
)
@require_gpu
@check_timeout
@host_options
def command(check: bool, no_verify: bool, host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Choose, install and check a stack. With no SPEC it is the profile's, usually the newest PyTorch that fits."""

    def act() -> api.Outcome:
        hosts, variables = host_flags.hosts(), variables_from(flags)
        if no_verify:
            variables["dlstack_verify"] = False
        outcome = verbs.run(variables, hosts, check)
        if _user_accepts_licences(outcome):
            return verbs.run({**variables, "dlstack_accept_eula": True}, hosts, check)
        return outcome

    def lines(host: api.HostOutcome) -> Iterator[Line]:
        yield from report.run_lines(host, check)
        if host.error or check or not host.stacks:
            return
        screen().note_ready(host.stacks)
        first = host.stacks[0]
        if "shared" in host.plan:
            name = first["name"]
            yield f"\nNext, for every user: dlstack shell {name}, dlstack overlay {name} or module load dlstack/{name}"
        elif host_flags.addresses or host_flags.inventories:
            yield "\nNext, on that host: " + shlex.join([f"{first['path']}/dlstack/run", "python"])
        else:
            yield f"\nNext: {screen().next_step(first)}"

    conclude(act, lines, as_json, summary=lambda hosts: fleet.run_summary(hosts, check))


def _user_accepts_licences(outcome: api.Outcome) -> bool:
    """Ask about the licences that stopped any host. It asks once, and only if somebody can answer."""
    errors = [host.error for host in outcome.hosts.values() if host.error]
    terms = dict.fromkeys(error["licence"] for error in errors if "licence" in error)
    return bool(terms) and sys.stdin.isatty() and click.confirm("\n".join([*terms, "Do you accept?"]), err=True)
