from __future__ import annotations

import click

from .. import verbs
from ..options import HostFlags, host_options
from ..output import report
from ..output.exit import conclude


@click.command("list")
@host_options
def command(host_flags: HostFlags, as_json: bool) -> None:
    """List your stacks and overlays, and the host's shared stacks."""
    conclude(lambda: verbs.list_stacks(host_flags.hosts()), report.list_lines, as_json, acted=False)
