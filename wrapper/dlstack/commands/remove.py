from __future__ import annotations

from collections.abc import Iterable

import click

from .. import verbs
from ..hosts import Hosts
from ..options import Names, host_options, stack_names
from ..output.exit import conclude
from ..runner.outcome import HostOutcome


@click.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="STACK...", shell_complete=stack_names)
@host_options
def command(names: Names, hosts: Names, inventories: Names, as_json: bool) -> None:
    """Remove stacks and their Jupyter kernels."""

    def lines(host: HostOutcome) -> Iterable[str]:
        removed = {result.get("item") for result in host.results if result.get("changed")}
        return [f"Removed {name}." if name in removed else f"{name} was not there." for name in names]

    conclude(lambda: verbs.remove(names, Hosts(hosts, inventories)), lines, as_json)
