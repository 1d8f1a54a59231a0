from __future__ import annotations

from typing import Any

import click

from .. import verbs
from ..options import HostFlags, host_options, lock_options, request_options, variables_from
from ..output import report
from ..output.exit import conclude


@click.command("plan")
@request_options
@lock_options
@host_options
def command(host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Say what `run` would choose, and why. It needs no network and, with --os, no real host."""
    conclude(lambda: verbs.plan(variables_from(flags), host_flags.hosts()), report.plan_lines, as_json, acted=False)
