from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..health import render
from ..health.check import health
from ..options import HostFlags, host_options, require_gpu, stack_names
from ..output.exit import attempt
from ..output.lines import host_heading
from ..output.report import error_lines
from ..output.terminal import Show, Terminal, screen

_OF_THE_ROLE = ("stack", "python", "gpus", "ignore")


class _WithoutProgress(Terminal):
    @contextlib.contextmanager
    def progress(self) -> Iterator[Show]:
        yield lambda step, detail="": None


@click.command("health")
@click.option(
    "--burn",
    type=click.IntRange(1, 999_999),
    metavar="SECONDS",
    help="Also load every free GPU for this long, and run an all-reduce. It needs a stack with torch.",
)
@click.option("--stack", metavar="NAME", help="Burn with this stack.", shell_complete=stack_names)
@click.option("--python", type=click.Path(), help="Burn with the torch of this Python or environment folder.")
@click.option("--metrics", type=click.Path(), metavar="FILE", help="Write the results here, for Prometheus.")
@click.option("--gpus", type=click.IntRange(0, 999), metavar="N", help="Expect N GPUs on each host.")
@click.option("--ignore", multiple=True, metavar="CHECK|XID", help="Do not count this check, or this Xid error.")
@click.option("-q", "--quiet", is_flag=True, help="Print only faults and warnings, as for cron.")
@require_gpu
@click.option(
    "--check-timeout",
    type=click.IntRange(1, 999_999),
    metavar="SECONDS",
    help="Give a computation up after this long. By default 60, and 300 for torch.",
)
@host_options
def command(quiet: bool, host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Say whether each GPU of a host or a fleet is sound.

    It needs no stack and no root, changes nothing, and leaves busy GPUs alone. It exits with 1 if it finds a fault or
    a host does not answer.
    """
    if quiet:
        click.get_current_context().obj = _WithoutProgress()
    variables = {
        f"{'health' if name in _OF_THE_ROLE else 'dlstack'}_{name}": list(value) if name == "ignore" else value
        for name, value in flags.items()
        if value is not None and value is not False and value != ()
    }
    try:
        outcome = attempt(lambda: health(variables, host_flags.hosts()))
    except KeyboardInterrupt:
        outcome = api.Outcome(api.HostOutcome("localhost", error={"exit_code": api.INTERRUPTED, "message": ""}))
    hosts = list(outcome.hosts.values())
    if outcome.exit_code == api.INTERRUPTED:
        screen().show(["Interrupted."], trouble=True)
    else:
        for host in hosts:
            _show(host, is_one_of_several=len(hosts) > 1, only_trouble=quiet, only_errors=as_json)
        if len(hosts) > 1 and not (quiet or as_json):
            screen().show(list(render.fleet_lines(hosts)))
    if as_json:
        click.echo(api.json_document({"hosts": [api.health.as_json(host) for host in hosts]}))
    sys.exit(outcome.exit_code)


def _show(host: api.HostOutcome, is_one_of_several: bool, only_trouble: bool, only_errors: bool) -> None:
    report, is_brief = api.health.report_of(host), only_trouble or is_one_of_several
    is_shown = report and not only_errors and (render.has_trouble(report) or not is_brief)
    # A fault's own error only repeats the report's last line.
    error = host.error if host.error and not (report and host.error["message"] == report["summary"]) else None
    if (is_shown or error) and (is_one_of_several or (only_trouble and host.name != "localhost")):
        screen().show([host_heading(host.name)], trouble=not is_shown)
    if report and is_shown:
        screen().show(list(render.host_lines(report, is_brief)))
    screen().show([f"Warning: {warning}" for warning in host.warnings], trouble=True)
    if error:
        screen().show(list(error_lines(error)), trouble=True)
