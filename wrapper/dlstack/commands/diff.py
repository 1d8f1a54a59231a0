from __future__ import annotations

import sys
from typing import Any

import click

from .. import verbs
from ..options import HostFlags, host_options, lock_options, request_options, variables_from
from ..output import fleet, report
from ..output.exit import attempt, print_json
from ..output.terminal import screen


@click.command("diff")
@request_options
@lock_options
@host_options
def command(host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Compare hosts with a request or a lock, and list the differences. It changes nothing."""
    outcome = attempt(lambda: verbs.diff(variables_from(flags), host_flags.hosts()))
    hosts = list(outcome.hosts.values())
    several = len(hosts) > 1
    if as_json:
        print_json(hosts, acted=False)
    elif several or any(host.state for host in hosts):
        screen().show(list(fleet.drift_summary(hosts)))
    for host in hosts:
        if host.error:
            heading = [f"\n{host.name}:"] if several else []
            screen().show([*heading, *report.error_lines(host.error)], trouble=True)
    if outcome.exit_code:
        sys.exit(outcome.exit_code)
    sys.exit(1 if any(host.drift for host in hosts) else 0)
