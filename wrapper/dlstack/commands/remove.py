from __future__ import annotations

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import HostFlags, Names, host_options, stack_names
from ..output.exit import conclude


@click.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="STACK...", shell_complete=stack_names)
@host_options
def command(names: Names, host_flags: HostFlags, as_json: bool) -> None:
    """Remove stacks and their Jupyter kernels."""

    def lines(host: api.HostOutcome) -> list[str]:
        return [f"Removed {name}." if name in host.changed_items else f"{name} was not there." for name in names]

    conclude(lambda: verbs.remove(names, host_flags.hosts()), lines, as_json)
