from __future__ import annotations

from typing import Any

import click

from .. import verbs
from ..hosts import Hosts
from ..options import Names, host_options, lock_options, request_options, variables_from
from ..output import report
from ..output.exit import conclude


@click.command("plan")
@request_options
@lock_options
@host_options
def command(hosts: Names, inventories: Names, as_json: bool, **flags: Any) -> None:
    """Say what run would choose, and why. Offline; with --os, for a described host."""
    conclude(
        lambda: verbs.plan(variables_from(flags), Hosts(hosts, inventories)), report.plan_lines, as_json, acted=False
    )
