"""Ends a command: prints its outcome as text or JSON, and exits with its code."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError, error_json

from ..runner.outcome import HostOutcome, Outcome
from . import report
from .terminal import screen


def attempt(act: Callable[[], Outcome]) -> Outcome:
    try:
        return act()
    except (DlstackError, OSError) as error:
        outcome = Outcome()
        outcome.host("localhost").error = error_json(error)
        return outcome


def conclude(
    act: Callable[[], Outcome],
    lines: Callable[[HostOutcome], Iterable[report.Line]],
    as_json: bool,
    acted: bool = True,
    summary: Callable[[Sequence[HostOutcome]], Iterable[report.Line]] | None = None,
) -> NoReturn:
    """`acted`: the command may change or check things, so it has results to show even after a failure.

    For several hosts, a `summary` takes the place of the lines of those that had no trouble.
    """
    outcome = attempt(act)
    hosts = list(outcome.hosts.values())
    summary = summary if len(hosts) > 1 and not as_json else None
    for host in hosts:
        warnings = list(report.warning_lines(host))
        detailed = not as_json and ((acted and host.checks) if host.error else not summary)
        if len(hosts) > 1 and (warnings or detailed or host.error):
            screen().show([click.style(f"\n== {host.name}", bold=True)], trouble=not detailed)
        # First, so that the last line is the next step, or the failure.
        screen().show(warnings, trouble=True)
        if detailed:
            screen().show(list(lines(host)))
        if host.error:
            screen().show(list(report.error_lines(host.error)), trouble=True)
    if summary:
        screen().show(list(summary(hosts)))
    if as_json:
        click.echo(json.dumps({"format": 1, "hosts": [host.as_json(acted) for host in hosts]}, indent=2))
    sys.exit(outcome.exit_code)
