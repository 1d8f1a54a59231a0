from __future__ import annotations

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..options import as_json_option, request_options, variables_from
from ..output import report
from ..output.downloads import steps_toward
from ..output.exit import conclude


@click.command("lock")
@request_options
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default=api.LOCK_NAME,
    help=f"The file to write. By default ./{api.LOCK_NAME}.",
)
@as_json_option
def command(output: Path, as_json: bool, **flags: Any) -> None:
    """Write every package of a request to a lock, with hashes. With --os, the host need not exist yet."""

    def act() -> api.Outcome:
        variables = variables_from(flags)
        with steps_toward(output) as show_step:
            return api.write_lock(variables, output, show_step)

    def lines(host: api.HostOutcome) -> Iterator[str]:
        yield from report.plan_lines(host)
        flag = "--locked" if output == Path(api.LOCK_NAME) else shlex.join(["--lock", str(output)])
        if any(stack.get("shared") for stack in host.stacks):
            flag += " --shared"
        yield f"\nWrote {output}. To install it: dlstack run {flag}"

    conclude(act, lines, as_json, acted=False)
