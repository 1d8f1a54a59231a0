from __future__ import annotations

from pathlib import Path

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..exporting import export
from ..options import HostFlags, host_options, shared_stack, stack_names
from ..output import report
from ..output.exit import attempt, conclude
from ..output.terminal import screen


@click.command("export")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@click.option(
    "--format",
    required=True,
    type=click.Choice(api.export_formats(), case_sensitive=False),
    help="The kind of file.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="The file to write. By default it is printed.",
)
@click.option("--force", is_flag=True, help="Replace a file that is not an export.")
@shared_stack
@host_options
def command(
    name: str, format: str, output: str | None, force: bool, shared: bool, host_flags: HostFlags, as_json: bool
) -> None:
    """Write a stack as a file for pip, conda or Docker, for someone who has no dlstack."""
    file = None if output in (None, "-") else Path(str(output))
    outcome = attempt(lambda: export(name, format, host_flags.hosts(), file, force, shared))
    host = next(iter(outcome.hosts.values()))
    made = api.export_of(host)
    if outcome.exit_code or not made:
        conclude(lambda: outcome, lambda _: (), as_json, acted=False)
    # Only the file goes to stdout, so that it can be redirected.
    screen().show(list(report.warning_lines(host)), trouble=True)
    if as_json:
        click.echo(api.json_document({"hosts": [{**host.as_json(False), "warnings": host.warnings, "export": made}]}))
        return
    if made["not_held"]:
        screen().show([f"Not in the file, as its head explains: {'; '.join(made['not_held'])}."], trouble=True)
    if file:
        screen().show([f"Wrote {file}."], trouble=True)
    else:
        click.echo(made["text"], nl=False)
