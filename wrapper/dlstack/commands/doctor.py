from __future__ import annotations

import sys
from pathlib import Path

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..doctor import collect, render
from ..options import HostFlags, Names, gpu_options, host_options
from ..output.lines import host_heading
from ..output.report import error_lines
from ..output.terminal import screen


@click.command("doctor")
@click.option("--log", type=click.Path(allow_dash=True), help="Diagnose this log instead of a host. Give - for stdin.")
@click.option(
    "--python", type=click.Path(), help="Examine this Python or environment folder. By default, the first on PATH."
)
@click.option(
    "--report",
    is_flag=False,
    flag_value="-",
    type=click.Path(dir_okay=False, allow_dash=True),
    metavar="[FILE]",
    help="Write Markdown for a bug report, without secrets or user names. By default to stdout.",
)
@gpu_options
@host_options
def command(
    log: str | None,
    python: str | None,
    report: str | None,
    gpu: Names,
    catalog: Names,
    host_flags: HostFlags,
    as_json: bool,
) -> None:
    """Name the cause of a broken GPU stack, and its fix.

    It examines this machine, other hosts, or a log. It changes nothing, and needs no root.
    """
    try:
        if as_json and report == "-":
            raise api.BadInput("--json and --report would both write to stdout. Give --report a file.")
        if log is None:
            cases = collect.from_hosts(host_flags.hosts(), python or "", gpu, catalog)
        elif python or host_flags.addresses or host_flags.inventories:
            raise api.BadInput("--log reads a log and looks at no host, so it cannot go with --python, --host or -i.")
        elif log != "-" and report and Path(report).resolve() == Path(log).resolve():
            raise api.BadInput(f"--report would overwrite the log {log}.")
        else:
            cases = [collect.from_log(log, gpu, catalog)]
        if report:
            _write(render.markdown(cases), report)
    except (api.DlstackError, OSError) as error:
        cases, report = [collect.Case(error=api.failure_of(error))], None
    for case in cases:
        if len(cases) > 1 and report != "-" and (case.error or not as_json):
            screen().show([host_heading(case.name)], trouble=as_json)
        if case.error:
            screen().show(list(error_lines(case.error)), trouble=True)
        elif not as_json and report != "-":
            screen().show(list(render.lines(case)))
    if as_json:
        click.echo(api.json_document(render.json_parts(cases)))
    sys.exit(api.exit_code_of(case.exit_code for case in cases))


def _write(markdown: str, report: str) -> None:
    if report == "-":
        click.echo(markdown, nl=False)
        return
    try:
        Path(report).write_text(markdown, encoding="utf-8")
    except OSError as error:
        raise api.BadInput(f"Cannot write {report}: {error.strerror}.") from None
    click.echo(f"Wrote {report}. Read it before you post it.", err=True)
