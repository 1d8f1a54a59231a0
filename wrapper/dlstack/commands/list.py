from __future__ import annotations

import click

from .. import verbs
from ..hosts import Hosts
from ..options import Names, host_options
from ..output import report
from ..output.exit import conclude


@click.command("list")
@host_options
def command(hosts: Names, inventories: Names, as_json: bool) -> None:
    """List the stacks."""
    conclude(lambda: verbs.list_stacks(Hosts(hosts, inventories)), report.list_lines, as_json, acted=False)
