from __future__ import annotations

import shlex
import sys
from collections.abc import Iterable
from typing import Any

import click

from .. import fleet, verbs
from ..hosts import Hosts
from ..options import Names, host_options, lock_options, request_options, require_gpu, variables_from
from ..output import report
from ..output.exit import conclude
from ..output.terminal import screen
from ..runner.outcome import HostOutcome, Outcome


@click.command("run")
@request_options
@lock_options
@click.option("--check", is_flag=True, help="Change nothing; say what would change.")
@click.option("--no-verify", is_flag=True, help="Skip the checks.")
@click.option("--cache", type=click.Path(), help="Keep all downloads in this folder, and install from it.")
@click.option("--accept-eula", is_flag=True, help="Accept NVIDIA's licence where its installer is needed.")
@click.option("--reboot", is_flag=True, help="Reboot a host where that is owed, and go on.")
@click.option("-K", "--ask-become-pass", is_flag=True, help="Ask for the password that sudo wants.")
@click.option("--serial", type=click.IntRange(1), metavar="N", help="Roll out to one canary, then N hosts at a time.")
@require_gpu
@host_options
def command(
    check: bool, no_verify: bool, ask_become_pass: bool, hosts: Names, inventories: Names, as_json: bool, **flags: Any
) -> None:
    """Choose, install and check a stack. With no SPEC, the newest PyTorch that fits."""

    def act() -> Outcome:
        variables = variables_from(flags) | ({"dlstack_verify": False} if no_verify else {})
        if ask_become_pass:
            variables["ansible_become_password"] = click.prompt("Password for sudo", hide_input=True, err=True)
        outcome = verbs.run(variables, Hosts(hosts, inventories), check)
        if _accepts_licence(outcome):
            return verbs.run(variables | {"dlstack_accept_eula": True}, Hosts(hosts, inventories), check)
        return outcome

    def lines(host: HostOutcome) -> Iterable[report.Line]:
        yield from report.run_lines(host, check)
        if not host.error and not check and host.plan["stacks"]:
            steps = [screen().next_step(stack) for stack in host.plan["stacks"]]
            there = shlex.join([f"{host.plan['stacks'][0]['path']}/dlstack/run", "python"])
            yield f"\nNext, on that host: {there}" if hosts or inventories else f"\nNext: {steps[0]}"

    conclude(act, lines, as_json, summary=lambda every: fleet.summary(every, check))


def _accepts_licence(outcome: Outcome) -> bool:
    """Asks once for all hosts, and only where somebody can answer."""
    errors = (host.error or {} for host in outcome.hosts.values())
    terms = dict.fromkeys(error["licence"] for error in errors if "licence" in error)
    return bool(terms) and sys.stdin.isatty() and click.confirm("\n".join([*terms, "Do you accept?"]), err=True)
