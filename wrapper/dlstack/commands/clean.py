from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import HostFlags, administrator_options, host_options, variables_from
from ..output.exit import conclude


@click.command("clean")
@click.option("--check", is_flag=True, help="Delete nothing, and say what would be deleted.")
@click.option("--keep-previous", is_flag=True, help="Keep the generation that each stack can roll back to.")
@administrator_options
@host_options
def command(check: bool, keep_previous: bool, host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Delete download caches and old generations. The stacks in use are not touched."""

    def lines(host: api.HostOutcome) -> Iterator[str]:
        if not host.freed:
            yield "There is nothing to delete."
            return
        for row in host.freed:
            yield f"{api.size(row['bytes']):>10}  {row['path']}"
        total = api.size(sum(row["bytes"] for row in host.freed))
        yield f"Would free {total}." if check else f"Freed {total}."

    conclude(lambda: verbs.clean(keep_previous, host_flags.hosts(), check, variables_from(flags)), lines, as_json)
