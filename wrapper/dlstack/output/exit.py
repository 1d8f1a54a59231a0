"""Ends a command: prints its outcome as text or JSON, and exits with its code."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, NoReturn

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from . import report
from .host_groups import grouped, names_of
from .lines import Line, host_heading
from .terminal import screen


class _Parts(NamedTuple):
    warnings: list[str]
    files: list[str]
    details: list[Line]
    errors: list[str]


def attempt(act: Callable[[], api.Outcome]) -> api.Outcome:
    """Return what `act` returns. An error that is meant for the user becomes the outcome of this machine."""
    try:
        return act()
    except (api.DlstackError, OSError) as error:
        return failed_here(error)


def failed_here(error: Exception) -> api.Outcome:
    return api.Outcome(api.HostOutcome("localhost", error=api.failure_of(error)))


def print_json(hosts: Iterable[api.HostOutcome], acted: bool) -> None:
    click.echo(api.json_document({"hosts": [host.as_json(acted) for host in hosts]}))


def conclude(
    act: Callable[[], api.Outcome],
    lines: Callable[[api.HostOutcome], Iterable[Line]],
    as_json: bool,
    acted: bool = True,
    summary: Callable[[Sequence[api.HostOutcome]], Iterable[Line]] | None = None,
) -> NoReturn:
    """Call `act`, show the `lines` of each host or else the JSON, and exit.

    `acted` is true for a command that changes or checks things, which has results to show even after a failure.
    With several hosts, a `summary` takes the place of the lines of those that did not fail.
    """
    outcome = attempt(act)
    hosts = list(outcome.hosts.values())
    several = len(hosts) > 1

    def parts(host: api.HostOutcome) -> _Parts:
        is_detailed = acted and bool(host.checks) if host.error else not (several and summary)
        return _Parts(
            warnings=list(report.warning_lines(host)),
            # Also after a failure, and for each of many hosts: nobody is to go looking for their files.
            files=[] if as_json else report.user_file_lines(host),
            details=list(lines(host)) if is_detailed and not as_json else [],
            errors=list(report.error_lines(host.error)) if host.error else [],
        )

    shown = {host.name: parts(host) for host in hosts}
    for group in grouped(hosts, lambda host: str(shown[host.name])):
        own = shown[group[0].name]
        if several and any(own):
            screen().show([host_heading(names_of(group))], trouble=not own.details)
        # Warnings come first, so that the last line is the next step or the failure.
        screen().show(own.warnings, trouble=True)
        screen().show(own.files)
        screen().show(own.details)
        screen().show(own.errors, trouble=True)
    if as_json:
        print_json(hosts, acted)
    elif several and summary:
        screen().show(list(summary(hosts)))
    sys.exit(outcome.exit_code)
