from __future__ import annotations

from typing import Any

import click

from .. import verbs
from ..options import (
    HostFlags,
    Names,
    administrator_options,
    check_timeout,
    gpu_options,
    host_options,
    require_gpu,
    stack_names,
    variables_from,
)
from ..output import report
from ..output.exit import conclude


@click.command("verify")
@click.argument("names", nargs=-1, metavar="[STACK]...", shell_complete=stack_names)
@click.option("--name", multiple=True, hidden=True)
@gpu_options
@require_gpu
@check_timeout
@administrator_options
@host_options
def command(names: Names, name: Names, host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Run the checks again, on the named stacks or on all."""
    conclude(lambda: verbs.verify(names + name, variables_from(flags), host_flags.hosts()), report.run_lines, as_json)
